// Package bench measures what each path costs, and knows its own noise.
//
//	plan := bench.Quick(paths)
//	result, err := bench.Run(ctx, l, plan)
//	body := result.HTML()
//
// A run that did not do its whole task is never timed. docs/cost.md has the method.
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
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// DefaultTask has three model calls and two tools, and every path can do it.
const DefaultTask = "fetch-sum"

// A Plan says what to measure. A part whose setting is zero is left out.
type Plan struct {
	// Paths should run in processes of their own: see paths.Options.Self. The first is the baseline.
	Paths []driver.Path
	// APIs holds those to measure, one after the other. Nil means the default.
	APIs []wire.API
	// NamedPaths says that the user chose each path. One that lacks an API then has a row that says so.
	NamedPaths bool
	// Task names a built-in task. Empty means DefaultTask.
	Task string
	// Modes holds the values of stream to try. Nil means both.
	Modes []bool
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
	// Live, if set, takes the place of the prebuilt replies. Only Paths, Task, Modes and Samples then apply.
	Live *Live
	// Progress, if set, is told what is being measured, from any goroutine.
	Progress func(doing string)
}

// Quick has every table and chart, with wide intervals and short growth series.
// It takes well under a minute for two paths, and several for all.
func Quick(paths []driver.Path) Plan {
	budget := max(150*time.Millisecond, time.Second/time.Duration(max(1, len(paths))))
	return Plan{Paths: paths, Warmup: 10, Samples: 10, Budget: budget, Starts: 1, Silent: true}
}

// Default is enough to find a difference of 10%. The fewer the paths, the further their growth is followed.
func Default(paths []driver.Path) Plan {
	budget := max(time.Second, (12 * time.Second / time.Duration(max(1, len(paths)))).Round(time.Second))
	return Plan{Paths: paths, Warmup: 50, Samples: 80, Budget: budget, Starts: 3, Build: true, Silent: true}
}

// Full warms up for longer, and lets nearly every growth series reach its end.
func Full(paths []driver.Path) Plan {
	return Plan{Paths: paths, Warmup: 300, Samples: 150, Budget: 20 * time.Second, Starts: 7, Build: true, Silent: true}
}

// ErrNoAnswer says that no path could be timed. The result beside it says why.
var ErrNoAnswer = errors.New("no path did the task")

// Run carries out a plan. A live result comes back beside an error too, since its requests were paid for.
func Run(ctx context.Context, l *lab.Lab, plan Plan) (*Result, error) {
	task, err := plan.task()
	if err != nil {
		return nil, err
	}
	if len(plan.Paths) == 0 || plan.Samples < 1 {
		return nil, errors.New("a benchmark needs at least one path and one sample")
	}
	var parts []*Result
	for _, api := range plan.apis() {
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
	return whole, cmp.Or(err, whole.answered())
}

func (s *session) measure(ctx context.Context) error {
	if s.Live != nil {
		return s.measureLive(ctx)
	}
	// Growth comes last, since it leaves the processes with large heaps.
	for _, measure := range []func(context.Context) error{s.measureTime, s.measureFootprints, s.countSilent, s.measureGrowth} {
		if err := cmp.Or(measure(ctx), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// addUnspoken gives a row without a time to each of the paths that lacks the API.
func (s *session) addUnspoken(named []driver.Path) {
	for _, path := range named {
		for _, stream := range s.modes() {
			if !slices.Contains(s.Paths, path) {
				row := Row{Path: path.Name(), API: s.result.API, Stream: stream, Language: path.Info().Language, Timing: timingOf(nil)}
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

func (p Plan) apis() []wire.API {
	if p.APIs == nil {
		return []wire.API{apis.Default}
	}
	return p.APIs
}

func (p Plan) modes() []bool {
	if p.Modes == nil {
		return []bool{false, true}
	}
	return p.Modes
}

// modesOf leaves out plain JSON for a path that cannot ask for it.
func (p Plan) modesOf(info record.PathInfo) []bool {
	return slices.DeleteFunc(slices.Clone(p.modes()), func(stream bool) bool { return info.AlwaysStreams && !stream })
}

func (p Plan) showf(format string, args ...any) {
	if p.Progress != nil {
		p.Progress(fmt.Sprintf(format, args...))
	}
}
