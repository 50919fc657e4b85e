package stub

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
)

// patience is how long one user's reply waits for the other's request. An agent may well serve them in turn.
const patience = 2 * time.Second

// A lockstep makes two users' conversations overlap: each gets reply n once both have asked for it.
type lockstep struct {
	// steps is how many replies both have.
	steps int

	// arrivals holds an arrival for each slot.
	arrivals sync.Map
	gaveUp   atomic.Bool
}

// An arrival is closed once a user has asked for a reply, so that a retry does not wait for the other again.
type arrival struct {
	once sync.Once
	done chan struct{}
}

func newLockstep(s *script.Script) *lockstep {
	if s.Beside == nil {
		return &lockstep{}
	}
	return &lockstep{steps: min(s.Length(), s.Thread(script.OtherUser).Length())}
}

func (l *lockstep) hold(request provider.Request, reply provider.Reply) provider.Reply {
	if request.Due > l.steps {
		return reply
	}
	send := reply.Send
	reply.Send = func(w http.ResponseWriter) wire.Break {
		l.meet(request.HTTP.Context(), request.Place)
		return send(w)
	}
	return reply
}

func (l *lockstep) meet(ctx context.Context, at wire.Place) {
	other := slot{script.OtherUser, at.Due}
	if at.Thread != "" {
		other.thread = ""
	}
	own := l.arrival(slot{at.Thread, at.Due})
	if own.once.Do(func() { close(own.done) }); l.gaveUp.Load() {
		return
	}
	select {
	case <-l.arrival(other).done:
	case <-ctx.Done():
	case <-time.After(patience):
		l.gaveUp.Store(true)
	}
}

func (l *lockstep) arrival(at slot) *arrival {
	stored, _ := l.arrivals.LoadOrStore(at, &arrival{done: make(chan struct{})})
	return stored.(*arrival)
}
