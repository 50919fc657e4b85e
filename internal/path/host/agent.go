// Package host runs a Go agent and watches it: in relay's own process, or with [Main] as a program
// that speaks the protocol of standalone paths.
//
// It imports only spec and the standard library, since the Go plumbing is a copy of it in a module
// without dependencies. `make generate` writes that copy.
package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"time"

	"github.com/relay/relay/spec"
)

// Grace is how long a path may take to return once its context has ended. After that it has hung.
const Grace = 4 * time.Second

// afterCancel is how long a run that the user cancelled stays open,
// so that work which goes on behind its return is seen.
const afterCancel = 200 * time.Millisecond

// An Agent keeps a hosted agent's connections and its set-up between runs. It is safe for concurrent use.
type Agent struct {
	agent     spec.Agent
	transport *http.Transport
	// kept is the build of the last run, if that went well. A run takes it out, so no two share one.
	kept atomic.Pointer[build]
}

// New hosts an agent.
func New(agent spec.Agent) *Agent {
	return &Agent{agent: agent, transport: &http.Transport{MaxIdleConnsPerHost: 64}}
}

// Close ends the idle connections.
func (a *Agent) Close() { a.transport.CloseIdleConnections() }

// Open returns a Session.
func (a *Agent) Open() *Session { return &Session{Agent: a} }

// A Session runs one job at a time. It holds the build of its own conversation, which no other run may take.
type Session struct {
	*Agent
	conversation *build
	current      atomic.Pointer[run]
}

// Run returns when the agent does, or [Grace] after ctx has ended.
func (s *Session) Run(ctx context.Context, job Job) Outcome {
	watch := &stopwatch{}
	r := &run{job: job, watch: watch, guard: newGuard(job.BaseURL, s.transport, watch)}
	guards.Store(r.guard, true)
	defer guards.Delete(r.guard)
	ctx = context.WithValue(ctx, guardKey{}, r.guard)
	b := s.buildFor(job)
	b.current.Store(r)
	s.current.Store(r)

	done := make(chan Outcome, 1)
	go s.serve(ctx, b, job, watch, done)
	var outcome Outcome
	select {
	case outcome = <-done:
	case <-ctx.Done():
		select {
		case outcome = <-done:
		case <-time.After(Grace):
			outcome = Outcome{Hung: true, NS: watch.read()}
		}
	}
	if errors.Is(context.Cause(ctx), context.Canceled) {
		time.Sleep(afterCancel)
	}
	b.current.Store(nil)
	s.current.Store(nil)
	if job.Remember {
		s.conversation = b
	} else if b.key != "" && ctx.Err() == nil && outcome.Error == "" && outcome.Panic == "" {
		s.kept.Store(b)
	}
	outcome.Trace, outcome.Shown = r.account()
	outcome.Outside, outcome.OutsideDoubt = r.guard.seen()
	return outcome
}

// buildFor returns the kept build if it serves the job, or else one whose set-up is still to come.
func (s *Session) buildFor(job Job) *build {
	if _, hasSetup := s.agent.(spec.BuildFunc); !hasSetup {
		return &build{}
	}
	key := buildKey(job)
	if s.conversation != nil && s.conversation.key == key {
		return s.conversation
	}
	if kept := s.kept.Swap(nil); kept != nil && kept.key == key {
		return kept
	}
	return &build{key: key}
}

// serve has the agent answer a job's prompt, and any beside it.
func (a *Agent) serve(ctx context.Context, b *build, job Job, watch *stopwatch, done chan<- Outcome) {
	bound := b.bind(job.Job)
	watch.start()
	if job.Beside == "" {
		a.call(ctx, b, bound, watch, done)
		return
	}
	first, second, other := make(chan Outcome, 1), make(chan Outcome, 1), bound
	other.Prompt = job.Beside
	go a.call(ctx, b, bound, watch, first)
	go a.call(ctx, b, other, watch, second)
	outcome, beside := <-first, <-second
	outcome.Beside, outcome.Panic = &beside, cmp.Or(outcome.Panic, beside.Panic)
	done <- outcome
}

func (a *Agent) call(ctx context.Context, b *build, job spec.Job, watch *stopwatch, done chan<- Outcome) {
	outcome := Outcome{Panic: "the agent's goroutine exited"}
	defer func() {
		if cause := recover(); cause != nil {
			outcome.Panic = fmt.Sprintf("panic: %v\n%s", cause, debug.Stack())
		}
		outcome.NS = watch.read()
		done <- outcome
	}()
	agent := a.agent
	if setUp, hasSetup := agent.(spec.BuildFunc); hasSetup {
		agent = b.once(setUp, watch)
	}
	result, err := agent.Run(ctx, job)
	outcome = Outcome{Result: result}
	if err != nil {
		outcome.Error, outcome.ErrorClass = describe(err)
	}
}

// Floor posts each body in turn with the bare HTTP client, which is the least that any loop must do.
func (a *Agent) Floor(ctx context.Context, url string, bodies []string) Outcome {
	client, began := &http.Client{Transport: a.transport}, time.Now()
	for _, body := range bodies {
		if err := roundTrip(ctx, client, url, body); err != nil {
			return Outcome{Error: err.Error()}
		}
	}
	return Outcome{NS: Nanoseconds{Total: int64(time.Since(began))}}
}

func roundTrip(ctx context.Context, client *http.Client, url, body string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, response.Body)
	if response.StatusCode/100 != 2 {
		err = fmt.Errorf("POST %s: %s", url, response.Status)
	}
	return errors.Join(err, response.Body.Close())
}
