package replay

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"

	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
)

// player returns the provider of one run. It sends the recorded reply that is due,
// byte for byte if it has any. After the last, it lets the stub answer, and sets supplied.
func player(recorded []wire.Exchange, hasBytes bool, supplied *atomic.Bool) stub.Func {
	return func(request provider.Request) provider.Reply {
		if request.Due > len(recorded) {
			supplied.Store(true)
			return stub.Say(request, "The recording ends here.")
		}
		e := recorded[request.Due-1]
		if !hasBytes {
			return provider.Prepared(request, spelled(request, e), nil)
		}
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

// spelled returns, in the plain dialect, a reply of which only the meaning is known.
func spelled(request provider.Request, e wire.Exchange) wire.Reply {
	if e.Said.Failure != nil {
		reply := wire.ErrorReply(request.API, e.Status, e.Said.Failure.Message)
		reply.Said = wire.ReadReply(request.API, e.Status, reply.Body, "")
		return reply
	}
	cue := (&script.Script{}).Cue(request.Request, request.Due)
	cue.Said.Text, cue.Said.Finish, cue.Said.Calls = e.Said.Text, e.Said.Finish, slices.Clone(e.Said.Calls)
	for i := range cue.Said.Calls {
		cue.Said.Calls[i].ID = cmp.Or(cue.Said.Calls[i].ID, fmt.Sprintf("call_%d_%d", request.Due, i+1))
	}
	return script.SpellCue(request.Request, cue)
}
