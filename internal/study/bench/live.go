package bench

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// Live is a real provider to measure against.
type Live struct {
	// Setup must have an Endpoint.
	Setup lab.Setup
	// Prices is nil if the user gave none.
	Prices *Prices
}

// Prices are for a million tokens, in the user's currency.
type Prices struct {
	Input  float64 `json:"input"`
	Output float64 `json:"output"`
}

func (p *Prices) of(input, output float64) *float64 {
	if p == nil {
		return nil
	}
	return new(round((input*p.Input+output*p.Output)/1e6, 9))
}

// LiveTotals is all that was sent to a live provider, with the warm-up.
type LiveTotals struct {
	Provider string      `json:"provider"`
	Model    string      `json:"model"`
	Requests int         `json:"requests"`
	Usage    *spec.Usage `json:"usage"`
	Prices   *Prices     `json:"prices"`
	Cost     *float64    `json:"cost"`
}

// LiveFigures are one row's runs against a live provider. Times are over the
// Timed runs, in which the loop passed and got an answer; the rest are over all.
type LiveFigures struct {
	Runs    int `json:"runs"`
	Timed   int `json:"timed"`
	Correct int `json:"correct"`
	// FirstTokenMS is the median wait, at the tap, for the first reply's first text, reasoning or call.
	// Only a stream has one.
	FirstTokenMS *float64 `json:"first_token_ms"`
	P50MS        *float64 `json:"p50_ms"`
	P90MS        *float64 `json:"p90_ms"`
	P99MS        *float64 `json:"p99_ms"`
	// LoopShare is the median part of a run, from 0 to 1, that was neither the model nor a tool.
	LoopShare *float64 `json:"loop_share"`
	// InputTokens, OutputTokens and Cost are means for one run, from the provider's own counts.
	InputTokens  *float64 `json:"input_tokens"`
	OutputTokens *float64 `json:"output_tokens"`
	Cost         *float64 `json:"cost"`
	// Failure is what went wrong in the first run that was not timed.
	Failure string `json:"failure,omitempty"`
}

// Requests is how many requests a live plan sends if the model takes the
// shortest way, and the most that it can send: 0 if the limit is lifted.
func (p Plan) Requests() (usual, most int, err error) {
	task, err := p.task()
	if err != nil {
		return 0, 0, err
	}
	runs := 0
	for _, api := range p.Spoken() {
		for _, path := range driver.Speaking(api.Info().Name, p.Paths) {
			runs += len(p.ModesOf(path.Info())) * (p.Samples + 1)
		}
	}
	usual, most = runs*task.Script.Length(), runs*p.Live.Setup.Settings.MaxModelCalls
	return min(usual, cmp.Or(most, usual)), most, nil
}

type liveRun struct {
	record.Run
	firstTokenMS *float64
}

func (r liveRun) timed() bool { return r.Answered() && r.Verdict == record.Pass }

func (r liveRun) failure() string {
	text := cmp.Or(r.Error, string(r.Ending), "it gave no answer")
	if r.Verdict.Failed() && len(r.Findings) > 0 {
		text = fmt.Sprintf("%s, %s: %s", r.Verdict, r.Findings[0].Code, r.Findings[0].Detail)
	}
	return strings.TrimSpace(safe.Clip(safe.Line(text), 300) + " " + r.Hint)
}

type liveSubject struct {
	path   driver.Path
	stream bool
	runs   []liveRun
}

func (s *session) measureLive(ctx context.Context) error {
	setup := s.Live.Setup
	s.result.Warmup = 1
	s.result.Live = &LiveTotals{
		Provider: setup.Endpoint.String(), Model: setup.Secrets().Hide(setup.Model), Prices: s.Live.Prices,
	}
	var subjects []*liveSubject
	for _, path := range s.Paths {
		for _, stream := range s.ModesOf(path.Info()) {
			subjects = append(subjects, &liveSubject{path: path, stream: stream})
		}
	}
	err := s.alternate(ctx, subjects)
	for _, e := range subjects {
		s.result.Rows = append(s.result.Rows, e.row(s.api, s.Live.Prices))
	}
	s.result.compareRows()
	return err
}

