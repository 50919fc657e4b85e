package stub

import (
	"crypto/sha256"
	"net/http"
	"sync"
	"time"

	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
)

// spell returns reply n: without its fault if that has cleared, and else with the wait that the fault asks for.
func spell(s *script.Script, request provider.Request, n int, cleared bool) wire.Reply {
	cue := s.Cue(request.Request, n)
	if cleared {
		cue.Faults, cue.Wait = nil, 0
	}
	return script.SpellCue(request.Request, cue)
}

// idleTimeout is how long a stall lasts that is going to clear. Then the connection is dropped,
// as a gateway would: the SDKs' own timeouts are minutes long, and relay leaves them as they are.
const idleTimeout = 300 * time.Millisecond

// send returns reply n ready to be sent. Stalled is called for a stall that has no end.
func send(s *script.Script, request provider.Request, n int, reply wire.Reply, stalled func()) provider.Reply {
	if reply.Break != wire.Stall || s.FaultAt(n).Times == 0 {
		return provider.Prepared(request, reply, stalled)
	}
	reply.Said.Failure = &record.Failure{
		Kind: record.Cut, Message: reply.Said.Failure.Message + ", and then the connection broke", Broken: true,
	}
	return provider.Reply{Said: &reply.Said, Body: reply.Body, Send: func(w http.ResponseWriter) wire.Break {
		reply.Write(w)
		select {
		case <-time.After(idleTimeout):
		case <-request.HTTP.Context().Done():
		}
		return wire.Reset
	}}
}

// strikes counts how often each request has been struck, where nobody follows the conversations.
type strikes struct {
	mu     sync.Mutex
	counts map[[sha256.Size]byte]int
}

// mostStruck bounds the requests that are remembered, since some are never sent again.
const mostStruck = 10_000

// clears reports whether a fault has struck a request often enough. The next conversation is struck anew.
func (s *strikes) clears(fault script.Fault, request *wire.Request) bool {
	if fault.Times == 0 {
		return false
	}
	key := sha256.Sum256([]byte(wire.WithoutClock(string(request.Body))))
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.counts == nil || len(s.counts) >= mostStruck {
		s.counts = map[[sha256.Size]byte]int{}
	}
	if s.counts[key]++; s.counts[key] <= fault.Times {
		return false
	}
	delete(s.counts, key)
	return true
}
