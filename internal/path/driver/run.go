package driver

import (
	"context"
	"slices"
	"sync"

	"github.com/relay/relay/spec"
)

// A run gathers what is seen of one job on a linked path.
type run struct {
	job   Job
	watch *stopwatch
	guard *guard

	mu    sync.Mutex
	steps []spec.Step
}

func (r *run) callTool(ctx context.Context, index int, arguments string) (string, error) {
	r.watch.shift(0, 1)
	defer r.watch.shift(0, -1)
	tool := r.job.Tools[index]
	if result, ok := r.job.Canned[tool.Name]; ok {
		return result, nil
	}
	return tool.Call(ctx, arguments)
}

func (r *run) trace(step spec.Step) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.steps = append(r.steps, step)
}

func (r *run) traced() []spec.Step {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.steps)
}
