package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"time"

	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/show/cost"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/show/page"
	"github.com/relay/relay/internal/study/bench"
)

const (
	liveRuns = 10
	mostRuns = 100_000
)

type benchCommand struct {
	Path   []string  `placeholder:"P" help:"A path to measure; the first is the baseline (default: all that are available; live, handrolled and eino)."`
	Task   string    `placeholder:"TASK" help:"parallel, fetch or fetch-sum (the default)."`
	API    []string  `name:"api" placeholder:"API" help:"The API to speak: ${apis} or all (default: ${default_api})."`
	Stream *bool     `help:"Only streamed runs, or with --stream=false only JSON ones (default: both)."`
	Runs   *int      `placeholder:"N" help:"Samples of each path in each mode (default 80; live, 10 runs)."`
	Quick  bool      `xor:"depth" help:"Few samples and short growth series, and build nothing."`
	Full   bool      `xor:"depth" help:"A long warm-up, many samples and whole growth series. It takes a quarter of an hour or more."`
	Budget *duration `placeholder:"TIME" help:"The time for each growth series of a path (default 12s shared among the paths; 0 leaves growth out)."`

	JSON      bool   `name:"json" xor:"format" help:"Write JSON."`
	Benchstat bool   `xor:"format" help:"Write every sample in Go's benchmark format, for benchstat."`
	HTML      string `name:"html" placeholder:"FILE" help:"Also write the result as one web page, with charts."`

	providerFlags `embed:""`
	InputPrice    *float64 `group:"Live provider" and:"prices" placeholder:"X" help:"The price of a million input tokens."`
	OutputPrice   *float64 `group:"Live provider" and:"prices" placeholder:"X" help:"The price of a million output tokens."`
	settingFlags  `embed:""`
}

func (*benchCommand) Help() string {
	return `By default it needs no model: it times each path against prebuilt replies, and
takes several minutes for all paths. With a live provider, it times real runs.

Examples:

  relay bench --quick --path handrolled --path eino
  relay bench --html cost.html
  relay bench --benchstat > before.txt
  relay bench --provider ollama --model qwen3 --runs 20 --input-price 0.1 --output-price 0.4`
}

func (b *benchCommand) Run(c *console) error {
	live, err := b.live()
	if live != nil {
		defer live.Setup.Endpoint.Close()
	}
	if b.Runs != nil && (*b.Runs < 1 || *b.Runs > mostRuns) {
		err = errors.Join(err, fmt.Errorf("--runs takes a number from 1 to %d, not %d", mostRuns, *b.Runs))
	}
	if err = errors.Join(err, checkOutputs(nil, output{b.HTML, webPage})); err != nil {
		return err
	}
	spoken, err := b.selectAPIs(b.API)
	if err != nil {
		return err
	}
	names := b.Path
	if live != nil {
		names = orDefault(b.Path, paths.DefaultOn(spoken...))
	}
	w, err := c.openWorkspace(ownProcesses(), names)
	if err != nil {
		return err
	}
	defer w.close()
	w.NamedPaths = w.NamedPaths && len(b.Path) > 0
	if live != nil && len(spoken) == 1 && len(b.Path) == 0 {
		w.Paths = w.defaultsOn(spoken[0])
	}
	w.APIs, w.Stream = spoken, b.Stream
	plan := b.plan(w.Selection, live)
	if err := announce(c, plan); err != nil {
		return err
	}

	progress := doc.NewProgress(c.stderr)
	plan.Progress = func(doing string) { progress.Showf("%s", doing) }
	result, err := bench.Run(c.ctx, w.lab, plan)
	progress.Done()
	if errors.Is(err, bench.ErrNoAnswer) {
		err = gateFailure{err}
	}
	if result == nil {
		return err
	}
	return errors.Join(saving(b.save(result)), b.print(c, result), err)
}

func (b *benchCommand) plan(chosen selection.Selection, live *bench.Live) bench.Plan {
	plan := bench.Default(chosen)
	switch {
	case live != nil:
		plan.Live, plan.Samples = live, liveRuns
	case b.Quick:
		plan = bench.Quick(chosen)
	case b.Full:
		plan = bench.Full(chosen)
	}
	plan.Task = b.Task
	plan.Self, _ = os.Executable() // without it, a linked path's start-up may be unknown
	setIfGiven(&plan.Samples, b.Runs)
	if b.Budget != nil {
		plan.Budget = time.Duration(*b.Budget)
	}
	if b.Benchstat && b.HTML == "" { // it shows only the samples
		plan.Budget, plan.Starts, plan.Silent = 0, 0, false
	}
	return plan
}

// live returns nil for the prebuilt replies.
func (b *benchCommand) live() (*bench.Live, error) {
	setup, err := setupFrom(b.providerFlags, b.settingFlags)
	switch {
	case err != nil:
		return nil, err
	case setup.Endpoint == nil && (b.InputPrice != nil || len(setup.Flags) > 0):
		return nil, errors.New("prices and settings are for a live provider: add --base-url URL --model NAME")
	case setup.Endpoint == nil:
		return nil, nil
	}
	live := &bench.Live{Setup: setup}
	if b.Quick || b.Full || b.Budget != nil {
		return live, errors.New(
			"--quick, --full and --budget are for the prebuilt replies: with a live provider, use --runs N")
	}
	if b.InputPrice == nil {
		return live, nil
	}
	live.Prices = &bench.Prices{Input: *b.InputPrice, Output: *b.OutputPrice}
	if least := min(*b.InputPrice, *b.OutputPrice); least < 0 || math.IsNaN(least) ||
		max(*b.InputPrice, *b.OutputPrice) > 1e12 {
		return live, errors.New("a price is what a million tokens cost, such as 0.4")
	}
	return live, nil
}

// announce says what a live benchmark is about to send.
func announce(c *console, plan bench.Plan) error {
	if plan.Live == nil {
		return nil
	}
	usual, most, err := plan.Requests()
	if err != nil {
		return err
	}
	bound := "with no upper limit"
	if most > 0 {
		bound = fmt.Sprintf("at most %d", most)
	}
	c.notef("about to send about %d requests (%s) to %s; Ctrl-C stops, and reports the runs so far",
		usual, bound, plan.Live.Setup.Endpoint)
	return nil
}

func (b *benchCommand) print(c *console, result *bench.Results) error {
	switch {
	case b.Benchstat:
		_, err := io.WriteString(c.stdout, cost.Benchstat(result.Result))
		return err
	case !b.JSON && result.Live != nil &&
		!slices.ContainsFunc(result.Rows, func(row bench.Row) bool { return row.Live.Runs > 0 }):
		return nil // the error says why there is no run
	}
	return c.emit(b.JSON, result, func(int) doc.Doc { return cost.Report(result.ByAPI...) })
}

func (b *benchCommand) save(result *bench.Results) error {
	return output{b.HTML, webPage}.save(func() []byte { return page.Cost(result.ByAPI...) })
}
