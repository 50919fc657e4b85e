package recording

import (
	"io"

	"github.com/relay/relay/internal/provider/account"
	"github.com/relay/relay/internal/wire"
)

// readAccount reads a file that tells of traffic, and does not hold its bytes.
func (r *Recording) readAccount(format *account.Format, file io.Reader, api wire.API) error {
	told, err := format.Read(file)
	if err != nil {
		return err
	}
	r.Kind, r.Unchecked, r.Notes = told.Kind, told.Unchecked, append(r.Notes, told.Notes...)
	r.Exchanges = make([]Exchange, len(told.Exchanges))
	for i, e := range told.Exchanges {
		r.Exchanges[i] = Exchange{API: api, Run: e.Run, Status: e.Status, Told: &e, Seen: e.Seen}
	}
	return nil
}
