package worker

import (
	"context"
	"slices"
	"time"

	"github.com/relay/relay/internal/path/driver"
)

// lastCall is how long a process that is to end stays open to other conversations.
// A framework takes seconds to load, so all the restarts of a matrix share one.
const lastCall = 100 * time.Millisecond

// Restart implements driver.Instance.
func (p *process) Restart(ctx context.Context) (driver.Instance, error) {
	p.awaited = true
	p.Release()
	return p.pool.after(ctx, p)
}

// after returns a process once the given one has ended.
func (p *Pool) after(ctx context.Context, old *process) (driver.Instance, error) {
	select {
	case <-old.gone:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	select {
	case p.resuming <- struct{}{}:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	taken, err := p.take(ctx)
	if err != nil {
		<-p.resuming
		return nil, err
	}
	return resumed{taken}, nil
}

// A resumed process holds its pool's turn to resume.
type resumed struct{ *process }

func (r resumed) Release() {
	r.process.Release()
	<-r.pool.resuming
}

func (r resumed) Restart(ctx context.Context) (driver.Instance, error) {
	r.awaited = true
	r.Release()
	return r.pool.after(ctx, r.process)
}

// endAwaited ends the processes that a restart waits for, and that nobody else has wanted.
func (p *Pool) endAwaited() {
	var due []*process
	p.mu.Lock()
	p.idle = slices.DeleteFunc(p.idle, func(idle *process) bool {
		isDue := idle.awaited && time.Since(idle.idleSince) >= lastCall
		if isDue {
			due = append(due, idle)
		}
		return isDue
	})
	p.mu.Unlock()
	for _, idle := range due {
		idle.end()
	}
}
