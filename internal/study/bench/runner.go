package bench

import (
	"context"
	"errors"
	"time"

	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/host"
)

// taskTimeout ends a run of a built-in task that would otherwise never end.
const taskTimeout = 30 * time.Second

var errOutOfTime = errors.New("it ran out of time")

// A runner holds one process of a path, so that what has been warmed up is what is timed.
type runner struct {
	path driver.Path
	// floor makes it send bare round trips in place of running the agent.
	floor    bool
	instance driver.Instance
}

// A timedRun is one run that did the whole task.
type timedRun struct {
	// us is by the path's own clock, so the pipe to it does not count.
	us float64
	// setupUS came before us. It is 0 if the agent was reused, or has no set-up.
	setupUS  float64
	peakRSS  int64
	requests [][]byte
}

func (r *runner) open(ctx context.Context, w *workload) (err error) {
	if r.instance == nil {
		r.instance, err = driver.OpenOn(ctx, r.path, w.api.Info().Name)
	}
	return err
}

func (r *runner) release() {
	if r.instance != nil {
		r.instance.Release()
		r.instance = nil
	}
}

func (r *runner) run(ctx context.Context, w *workload, timeout time.Duration) (timedRun, error) {
	if err := r.open(ctx, w); err != nil {
		return timedRun{}, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, errOutOfTime)
	defer cancel()
	var outcome host.Outcome
	if r.floor {
		outcome = r.instance.Floor(ctx, w.job.BaseURL+w.api.Info().RouteTo(w.job.Model, w.job.Stream), w.bare)
	} else {
		outcome = r.instance.Run(ctx, w.job)
	}
	// A clock too coarse to see the run must not make a ratio infinite.
	done := timedRun{
		us: float64(max(outcome.NS.Total, 1)) / 1e3, setupUS: float64(outcome.NS.Setup) / 1e3, peakRSS: outcome.PeakRSS,
		requests: w.take(),
	}
	if outcome.Hung || outcome.Panic != "" {
		r.release()
	}
	switch {
	case ctx.Err() != nil && failure(outcome) != nil:
		return timedRun{}, context.Cause(ctx)
	case r.floor && len(done.requests) != len(w.bare):
		return timedRun{}, errors.Join(failure(outcome), errors.New("it did not send every request"))
	case r.floor:
		return done, failure(outcome)
	}
	return done, w.check(outcome, done.requests)
}

// runners returns one runner for each path, in order, and then a floor for each
// language. A floor has a process of its own, where no framework's garbage slows it.
func (s *session) runners() (all []*runner, release func()) {
	var floors []*runner
	seen := map[string]bool{}
	for _, path := range s.Paths {
		if language := path.Info().Language; !seen[language] {
			seen[language], floors = true, append(floors, &runner{path: path, floor: true})
		}
		all = append(all, &runner{path: path})
	}
	all = append(all, floors...)
	return all, func() {
		for _, r := range all {
			r.release()
		}
	}
}

func (s *session) modesFor(r *runner) []bool {
	if r.floor {
		return s.Modes()
	}
	return s.ModesOf(r.path.Info())
}

func (r *runner) name() string {
	if r.floor {
		return FloorName(r.path.Info().Language)
	}
	return r.path.Name()
}

// FloorName is what a language's floor is called among the paths.
func FloorName(language string) string { return language + " floor" }
