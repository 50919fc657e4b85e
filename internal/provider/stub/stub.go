// Package stub is the scripted provider.
package stub

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// Name is what reports call the stub.
const Name = "stub"

// A Func is a provider that answers the requests which can be read, and refuses the rest.
type Func func(provider.Request) provider.Reply

// Answer implements [provider.Provider].
func (f Func) Answer(in provider.Incoming) provider.Reply {
	request := in.Read()
	if request.Err != nil {
		return provider.Error(request.API, http.StatusBadRequest, request.Err.Error())
	}
	return f(request)
}

// ServeHTTP answers the calls that clients make on the side, and says of any other route that it is not served.
func (Func) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	route := strings.TrimRight(r.URL.Path, "/")
	api := cmp.Or(apis.Counting(route), apis.Behind(strings.TrimPrefix(route, "/v1"), r.Header))
	w.Header().Set("Content-Type", "application/json")
	switch state := apis.StateRoute(r.Method, route); {
	case r.Method == http.MethodHead: // a client checks that the server is there
	case r.Method == http.MethodGet && strings.HasSuffix(route, wire.ModelsRoute):
		_, _ = w.Write(api.Models(script.Model))
	case r.Method == http.MethodPost && apis.Counting(route) != nil:
		if request := wire.Parse(api, bodyOf(w, r)); request.Err != nil {
			provider.Error(api, http.StatusBadRequest, request.Err.Error()).Send(w)
		} else {
			_, _ = w.Write(api.Count(script.InputTokens(request)))
		}
	case state != nil:
		status, reply := state.Serve(route, bodyOf(w, r), provider.StoreOf(r))
		w.WriteHeader(status)
		_, _ = w.Write(reply)
	default:
		message := cmp.Or(apis.Unspoken(r), fmt.Sprintf("relay's stub has no %s %s: it serves POST %s and GET /v1%s",
			r.Method, r.URL.Path, apis.Routes(), wire.ModelsRoute))
		provider.Error(api, http.StatusNotFound, message).Send(w)
	}
}

func bodyOf(w http.ResponseWriter, r *http.Request) []byte {
	body, _ := io.ReadAll(http.MaxBytesReader(w, r.Body, limit.Request)) // what is cut does not parse
	return body
}

// Choosing serves any number of conversations at once: each request shows where its own stands.
// It remembers only how often a fault has struck the same request. Choose picks its script.
func Choosing(choose func(*wire.Request) *script.Script) Func {
	var struck strikes
	return func(request provider.Request) provider.Reply {
		chosen := choose(request.Request)
		if !chosen.Allows(request.API, true) && !chosen.Allows(request.API, false) {
			return provider.Error(request.API, http.StatusBadRequest,
				"this scenario does not exist in the "+request.API.Info().Title+
					" API: choose one of `relay scenarios --api "+request.API.Info().Name+"`")
		}
		round := chosen.Thread(chosen.ThreadOf(request.Request)).RoundOf(request.Request)
		n := round.Locate(request.Request)
		cleared := struck.clears(round.FaultAt(n), request.Request)
		return send(round, request, n, spell(round, request, n, cleared), nil)
	}
}

// Always is [Choosing] with one script for every conversation.
func Always(s *script.Script) Func {
	return Choosing(func(*wire.Request) *script.Script { return s })
}

// Say returns a reply that is just text.
func Say(request provider.Request, text string) provider.Reply {
	return provider.Prepared(request, (&script.Script{Answer: text}).Spell(request.Request, 1), nil)
}
