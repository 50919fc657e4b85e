package replay

import (
	"net/http"
	"sync/atomic"

	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/wire"
)

// player returns the provider of one run. It sends the recorded reply that is due,
// byte for byte. After the last, it lets the stub answer, and sets supplied.
func player(recorded []wire.Exchange, supplied *atomic.Bool) stub.Func {
	return func(request provider.Request) provider.Reply {
		if request.Due > len(recorded) {
			supplied.Store(true)
			return stub.Say(request, "The recording ends here.")
		}
		e := recorded[request.Due-1]
		header := http.Header{"Content-Type": nil} // with no entry, net/http would guess one
		if e.ContentType != "" {
			header.Set("Content-Type", e.ContentType)
		}
		info := request.API.Info()
		info.LabelError(header, e.Status)
		body := info.Bytes([]byte(e.Reply))
		return provider.Prepared(request, wire.Reply{
			Said: e.Said, Status: e.Status, Header: header, Body: body, Writes: []int{len(body)}, Break: e.Break,
		}, nil)
	}
}
