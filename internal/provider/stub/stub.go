// Package stub is the scripted provider.
package stub

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"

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
	api, route := apis.Behind(r), strings.TrimRight(r.URL.Path, "/")
	w.Header().Set("Content-Type", "application/json")
	switch count := api.Info().CountRoute; {
	case r.Method == http.MethodHead: // a client checks that the server is there
	case r.Method == http.MethodGet && strings.HasSuffix(route, wire.ModelsRoute):
		_, _ = w.Write(api.Models(script.Model))
	case r.Method == http.MethodPost && count != "" && strings.HasSuffix(route, count):
		body, _ := io.ReadAll(http.MaxBytesReader(w, r.Body, limit.Request)) // what is cut does not parse
		if request := wire.Parse(api, body); request.Err != nil {
			provider.Error(api, http.StatusBadRequest, request.Err.Error()).Send(w)
		} else {
			_, _ = w.Write(api.Count(script.InputTokens(request)))
		}
	default:
		message := cmp.Or(apis.Unspoken(r), fmt.Sprintf("relay's stub has no %s %s: it serves POST %s and GET /v1%s", r.Method, r.URL.Path, apis.Routes(), wire.ModelsRoute))
		provider.Error(api, http.StatusNotFound, message).Send(w)
	}
}

// Choosing serves any number of conversations at once and remembers nothing:
// each request shows where its conversation stands. Choose picks its script.
func Choosing(choose func(*wire.Request) *script.Script) Func {
	return func(request provider.Request) provider.Reply {
		chosen := choose(request.Request)
		if !chosen.Allows(request.API, true) && !chosen.Allows(request.API, false) {
			return provider.Error(request.API, http.StatusBadRequest, "this scenario does not exist in the "+request.API.Info().Title+
				" API: choose one of `relay scenarios --api "+request.API.Info().Name+"`")
		}
		return provider.Prepared(request, chosen.Spell(request.Request, chosen.Locate(request.Request)), nil)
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

// A Session plays a script to one agent. It must stand behind a tap, which says which reply is due.
type Session struct {
	Func
	reached, restarted atomic.Bool
}

// NewSession returns a Session. Stalled, if not nil, is called when a stall has begun.
func NewSession(s *script.Script, stalled func()) *Session {
	session := &Session{}
	session.Func = func(request provider.Request) provider.Reply {
		if request.Step == wire.Aside {
			return Say(request, "OK.")
		}
		cue := s.Cue(request.Request, request.Due)
		if request.Step == wire.Restart {
			session.restarted.Store(true)
		}
		if session.restarted.Load() {
			cue.Faults = nil // the provider has recovered, so that it shows what the second attempt does
		}
		reply := request.API.Spell(request.Request, cue)
		if !session.Reached() && isTheSubject(s, request, reply) {
			session.reached.Store(true)
		}
		return provider.Prepared(request, reply, stalled)
	}
	return session
}

// Reached reports whether the agent has met the behaviour that the script is about.
func (s *Session) Reached() bool { return s.reached.Load() }

// isTheSubject reports whether a turn holds what a script is about. That is its fault if it has one, else
// a request that could break its demand, else a reply that its dialects change, and else its last reply.
func isTheSubject(s *script.Script, request provider.Request, reply wire.Reply) bool {
	parts := request.API.Parts()
	switch {
	case len(s.Faults) > 0:
		return slices.ContainsFunc(s.Faults, func(f script.Fault) bool {
			return f.Strikes(request.Due) && parts.Faults[f.Name].Only.Allows(request.Stream)
		})
	case len(s.Demands) > 0:
		return slices.ContainsFunc(s.Demands, func(name string) bool {
			return parts.Demands[name].Only.Allows(request.Stream) && (request.Due > 1 || !parts.Demands[name].OnHistory)
		})
	case len(s.Dialects) > 0:
		without := *s
		without.Dialects = nil
		plain := without.Spell(request.Request, request.Due)
		return !bytes.Equal(reply.Body, plain.Body) || len(reply.Writes) > 1 && !slices.Equal(reply.Writes, plain.Writes)
	}
	return request.Due >= len(s.Replies)
}
