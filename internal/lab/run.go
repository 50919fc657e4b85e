package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/provider/tap"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A Result is a judged run, with what the record leaves out.
type Result struct {
	record.Run
	Exchanges []wire.Exchange
	// Unreached is true if the behaviour that the scenario is about never met the agent.
	Unreached bool
	// Suspect is true if the machine may have ended the run, and not the agent: by a pause, or by a signal.
	Suspect bool
}

// NeverReached is the reason for skipping a run that is Unreached.
const NeverReached = "the scenario's behaviour never reached the agent"

// Skipped is the result of a scenario that is not played.
func Skipped(reason string) Result {
	return Result{Run: record.Run{Verdict: record.Skip, Reason: reason}}
}

// notPlayed makes the result a skip, with nothing in its lists.
func (r *Result) notPlayed(reason string) Result {
	r.Verdict, r.Reason = record.Skip, reason
	r.Trace, r.ToolCalls, r.Wire, r.Findings = []spec.Step{}, []record.ToolCall{}, []record.Exchange{}, []record.Finding{}
	return *r
}

// Unspoken is the reason for skipping a path that lacks an API.
func Unspoken(path record.PathInfo, api wire.API) string {
	return fmt.Sprintf("%s does not speak the %s API, only %s", path.Name, api.Info().Title, strings.Join(path.APIs, " and "))
}

// SetExchanges gives the run its wire, and the figures that follow from it.
func (r *Result) SetExchanges(exchanges []wire.Exchange) {
	r.Exchanges, r.Wire, r.ModelCalls = exchanges, []record.Exchange{}, len(exchanges)
	for _, exchange := range exchanges {
		r.Wire = append(r.Wire, exchange.Exchange)
		if usage := exchange.Said.Usage; usage != nil {
			r.Usage = cmp.Or(r.Usage, &spec.Usage{})
			r.Usage.Input += usage.Input
			r.Usage.Output += usage.Output
		}
	}
}

// Play is [Lab.Trial] and [Lab.Run] in one.
func (l *Lab) Play(ctx context.Context, s *scenario.Scenario, path driver.Path, setup Setup) (Result, error) {
	trial, err := l.Trial(s, setup)
	if err != nil {
		return Result{}, err
	}
	return l.Run(ctx, path, trial)
}

// Run puts a path through a trial. It fails only if the path cannot be started.
func (l *Lab) Run(ctx context.Context, path driver.Path, trial Trial) (Result, error) {
	info, s := path.Info(), trial.Scenario
	if !info.Available {
		return Result{}, errors.New(info.Fix)
	}
	api := trial.API.Info().Name
	trial.Stream = trial.Stream || info.AlwaysStreams
	r := Result{Run: record.Run{Task: s.Name, Path: info.Name, API: api, Stream: trial.Stream, Prompt: trial.Prompt, Unequal: trial.Unsent}}
	switch {
	case !info.Speaks(api):
		return r.notPlayed(Unspoken(info, trial.API)), nil
	case trial.Provider == nil && !s.AppliesTo(trial.API):
		return r.notPlayed(s.Unplayable(trial.API, trial.Stream)), nil
	}
	instance, err := driver.OpenOn(ctx, path, api)
	if err != nil {
		return Result{}, err
	}
	r.LOC = l.lines(path, api, trial.Stream)
	outcome := l.observe(ctx, instance, trial, &r)
	instance.Release()

	rules := judge.Rules{
		Prompt: trial.Prompt, System: trial.Settings.System, Tools: trial.Offered, Limit: trial.Settings.MaxModelCalls,
		Focus: s.Focus, Foreign: trial.Foreign, Endless: s.Script.Endless(), Excuse: s.Script.Ambiguity(trial.API),
	}
	switch {
	case r.Unreached && !s.Allows(trial.API, r.Stream):
		rules.Doubt = NeverReached + map[bool]string{false: ": it needs --stream", true: ": it needs a run that does not stream"}[r.Stream]
	case r.Unreached:
		rules.Doubt = NeverReached
	case slices.Contains(s.Focus, record.OutsideRequest):
		rules.Doubt = outcome.OutsideDoubt
	}
	if trial.Excuse != nil {
		rules.Excuse = trial.Excuse(r)
	}
	judge.Judge(&r.Run, r.Exchanges, rules)

	r.Again = trial.again(r.Run)
	if trial.Endpoint != nil {
		r.Hint = trial.Endpoint.Hint(r.Run, r.Exchanges)
	}
	ownPage := trial.PageURL != "" && trial.Prompt != s.Prompt
	if s.Correct != nil && r.Answer != "" && r.Ending == "" && !ownPage {
		r.Correct = new(s.Correct(r.Run))
	}
	return r, nil
}

