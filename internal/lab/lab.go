// Package lab runs one trial on one path, and returns the judged record.
package lab

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/provider/tap"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario/tools"
	"github.com/relay/relay/spec"
)

// DummyKey is the only API key that a path ever sees.
const DummyKey = "relay-dummy-key"

// A Lab holds the loopback servers that runs share. It is safe for concurrent use.
type Lab struct {
	// Taps gives each run its address.
	Taps *tap.Server
	// SampleURL is the page that the tasks fetch.
	SampleURL string

	sample *http.Server
	counts sync.Map
}

// New starts a Lab.
func New() (*Lab, error) {
	taps, err := tap.Listen()
	if err != nil {
		return nil, err
	}
	// On a port of its own, because live_fetch may reach this one and must not reach a tap.
	sample, origin, err := tap.ServeLoopback(tools.SamplePage())
	if err != nil {
		taps.Close()
		return nil, err
	}
	return &Lab{Taps: taps, sample: sample, SampleURL: origin + "/sample"}, nil
}

// Close stops the lab's servers.
func (l *Lab) Close() {
	l.Taps.Close()
	_ = l.sample.Close()
}

// RealTools returns the shared tools, which may also fetch the sample page.
func (l *Lab) RealTools(options tools.Options) []spec.Tool {
	host := strings.TrimSuffix(strings.TrimPrefix(l.SampleURL, "http://"), "/sample")
	options.Allow = append([]string{host}, options.Allow...)
	return tools.New(options)
}

// A Trial is what a path is put through.
type Trial struct {
	Task     string
	Prompt   string
	Model    string
	Stream   bool
	Settings spec.Settings
	Tools    []spec.Tool
	// Provider answers the path's requests. A *stub.Session must serve this trial alone.
	Provider http.Handler
	// Focus is as in judge.Rules.
	Focus []record.Code
	// Foreign is as in judge.Rules.
	Foreign bool
	// Notify, if set, gets each step as it happens, from any goroutine.
	Notify func(record.Event)
}

const (
	// noLimit is what a path is told when the limit of model calls is lifted.
	noLimit = 10_000
	// stallLinger lets a path take in what came before a stall. Then its time is up,
	// since nothing more will come however long it waits.
	stallLinger = 100 * time.Millisecond
)

// Run puts a path through a trial. It fails only if the path cannot be started.
func (l *Lab) Run(ctx context.Context, path driver.Path, trial Trial) (record.Run, error) {
	info := path.Info()
	if !info.Available {
		return record.Run{}, errors.New(info.Fix)
	}
	instance, err := path.Open(ctx)
	if err != nil {
		return record.Run{}, err
	}
	run := record.Run{Task: trial.Task, Path: info.Name, Stream: trial.Stream || info.AlwaysStreams, Prompt: trial.Prompt}
	l.observe(ctx, instance, trial, &run)
	instance.Release()
	run.LOC = l.count(path, run.Stream)
	rules := judge.Rules{Limit: trial.Settings.MaxModelCalls, Focus: trial.Focus, Foreign: trial.Foreign}
	for _, tool := range trial.Tools {
		rules.Tools = append(rules.Tools, tool.Name)
	}
	judge.Judge(&run, rules)
	return run, nil
}

func (l *Lab) observe(parent context.Context, instance driver.Instance, trial Trial, run *record.Run) {
	ctx, end := context.WithCancelCause(parent)
	defer end(nil)
	timeUp := func() { end(context.DeadlineExceeded) }
	if trial.Settings.TimeoutMS > 0 {
		defer time.AfterFunc(time.Duration(trial.Settings.TimeoutMS)*time.Millisecond, timeUp).Stop()
	}
	if session, ok := trial.Provider.(*stub.Session); ok {
		run.Estimated = true
		session.Stalled = func() { time.AfterFunc(stallLinger, timeUp) }
	}
	notify := func(event record.Event) {
		if event.Task, event.Path = run.Task, run.Path; trial.Notify != nil {
			trial.Notify(event)
		}
	}
	job := spec.Job{Settings: trial.Settings, APIKey: DummyKey, Model: cmp.Or(trial.Model, stub.Model), Prompt: trial.Prompt, Stream: run.Stream}
	job.MaxModelCalls = cmp.Or(job.MaxModelCalls, noLimit)
	runaway := 2*job.MaxModelCalls + 8

	wire := tap.New(trial.Provider, func(turn int, exchange record.Exchange) {
		notify(record.Event{Turn: turn, Exchange: &exchange})
		if failure := exchange.Said.Failure; turn >= runaway || failure != nil && failure.Kind == record.OverLimit {
			timeUp()
		}
	})
	var unmount func()
	job.BaseURL, unmount = l.Taps.Mount(wire)
	defer unmount()
	log := &toolLog{wire: wire, notify: notify}
	job.Tools = log.watch(trial.Tools)

	outcome := instance.Run(ctx, driver.Job{Job: job})
	switch {
	case parent.Err() != nil:
		run.Ending = record.Cancelled
	case outcome.Panic != "":
		run.Ending, outcome.Error = record.Crashed, outcome.Panic
	case outcome.Hung:
		run.Ending, outcome.Error = record.Hung, "it did not return when its time was up"
	case ctx.Err() != nil:
		run.Ending = record.TimedOut
	}
	outcome.NS.Total = cmp.Or(outcome.NS.Total, int64(wire.Now()*1e6))
	// The address of the tap means nothing to a reader, and would let one use the key while the run lasts.
	outcome.Error = strings.ReplaceAll(outcome.Error, job.BaseURL, "{base_url}")
	run.ToolCalls = log.close()
	SetWire(run, wire.Close())
	setClaims(run, outcome)
	for _, exchange := range run.Wire {
		if failure := exchange.Said.Failure; failure != nil && failure.Kind == record.OverLimit {
			run.Ending, run.Error, run.ErrorClass = record.Refused, failure.Message+", which is relay's limit", ""
		}
	}
}

// SetWire gives a run its exchanges, and the figures that follow from them.
func SetWire(run *record.Run, wire []record.Exchange) {
	run.Wire, run.ModelCalls = append([]record.Exchange{}, wire...), len(wire)
	for _, exchange := range wire {
		if usage := exchange.Said.Usage; usage != nil {
			run.Usage = cmp.Or(run.Usage, &spec.Usage{})
			run.Usage.Input += usage.Input
			run.Usage.Output += usage.Output
		}
	}
}

func setClaims(run *record.Run, outcome driver.Outcome) {
	run.Answer, run.Stop, run.ReportedUsage, run.Native = outcome.Answer, outcome.Stop, outcome.Usage, outcome.Native
	run.Error, run.ErrorClass, run.Outside = outcome.Error, outcome.ErrorClass, outcome.Outside
	run.Trace = append([]spec.Step{}, outcome.Trace...)
	ms := func(ns int64) float64 { return float64(max(ns, 0)/1000) / 1000 }
	ns := outcome.NS
	run.MS = record.Times{Total: ms(ns.Total), Model: ms(ns.Model), Tools: ms(ns.Tools), Loop: ms(ns.Total - ns.Model - ns.Tools)}
}

func (l *Lab) count(path driver.Path, stream bool) record.Lines {
	type key struct {
		path   driver.Path
		stream bool
	}
	if counted, ok := l.counts.Load(key{path, stream}); ok {
		return counted.(record.Lines)
	}
	tally, _, _ := lines.Count(path.Sources(), stream) // sources in another language count no lines
	l.counts.Store(key{path, stream}, record.Lines(tally))
	return record.Lines(tally)
}
