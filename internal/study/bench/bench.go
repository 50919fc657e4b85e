// Package bench measures what each path costs, and knows its own noise.
//
//	plan := bench.Quick(chosen)
//	result, err := bench.Run(ctx, l, plan)
//
// A run that did not do its whole task is never timed. docs/findings/cost.md has the method.
package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
)

// DefaultTask has three model calls and two tools, and every path can do it.
const DefaultTask = "fetch-sum"

// A Plan says what to measure. A part whose setting is zero is left out.
type Plan struct {
	// Selection has no scenarios. Its paths should run in processes of their own: see paths.Options.Self.
	// The first is the baseline.
	selection.Selection
	// Task names a built-in task. Empty means DefaultTask.
	Task string
	// Warmup is the number of untimed runs, and Samples that of samples, of each path in each mode.
	Warmup, Samples int
	// Budget is the time that one path may spend on one growth series.
	Budget time.Duration
	// Starts is how often each path is started afresh, for its start-up time and memory.
	Starts int
	// Self is relay's own binary. Without it or Build, a linked path's start-up is unknown.
	Self string
	// Build compiles each linked path as a program of its own, if a clone and Go are at hand.
	Build bool
	// Silent plays the catalogue, to count each path's causes of silent failure.
	Silent bool
	// Live, if set, takes the place of the prebuilt replies. Only Selection, Task and Samples then apply.
	Live *Live
	// Progress, if set, is told what is being measured, from any goroutine.
	Progress func(doing string)
}

// Quick has every table and chart, with wide intervals and short growth series.
// It takes well under a minute for two paths, and several for all.
func Quick(chosen selection.Selection) Plan {
	budget := max(150*time.Millisecond, time.Second/time.Duration(max(1, len(chosen.Paths))))
	return Plan{Selection: chosen, Warmup: 10, Samples: 10, Budget: budget, Starts: 1, Silent: true}
}

// Default is enough to find a difference of 10%. The fewer the paths, the further their growth is followed.
func Default(chosen selection.Selection) Plan {
	budget := max(time.Second, (12 * time.Second / time.Duration(max(1, len(chosen.Paths)))).Round(time.Second))
	return Plan{Selection: chosen, Warmup: 50, Samples: 80, Budget: budget, Starts: 3, Build: true, Silent: true}
}

// Full warms up for longer, and lets nearly every growth series reach its end.
func Full(chosen selection.Selection) Plan {
	return Plan{
		Selection: chosen, Warmup: 300, Samples: 150, Budget: 20 * time.Second, Starts: 7, Build: true, Silent: true,
	}
}

// ErrNoAnswer says that no path could be timed. The result beside it says why.
var ErrNoAnswer = errors.New("no path did the task")

// Run carries out a plan. A live result comes back beside an error too, since its requests were paid for.
func Run(ctx context.Context, l *lab.Lab, plan Plan) (*Results, error) {
	task, err := plan.task()
	if err != nil {
		return nil, err
	}
	if len(plan.Paths) == 0 || plan.Samples < 1 {
		return nil, errors.New("a benchmark needs at least one path and one sample")
	}
	var parts []*Result
	for _, api := range plan.Spoken() {
		s := &session{Plan: plan, api: api, lab: l, task: task}
		s.Paths = driver.Speaking(api.Info().Name, plan.Paths)
		s.result = newResult(s.Plan, api, task.Name)
		if len(s.Paths) > 0 {
			err = s.measure(ctx)
		}
		if err != nil && plan.Live == nil {
			return nil, err
		}
		if plan.NamedPaths {
			s.addUnspoken(plan.Paths)
		}
		if parts = append(parts, s.result); err != nil {
			break
		}
	}
	whole := join(parts)
	whole.Missing, parts[len(parts)-1].Missing = plan.Missing, plan.Missing
	return &Results{whole, parts}, cmp.Or(err, whole.answered())
}

func (s *session) measure(ctx context.Context) error {
	if s.Live != nil {
		return s.measureLive(ctx)
	}
	// Growth comes last, since it leaves the processes with large heaps.
	for _, measure := range []func(context.Context) error{
		s.measureTime, s.measureFootprints, s.countSilent, s.measureGrowth,
	} {
		if err := cmp.Or(measure(ctx), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// addUnspoken gives a row without a time to each of the paths that lacks the API.
func (s *session) addUnspoken(named []driver.Path) {
	for _, path := range named {
		for _, stream := range s.Modes() {
			if !slices.Contains(s.Paths, path) {
				row := Row{
					Path: path.Name(), API: s.result.API, Stream: stream, Language: path.Info().Language,
					Timing: timingOf(nil),
				}
				if row.NotComparable = lab.Unspoken(path.Info(), s.api); s.Live != nil {
					row.Live = &LiveFigures{}
				}
				s.result.Rows = append(s.result.Rows, row)
			}
		}
	}
}

// A session is a plan being carried out in one API, on the paths that have it.
type session struct {
	Plan
	api    wire.API
	lab    *lab.Lab
	task   *scenario.Scenario
	result *Result
}

func (p Plan) task() (*scenario.Scenario, error) {
	var names []string
	for _, task := range scenario.Tasks() {
		if names = append(names, task.Name); task.Name == cmp.Or(p.Task, DefaultTask) {
			return task, nil
		}
	}
	return nil, suggest.Unknown("task", p.Task, names)
}

func (p Plan) showf(format string, args ...any) {
	if p.Progress != nil {
		p.Progress(fmt.Sprintf(format, args...))
	}
}
