package host

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/relay/relay/spec"
)

// A run gathers what is seen of one job.
type run struct {
	job   Job
	watch *stopwatch
	guard *guard

	mu    sync.Mutex
	steps []spec.Step
	// discarded holds the stretches of shown text that a discard has ended, and shown the one that is open.
	discarded []string
	shown     strings.Builder
}

func (r *run) callTool(ctx context.Context, name, arguments string) (string, error) {
	r.watch.shift(0, 1)
	defer r.watch.shift(0, -1)
	if result, ok := r.job.Canned[name]; ok {
		return result, nil
	}
	tools := r.job.AllTools()
	return tools[slices.IndexFunc(tools, func(tool spec.Tool) bool { return tool.Name == name })].Call(ctx, arguments)
}

// send refuses every request if r is nil, as it is between runs.
func (r *run) send(request *http.Request) (*http.Response, error) {
	if r == nil {
		return nil, refuse(request, errRunEnded)
	}
	return r.guard.RoundTrip(request)
}

func (r *run) trace(step spec.Step) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.steps = append(r.steps, step)
}

func (r *run) show(text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.shown.WriteString(text)
}

func (r *run) discard() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.discarded = append(r.discarded, r.shown.String())
	r.shown.Reset()
}

func (r *run) account() (trace []spec.Step, shown []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.steps), append(slices.Clone(r.discarded), r.shown.String())
}
