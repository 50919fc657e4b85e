package host

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/relay/relay/spec"
)

var errRunEnded = errors.New("relay refused: the run has ended")

// A build is an agent after its set-up. The tools, client, trace and screen that it was given
// lead to the run that is using it, and between runs nowhere.
type build struct {
	key      string
	building sync.Mutex
	ask      spec.Ask
	current  atomic.Pointer[run]
}

// buildKey is equal for jobs that differ in their prompts alone. It is "" for a job that cannot be compared.
func buildKey(job Job) string {
	job.Prompt, job.Beside, job.Decided = "", "", nil
	key, _ := json.Marshal(job)
	return string(key)
}

// bind returns the job as the agent gets it.
func (b *build) bind(job spec.Job) spec.Job {
	job.HTTPClient, job.Trace, job.Screen, job.Decisions = &http.Client{Transport: b}, b.trace, b, b.decisions
	return WithTools(job, func(tools []spec.Tool) []spec.Tool {
		tools = slices.Clone(tools)
		for i, tool := range tools {
			// A later job has the same tools, but its functions may be others.
			tools[i].Call = func(ctx context.Context, arguments string) (string, error) {
				if r := b.current.Load(); r != nil {
					return r.callTool(ctx, tool.Name, arguments)
				}
				return "", errRunEnded
			}
		}
		return tools
	})
}

func (b *build) decisions() []spec.Decision {
	if r := b.current.Load(); r != nil {
		return r.job.Decided
	}
	return nil
}

// once returns an agent that runs setUp only if this build has not, and books that time as set-up.
func (b *build) once(setUp spec.BuildFunc, watch *stopwatch) spec.BuildFunc {
	return func(ctx context.Context, job spec.Job) (_ spec.Ask, err error) {
		b.building.Lock()
		defer b.building.Unlock()
		if b.ask == nil {
			b.ask, err = setUp(ctx, job)
			watch.endSetup()
		}
		return b.ask, err
	}
}

func (b *build) trace(step spec.Step) {
	if r := b.current.Load(); r != nil {
		r.trace(step)
	}
}

func (b *build) Show(text string) {
	if r := b.current.Load(); r != nil {
		r.show(text)
	}
}

func (b *build) Discard() {
	if r := b.current.Load(); r != nil {
		r.discard()
	}
}

func (b *build) RoundTrip(request *http.Request) (*http.Response, error) {
	return b.current.Load().send(request)
}
