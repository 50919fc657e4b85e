package plumbing

import (
	"context"
	"fmt"
	"net/http"
	"runtime/debug"
	"sync"
)

// A run gathers what is seen of one job.
type run struct {
	origin    string
	transport http.RoundTripper
	cancel    context.CancelCauseFunc
	clock     clock

	mu      sync.Mutex
	steps   []Step
	outside []string
}

type work func(context.Context, *run) (Result, error)

func (r *run) trace(step Step) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.steps = append(r.steps, step)
}

func (r *run) perform(ctx context.Context, do work) (report done) {
	report.Type = "done"
	r.clock.start()
	defer func() {
		report.NS = r.clock.read()
		if p := recover(); p != nil {
			report.Panic = fmt.Sprintf("%v\n\n%s", p, debug.Stack())
		}
		report.PeakRSS = peakRSS()
		r.mu.Lock()
		defer r.mu.Unlock()
		report.Trace = append([]Step{}, r.steps...)
		report.Outside = append([]string{}, r.outside...)
	}()
	var err error
	if report.Result, err = do(ctx, r); err != nil {
		report.Error, report.ErrorClass = describe(err)
	}
	return report
}