// alternate gives the subjects one run each in every round, and moves the start
// on by one, so that none is always first. Round 0 warms up the model and the paths.
func (s *session) alternate(ctx context.Context, subjects []*liveSubject) error {
	for round := 0; round <= s.Samples && len(subjects) > 0; round++ {
		var runs []liveRun
		for i := range subjects {
			e := subjects[(i+round)%len(subjects)]
			if round == 0 {
				s.showf("warming up %s", e.path.Name())
			} else {
				s.showf("run %d of %d on %s", round, s.Samples, e.path.Name())
			}
			run, err := s.runLive(ctx, e)
			if err = cmp.Or(ctx.Err(), err); err != nil {
				return err
			}
			runs = append(runs, run)
			if round > 0 {
				e.runs = append(e.runs, run)
			}
		}
		if round == 0 && !slices.ContainsFunc(runs, liveRun.Answered) {
			return fmt.Errorf("%w in the warm-up, so nothing more was sent: %s", ErrNoAnswer, runs[0].failure())
		}
	}
	return nil
}

func (s *session) runLive(ctx context.Context, e *liveSubject) (liveRun, error) {
	setup := s.Live.Setup
	setup.API = s.api
	trial, err := s.lab.Trial(s.task, setup)
	if err != nil {
		return liveRun{}, err
	}
	watch := &tokenWatch{Provider: trial.Provider}
	trial.Stream, trial.Provider = e.stream, watch
	result, err := s.lab.Run(ctx, e.path, trial)
	if err != nil {
		return liveRun{}, err
	}
	run := result.Run
	s.result.Live.add(run.ModelCalls, run.Usage)
	done := liveRun{Run: run}
	if len(run.Wire) > 0 {
		done.firstTokenMS = watch.firstToken(s.api, run.Wire[0].Reply)
	}
	done.Wire, done.Trace = nil, nil // a long benchmark need not hold them
	return done, nil
}

func (t *LiveTotals) add(requests int, usage *spec.Usage) {
	t.Requests += requests
	if usage != nil {
		t.Usage = cmp.Or(t.Usage, &spec.Usage{})
		t.Usage.Input += usage.Input
		t.Usage.Output += usage.Output
		t.Cost = t.Prices.of(float64(t.Usage.Input), float64(t.Usage.Output))
	}
}

func (e *liveSubject) row(api wire.API, prices *Prices) Row {
	row, live := newRow(e.path, api, e.stream), &LiveFigures{Runs: len(e.runs)}
	var totals, shares, firsts []float64
	var input, output, counted float64
	for _, run := range e.runs {
		if run.Answered() && *run.Correct {
			live.Correct++
		}
		if run.Usage != nil {
			input, output, counted = input+float64(run.Usage.Input), output+float64(run.Usage.Output), counted+1
		}
		if !run.timed() {
			live.Failure = cmp.Or(live.Failure, run.failure())
			continue
		}
		totals, shares = append(totals, round(run.MS.Total*1e3, 0)), append(shares, run.MS.Loop/max(run.MS.Total, 1e-3))
		if run.firstTokenMS != nil {
			firsts = append(firsts, *run.firstTokenMS)
		}
	}
	if counted > 0 {
		live.InputTokens = new(input / counted)
		live.OutputTokens = new(output / counted)
		live.Cost = prices.of(input/counted, output/counted)
	}
	if len(firsts) > 0 {
		live.FirstTokenMS = new(round(median(firsts), 3))
	}
	row.Timing, row.Live, live.Timed = timingOf(totals), live, len(totals)
	if live.Timed == 0 {
		row.NotComparable = cmp.Or(live.Failure, "it was not run")
		return row
	}
	live.P50MS = new(median(totals) / 1e3)
	live.P90MS = new(percentile(totals, 90) / 1e3)
	live.P99MS = new(percentile(totals, 99) / 1e3)
	live.LoopShare = new(round(median(shares), 7))
	return row
}
