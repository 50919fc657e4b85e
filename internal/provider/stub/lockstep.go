package stub

import (
	"context"
	"net/http"
	"sync"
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

	mu sync.Mutex
	// waiting holds, for each reply that one user has asked for, what is closed when the other does.
	waiting map[slot]chan struct{}
	gaveUp  bool
}

func newLockstep(s *script.Script) *lockstep {
	if s.Beside == nil {
		return &lockstep{}
	}
	return &lockstep{steps: min(s.Length(), s.Thread(script.OtherUser).Length()), waiting: map[slot]chan struct{}{}}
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
	l.mu.Lock()
	met := make(chan struct{})
	if first, isWaiting := l.waiting[other]; isWaiting {
		met = first
		delete(l.waiting, other)
		close(met)
	} else if l.gaveUp {
		close(met)
	} else {
		l.waiting[slot{at.Thread, at.Due}] = met
	}
	l.mu.Unlock()
	select {
	case <-met:
	case <-ctx.Done():
	case <-time.After(patience):
		l.mu.Lock()
		defer l.mu.Unlock()
		l.gaveUp = true
	}
}
