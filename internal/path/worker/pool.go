// Package worker drives a path that is a process of its own, by the protocol in docs/formats.md.
package worker

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/record"
)

// A Pool is a path whose processes stay up between runs. Each takes one run at
// a time, so that one that dies spoils no other.
type Pool struct {
	name    string
	command []string
	slots   chan struct{}
	// resuming lets one conversation at a time go on after its restart, so that they share a process.
	resuming chan struct{}

	mu     sync.Mutex
	idle   []*process
	closed bool

	describe sync.Once
	info     record.PathInfo
	sources  []lines.Source
}

// NewPool returns a path that runs as at most size copies of command.
func NewPool(name string, size int, command ...string) *Pool {
	return &Pool{name: name, command: command, slots: make(chan struct{}, size), resuming: make(chan struct{}, 1)}
}

// Name implements driver.Path.
func (p *Pool) Name() string { return p.name }

// Info implements driver.Path.
func (p *Pool) Info() record.PathInfo {
	p.describe.Do(p.greet)
	return p.info
}

// Sources implements driver.Path.
func (p *Pool) Sources() []lines.Source {
	p.describe.Do(p.greet)
	return p.sources
}

func (p *Pool) greet() {
	first, err := p.take(context.Background())
	if err != nil {
		p.info = record.PathInfo{Name: p.name, APIs: []string{}, Fix: err.Error()}
		return
	}
	defer first.Release()
	p.info, p.sources = driver.Describe(first.hello), first.hello.Sources
	p.info.Name = p.name
}

// Open implements driver.Path.
func (p *Pool) Open(ctx context.Context) (driver.Instance, error) {
	taken, err := p.take(ctx)
	if err != nil {
		return nil, err
	}
	return taken, nil
}

func (p *Pool) take(ctx context.Context) (*process, error) {
	select {
	case p.slots <- struct{}{}:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	for idle := p.popIdle(); idle != nil; idle = p.popIdle() {
		if idle.alive() {
			return idle, nil
		}
	}
	started, err := start(ctx, p)
	if err != nil {
		<-p.slots
		return nil, fmt.Errorf("%s did not start: %w", p.name, err)
	}
	return started, nil
}

func (p *Pool) popIdle() *process {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return nil
	}
	last := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return last
}

func (p *Pool) release(used *process) {
	p.mu.Lock()
	keep := !used.ended && !p.closed
	if keep {
		used.idleSince, p.idle = time.Now(), append(p.idle, used)
	}
	if keep && used.awaited {
		time.AfterFunc(lastCall, p.endAwaited)
	}
	if len(p.idle)+len(p.slots) > 2 { // this one is in both
		time.AfterFunc(spareTime, p.endSpare)
	}
	p.mu.Unlock()
	if !keep {
		used.end()
	}
	<-p.slots
}

// spareTime is how long a process may stay idle beside another. A path needs several only while cells overlap.
const spareTime = 10 * time.Second

func (p *Pool) endSpare() {
	p.mu.Lock()
	var spare *process
	if len(p.idle) > 0 && len(p.idle)+len(p.slots) > 1 && time.Since(p.idle[0].idleSince) >= spareTime {
		spare, p.idle = p.idle[0], p.idle[1:]
	}
	p.mu.Unlock()
	if spare != nil {
		spare.end()
	}
}

// Close ends the idle processes. From then on, each process ends after its run.
func (p *Pool) Close() {
	p.mu.Lock()
	p.closed = true
	p.mu.Unlock()
	for idle := p.popIdle(); idle != nil; idle = p.popIdle() {
		idle.end()
	}
}
