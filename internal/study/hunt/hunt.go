// Package hunt searches for failures that no scenario describes. It generates
// conversations from a seed, judges each run, and shrinks every new failure.
//
//	result, err := hunt.Run(ctx, l, hunt.Plan{Selection: chosen, Seed: 1, Runs: 200})
//	err = result.Save("relay-finds")
//
// It has a generator and shrinker of its own. A property-testing library stops
// at the first failure and shrinks a stream of bits, while a hunt must go on,
// and must know what a shrunk case holds in order to steer around it.
package hunt

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
)

// A Plan says where to hunt, and for how long.
type Plan struct {
	// Selection has no scenarios. Its Like adds those providers' dialects.
	selection.Selection
	Seed int64
	// Runs is how many conversations each path gets in each API. Shrinking comes on top.
	Runs int
	// Progress, if set, is called from any goroutine after each run.
	Progress func(done, total, finds int)
}

// A Result is what a hunt found, in the order of the paths, the APIs, and then of discovery.
type Result struct {
	Format int    `json:"format"`
	Seed   int64  `json:"seed"`
	Like   string `json:"like,omitempty"`
	// Interrupted says that the hunt was stopped early.
	Interrupted bool    `json:"interrupted,omitempty"`
	Paths       []Tally `json:"paths"`
	Finds       []Find  `json:"finds"`
}

// A Tally says how the hunt on one path went, in one API.
type Tally struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	API     string `json:"api"`
	// Dialects names those that the plan's Like has added.
	Dialects []string `json:"dialects,omitempty"`
	// Runs counts the generated conversations, and Failed those that did not pass.
	Runs   int `json:"runs"`
	Failed int `json:"failed"`
	// ShrinkRuns counts the further runs that shrank and confirmed the failures.
	ShrinkRuns int `json:"shrink_runs"`
	// Unrepeatable counts the failures that did not come back every time, and so are no finds.
	Unrepeatable int `json:"unrepeatable"`
	Finds        int `json:"finds"`
	// Skipped says why the path got no runs.
	Skipped string `json:"skipped,omitempty"`
}

// A Find is a failure in the smallest conversation that shows it.
type Find struct {
	Path    string         `json:"path"`
	API     string         `json:"api"`
	Code    record.Code    `json:"code"`
	Verdict record.Verdict `json:"verdict"`
	Stream  bool           `json:"stream"`
	// BothModes says that it fails in a stream as it does in plain JSON.
	BothModes bool `json:"both_modes"`
	Calls     int  `json:"calls"`
	// Needs lists what the conversation holds: its calls, and then each trait.
	Needs  []string `json:"needs"`
	Detail string   `json:"detail"`
	// Run is the number of the run that first showed it, from 1.
	Run int `json:"run"`
	// Minimal is false if the shrinking was cut short.
	Minimal bool `json:"minimal"`
	// File and Again, the command that repeats it, are set by Save.
	File     string             `json:"file"`
	Again    string             `json:"again"`
	Scenario *scenario.Scenario `json:"-"`
}

func (plan Plan) hunters(l *lab.Lab) (hunters []*hunter, err error) {
	for _, path := range plan.Paths {
		for _, api := range plan.Spoken() {
			v, err := vocabularyLike(api, plan.Like)
			if err != nil {
				return nil, err
			}
			if plan.Includes(path.Info(), api) {
				hunters = append(hunters, &hunter{lab: l, path: path, api: api, plan: plan, vocabulary: v})
			}
		}
	}
	return hunters, nil
}

// Run hunts on each path. When ctx ends or a path cannot start, the result holds the finds so far.
// It is nil only if the plan is wrong.
func Run(ctx context.Context, l *lab.Lab, plan Plan) (*Result, error) {
	hunters, err := plan.hunters(l)
	if err != nil {
		return nil, err
	}
	var done, finds atomic.Int64
	progress := func(moreRuns, moreFinds int) {
		if runs, found := done.Add(int64(moreRuns)), finds.Add(int64(moreFinds)); plan.Progress != nil {
			plan.Progress(int(runs), plan.Runs*len(hunters), int(found))
		}
	}
	var group errgroup.Group
	group.SetLimit(2*runtime.GOMAXPROCS(0) + 2)
	for _, h := range hunters {
		h.progress = progress
		group.Go(func() error { return h.hunt(ctx) })
	}
	err = group.Wait()

	result := &Result{Format: record.Format, Seed: plan.Seed, Interrupted: ctx.Err() != nil, Finds: []Find{}}
	if plan.Like != "" {
		result.Like, _ = scenario.ProviderName(plan.Like) // vocabularyLike has accepted it
	}
	for _, h := range hunters {
		h.tally.Finds = len(h.finds)
		result.Paths = append(result.Paths, h.tally)
		for _, found := range h.finds {
			result.Finds = append(result.Finds, found.Find)
		}
	}
	return result, err
}