// stallLinger lets a path take in what came before a stall. Then its time is up,
// since nothing more will come however long it waits.
const stallLinger = 100 * time.Millisecond

// observe runs the trial, and fills in all that relay saw and the path claims.
func (l *Lab) observe(parent context.Context, instance driver.Instance, trial Trial, r *Result) driver.Outcome {
	ctx, end := context.WithCancelCause(parent)
	defer end(nil)
	timeUp := func() { end(context.DeadlineExceeded) }
	if trial.Settings.TimeoutMS > 0 {
		timer := time.AfterFunc(time.Duration(trial.Settings.TimeoutMS)*time.Millisecond, timeUp)
		defer func() { r.Suspect = !timer.Stop() || r.Suspect }()
	}
	if trial.Provider == nil {
		session := stub.NewSession(&trial.Scenario.Script, func() { time.AfterFunc(stallLinger, timeUp) })
		trial.Provider, r.Estimated = session, true
		defer func() { r.Unreached = !session.Reached() }()
	}
	notify := func(event record.Event) {
		if trial.Notify != nil {
			event.Task, event.Path, event.API = r.Task, r.Path, r.API
			trial.Notify(event)
		}
	}
	listener := tap.New(trial.Provider, tap.Options{Notify: func(turn int, exchange wire.Exchange) {
		notify(record.Event{Turn: turn, Exchange: &exchange.Exchange})
		if turn >= trial.mostRequests() || exchange.Failed(record.OverLimit) {
			timeUp()
		}
	}})
	baseURL, unmount := l.Taps.Mount(listener)
	defer unmount()
	job, log := trial.Job(baseURL), &toolLog{tap: listener, notify: notify}
	job.Tools = log.watch(job.Tools)

	outcome := instance.Run(ctx, driver.Job{Job: job})

	switch {
	case parent.Err() != nil:
		r.Ending = record.Cancelled
	case outcome.Panic != "":
		r.Ending, outcome.Error = record.Crashed, outcome.Panic
	case outcome.Hung:
		r.Ending, outcome.Error = record.Hung, "it did not return when its time was up"
	case ctx.Err() != nil:
		r.Ending = record.TimedOut
	}
	r.Suspect = outcome.Hung || outcome.Killed
	outcome.NS.Total = cmp.Or(outcome.NS.Total, int64(listener.Now()*1e6))
	// The address of the tap means nothing to a reader, and would let one use the key while the run lasts.
	outcome.Error = strings.ReplaceAll(outcome.Error, baseURL, "{base_url}")
	r.ToolCalls, r.RefusedCalls = log.close(), int(log.refused.Load())
	r.SetExchanges(listener.Close())
	setClaims(&r.Run, outcome)
	for _, exchange := range r.Exchanges {
		if exchange.Failed(record.OverLimit) {
			r.Ending, r.Error, r.ErrorClass = record.Refused, exchange.Said.Failure.Message+", which is relay's limit", ""
		}
	}
	return outcome
}

func setClaims(run *record.Run, outcome driver.Outcome) {
	run.Answer, run.Stop, run.ReportedUsage, run.Native = outcome.Answer, outcome.Stop, outcome.Usage, outcome.Native
	run.Error, run.ErrorClass, run.Outside = outcome.Error, outcome.ErrorClass, outcome.Outside
	run.Trace = append([]spec.Step{}, outcome.Trace...)
	ms := func(ns int64) float64 { return float64(max(ns, 0)/1000) / 1000 }
	ns := outcome.NS
	run.MS = record.Times{Total: ms(ns.Total), Model: ms(ns.Model), Tools: ms(ns.Tools), Loop: ms(ns.Total - ns.Model - ns.Tools)}
}
