// Package matrix plays every scenario to every path, and keeps each defect from counting twice.
package matrix

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// A Plan says which cells to run.
type Plan struct {
	selection.Selection
	// Remedy, if set, names one that each path is to apply.
	Remedy string
	// Field, if set, is a matrix of all paths. It decides which scenarios are [Shared],
	// so that a path's tier does not depend on which others are played.
	Field *Result
	// Progress, if set, is called from any goroutine after each cell.
	Progress func(done, total int)
}

// A Result is a matrix. Its scores and cells are those of its tables, in their order.
type Result struct {
	Format    int                  `json:"format"`
	Date      string               `json:"date"` // the day on which it was played, in UTC
	Scope     string               `json:"scope"`
	Like      string               `json:"like,omitempty"`
	Remedy    string               `json:"remedy,omitempty"`
	APIs      []string             `json:"apis"`
	Paths     []record.PathInfo    `json:"paths"`
	Missing   []record.PathInfo    `json:"missing,omitempty"`
	Scenarios []*scenario.Scenario `json:"scenarios"`
	Modes     []bool               `json:"modes"`
	Scores    []Score              `json:"scores"`
	Cells     []record.Cell        `json:"cells"`
	Tables    []*Table             `json:"-"`

	field *Result
}

// A Table is the part of a matrix that is in one API. Its cells are ordered by scenario, then path, then mode.
type Table struct {
	API       wire.API
	Paths     []record.PathInfo
	Scenarios []*scenario.Scenario
	Modes     []bool
	Scores    []Score
	Cells     []record.Cell

	remedy string
}

// At returns the cells of a scenario and a path, both by index, one for each mode.
func (t *Table) At(scenario, path int) []record.Cell {
	start := (scenario*len(t.Paths) + path) * len(t.Modes)
	return t.Cells[start : start+len(t.Modes)]
}

// Column returns the index of the named path, or -1.
func (t *Table) Column(path string) int {
	return slices.IndexFunc(t.Paths, func(info record.PathInfo) bool { return info.Name == path })
}

// Title heads the table.
func (t *Table) Title() string { return "The " + t.API.Info().Title + " API" }

// TableOf returns the table that holds a cell.
func (r *Result) TableOf(c record.Cell) *Table { return r.Tables[slices.Index(r.APIs, c.API)] }

// Run plays a plan. Each path takes its cells in turn, so one process serves it, unless a cell waits for long.
func Run(ctx context.Context, l *lab.Lab, plan Plan) (*Result, error) {
	for _, path := range plan.Paths {
		if _, err := FindRemedy(path.Name(), plan.Remedy); err != nil && plan.Remedy != "" {
			return nil, err
		}
	}
	result, total := plan.layOut(driver.Infos(plan.Paths)), 0
	for _, table := range result.Tables {
		total += len(table.Cells)
	}
	var done atomic.Int64
	progress := func() {
		if plan.Progress != nil {
			plan.Progress(int(done.Add(1)), total)
		}
	}
	var warming errgroup.Group
	warming.SetLimit(runtime.GOMAXPROCS(0))
	mute := make([]muteRuns, len(plan.Paths))
	for i, path := range plan.Paths {
		warming.Go(func() (err error) { mute[i], err = result.warm(ctx, l, path); return err })
	}
	if err := warming.Wait(); err != nil {
		return result, err
	}
	group, ctx := errgroup.WithContext(ctx)
	for i, path := range plan.Paths {
		group.Go(func() error { return result.play(ctx, l, path, mute[i], progress) })
	}
	err := group.Wait()
	if err == nil { // or else some cells are empty
		result.join()
	}
	return result, err
}

// join gives each score its tier, and lists the scores and cells of the tables.
func (r *Result) join() {
	shared := r.Shared()
	for _, table := range r.Tables {
		for p := range table.Paths {
			table.Scores[p].Tier = table.standing(p, shared, nil).Tier
		}
		r.Scores, r.Cells = append(r.Scores, table.Scores...), append(r.Cells, table.Cells...)
	}
}

// layOut returns the result of a plan, with its cells still empty.
func (plan Plan) layOut(paths []record.PathInfo) *Result {
	spoken := plan.Spoken()
	r := &Result{
		Format: record.Format, Date: time.Now().UTC().Format(time.DateOnly), Scope: scope(spoken), Like: plan.Like,
		APIs: apis.Names(spoken), Missing: plan.Missing, Scenarios: plan.ScenariosOn(spoken...), Modes: plan.Modes(),
		Scores: []Score{}, Cells: []record.Cell{}, field: plan.Field,
	}
	if r.Remedy = plan.Remedy; r.Remedy != "" {
		r.Scope += " The remedy " + r.Remedy + " is on."
	}
	r.Paths = slices.DeleteFunc(paths, func(info record.PathInfo) bool { return !plan.Includes(info, spoken...) })
	for _, api := range spoken {
		table := &Table{API: api, Scenarios: plan.ScenariosOn(api), Modes: r.Modes, remedy: plan.Remedy}
		// Those that are advisory on this API alone stand with the other advisory ones.
		isScored := func(s *scenario.Scenario) bool { return s.ClassOn(api) != scenario.Advisory }
		table.Scenarios = append(slice.Keep(table.Scenarios, isScored), slice.Drop(table.Scenarios, isScored)...)
		for _, info := range r.Paths {
			if plan.Includes(info, api) {
				table.Paths = append(table.Paths, info)
			}
		}
		table.Scores = make([]Score, len(table.Paths))
		table.Cells = make([]record.Cell, len(table.Scenarios)*len(table.Paths)*len(r.Modes))
		r.Tables = append(r.Tables, table)
	}
	return r
}

// scope is what every report of the matrix must say about itself.
func scope(tested []wire.API) string {
	const manner = " against a scripted provider, with retries off unless a scenario is about them."
	var titles []string
	for _, api := range tested {
		titles = append(titles, api.Info().Title)
	}
	if last := len(titles) - 1; last > 0 {
		return "The " + strings.Join(titles[:last], ", ") + " and " + titles[last] + " APIs are tested" + manner
	}
	return "Only the " + titles[0] + " API is tested" + manner
}
