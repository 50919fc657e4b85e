// Package matrix plays every scenario to every path, and keeps each defect from counting twice.
package matrix

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire/apis"
)

// scope is what every report of the matrix must say about itself.
var scope = "Only the " + apis.Default.Info().Title + " API is tested, with retries off, against a scripted provider."

// A Plan says which cells to run.
type Plan struct {
	Paths     []driver.Path
	Scenarios []*scenario.Scenario
	// Modes holds the values of stream to try. Nil means both.
	Modes []bool
	// Like names the provider that the scenarios were chosen for, if any.
	Like string
	// Progress, if set, is called from any goroutine after each cell.
	Progress func(done, total int)
}

// A Result is a matrix. Its cells are ordered by scenario, then path, then mode.
type Result struct {
	Format    int                  `json:"format"`
	Scope     string               `json:"scope"`
	Like      string               `json:"like,omitempty"`
	Paths     []record.PathInfo    `json:"paths"`
	Missing   []record.PathInfo    `json:"missing,omitempty"`
	Scenarios []*scenario.Scenario `json:"scenarios"`
	Modes     []bool               `json:"modes"`
	Scores    []Score              `json:"scores"`
	Cells     []record.Cell        `json:"cells"`
}

// At returns the cells of a scenario and a path, both by index, one for each mode.
func (r *Result) At(scenario, path int) []record.Cell {
	start := (scenario*len(r.Paths) + path) * len(r.Modes)
	return r.Cells[start : start+len(r.Modes)]
}

// Run plays a plan. Each path takes its cells in turn, so one process serves it throughout.
func Run(ctx context.Context, l *lab.Lab, plan Plan) (*Result, error) {
	result := &Result{Format: record.Format, Scope: scope, Like: plan.Like, Scenarios: plan.Scenarios, Modes: plan.Modes}
	if result.Modes == nil {
		result.Modes = []bool{false, true}
	}
	result.Paths, result.Scores = make([]record.PathInfo, len(plan.Paths)), make([]Score, len(plan.Paths))
	result.Cells = make([]record.Cell, len(plan.Scenarios)*len(plan.Paths)*len(result.Modes))
	var done atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for p, path := range plan.Paths {
		group.Go(func() error {
			result.Paths[p] = path.Info()
			for m, stream := range result.Modes {
				column := lab.NewColumn(path.Name(), apis.Default, stream, player(l, path, stream))
				for s, played := range plan.Scenarios {
					made, err := cellOf(ctx, column, played, result.Paths[p], stream)
					if err = cmp.Or(err, ctx.Err()); err != nil {
						return err
					}
					result.At(s, p)[m] = made
					if plan.Progress != nil {
						plan.Progress(int(done.Add(1)), len(result.Cells))
					}
				}
			}
			result.Scores[p] = result.score(p, path)
			return nil
		})
	}
	return result, group.Wait()
}

func player(l *lab.Lab, path driver.Path, stream bool) lab.Player {
	return func(ctx context.Context, s *scenario.Scenario) (result lab.Result, err error) {
		for range max(s.Tries, 1) {
			if result, err = l.Play(ctx, s, path, lab.Repeatable(apis.Default, stream)); err != nil || result.Verdict != record.Pass {
				break
			}
		}
		return result, err
	}
}

func cellOf(ctx context.Context, column *lab.Column, s *scenario.Scenario, info record.PathInfo, stream bool) (record.Cell, error) {
	if info.AlwaysStreams && !stream {
		return column.Skip(s, "the path cannot ask for plain JSON"), nil
	}
	made, err := column.Cell(ctx, s)
	if made.Run != nil {
		made.Again = safe.Command("relay", "matrix", "--path", info.Name, "--scenario", s.Ref(), fmt.Sprint("--stream=", stream))
	}
	return made, err
}
