package tap

import (
	"net/http"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/reply"
)

// BrokenMessage is the failure of a reply whose connection broke, as against one that was closed early.
const BrokenMessage = "the connection broke in the middle of the reply"

// WithKey returns an Upstream that shares u's connections and sends another key.
func (u *Upstream) WithKey(key string) *Upstream {
	return &Upstream{base: u.base, key: key, transport: u.transport}
}

// Scrub takes a key out of text.
func Scrub(key, text string) string { return newScrubber(key, false).all(text) }

// NameBreaks tells the tap in front of provider when a reply was cut by a broken connection, which its bytes do not show.
func NameBreaks(provider http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		returned := false
		defer func() {
			c, tapped := w.(*copier)
			if returned || !tapped || c.truth != nil || c.exchange.Status == 0 || r.Context().Err() != nil {
				return
			}
			if said := reply.Read(c.exchange.Status, c.body.Bytes()); said.Failure != nil && said.Failure.Kind == record.Cut {
				said.Failure.Message = BrokenMessage
				c.TakeTruth(said)
			}
		}()
		provider.ServeHTTP(w, r)
		returned = true
	})
}
