package stub

import (
	"bytes"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
)

// A Session plays the script of one prompt to one agent. It must stand behind a tap, which says which reply is due.
type Session struct {
	Func
	reached, restarted atomic.Bool
	due                atomic.Int64

	mu sync.Mutex
	// attempts counts the requests for each reply of each thread.
	attempts map[slot]int
}

type slot struct {
	thread string
	due    int
}

// NewSession returns a Session. Stalled, if not nil, is called when a stall has begun.
func NewSession(whole *script.Script, stalled func()) *Session {
	session, users := &Session{attempts: map[slot]int{}}, newLockstep(whole)
	session.Func = func(request provider.Request) provider.Reply {
		if request.Step == wire.Aside {
			return Say(request, "OK.")
		}
		s, attempt := whole.Thread(request.Thread), session.attempt(request.Place)
		if attempt > 1 {
			s = s.AskedAgain(request.Due)
		}
		session.due.Store(int64(request.Due))
		if request.Step == wire.Restart {
			session.restarted.Store(true)
		}
		// After a restart the provider has recovered, so that it shows what the second attempt does.
		cleared := session.restarted.Load() && !s.Retries
		if times := s.FaultAt(request.Due).Times; times > 0 {
			cleared = attempt > times
		}
		reply := spell(s, request, request.Due, cleared)
		faultIsElsewhere := len(s.Faults) == 0 && len(whole.AllFaults()) > 0
		if !session.Reached() && !faultIsElsewhere && isTheSubject(s, request, reply) {
			session.reached.Store(true)
		}
		return users.hold(request, send(s, request, request.Due, reply, stalled))
	}
	return session
}

func (s *Session) attempt(at wire.Place) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.attempts[slot{at.Thread, at.Due}]++
	return s.attempts[slot{at.Thread, at.Due}]
}

// Due is the number of the script's reply that was last asked for.
func (s *Session) Due() int { return int(s.due.Load()) }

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
			return parts.Demands[name].Only.Allows(request.Stream) &&
				(request.Due > 1 || !parts.Demands[name].OnHistory)
		})
	case len(s.Dialects) > 0:
		without := *s
		without.Dialects = nil
		plain := without.Spell(request.Request, request.Due)
		return !bytes.Equal(reply.Body, plain.Body) ||
			len(reply.Writes) > 1 && !slices.Equal(reply.Writes, plain.Writes)
	}
	return request.Due >= len(s.Replies)
}
