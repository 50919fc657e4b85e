package lab

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/host"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/provider/tap"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

const (
	// stallLinger lets a path take in what came before a stall. Then its time is up,
	// since nothing more will come however long it waits.
	stallLinger = 100 * time.Millisecond
	// cancelLinger lets a loop that runs its tools side by side start them all before the cancel.
	cancelLinger = 250 * time.Millisecond
)

// An observer watches the prompts of one trial. Each has a tap of its own, behind one address.
type observer struct {
	instance driver.Instance
	trial    Trial
	tap      atomic.Pointer[tap.Tap]
	store    wire.Store
	traffic  atomic.Int64
	// requests counts those of the earlier prompts.
	requests int
}

func (o *observer) ServeHTTP(w http.ResponseWriter, r *http.Request) { o.tap.Load().ServeHTTP(w, r) }

// observe runs one prompt, and fills in all that relay saw and the path claims.
func (o *observer) observe(parent context.Context, baseURL string, round *script.Script, r *Result) host.Outcome {
	trial := o.trial
	ctx, end := context.WithCancelCause(parent)
	defer end(nil)
	timeUp := func() { end(context.DeadlineExceeded) }
	if trial.Settings.TimeoutMS > 0 {
		timer := time.AfterFunc(time.Duration(trial.Settings.TimeoutMS)*time.Millisecond, timeUp)
		// A loop that backs off for long would only do so again.
		defer func() { r.Suspect = !timer.Stop() && !round.Retries || r.Suspect }()
	}
	var listener *tap.Tap
	var cancelledMS atomic.Value
	cancelSoon := sync.OnceFunc(func() {
		time.AfterFunc(cancelLinger, func() { cancelledMS.Store(listener.Now()); end(context.Canceled) })
	})
	log := &toolLog{notify: o.notifier(r), ended: make(chan struct{})}
	if trial.Provider == nil {
		var session *stub.Session
		cancelsIn := func(tools bool) bool {
			return round.Cancel == script.Cancel{Reply: session.Due(), InTools: tools} && session.Due() > 0
		}
		session = stub.NewSession(round, func() {
			if cancelsIn(false) {
				cancelSoon()
			} else {
				time.AfterFunc(stallLinger, timeUp)
			}
		})
		log.holds = firstOnly(func() bool { return cancelsIn(true) }, cancelSoon)
		trial.Provider, r.Estimated = session, true
		defer func() { r.Unreached = unreached(trial, round, session, r.CancelledMS > 0) }()
	}
	listener = tap.New(trial.Provider,
		tap.Options{Store: &o.store, Traffic: &o.traffic, Notify: func(turn int, exchange wire.Exchange) {
			log.notify(record.Event{Turn: turn, Exchange: &exchange.Exchange})
			if turn >= trial.mostRequests() || exchange.Failed(record.OverLimit) {
				timeUp()
			}
		}})
	log.tap = listener
	o.tap.Store(listener)
	job := trial.Job(baseURL)
	job.Prompt, job.Tools = r.Prompt, log.watch(job.Tools)

	outcome := o.instance.Run(ctx, host.Job{Job: job})

	r.CancelledMS, _ = cancelledMS.Load().(float64)
	r.Took = listener.Now()
	setEnding(r, &outcome, parent.Err() != nil, ctx.Err() != nil)
	outcome.NS.Total = cmp.Or(outcome.NS.Total, int64(r.Took*1e6))
	// The address of the tap means nothing to a reader, and would let one use the key while the run lasts.
	outcome.Error = strings.ReplaceAll(outcome.Error, baseURL, "{base_url}")
	r.ToolCalls, r.RefusedCalls = log.close(), int(log.refused.Load())
	r.SetExchanges(withinLimit(listener.Close()))
	o.requests += len(r.Exchanges)
	setClaims(&r.Run, outcome)
	// A busy machine may hold up a tool that was started in time.
	startedLate := r.CancelledMS > 0 && slices.ContainsFunc(r.ToolCalls, func(ran record.ToolCall) bool {
		return ran.StartMS > r.CancelledMS
	})
	r.Suspect = outcome.Hung || outcome.Killed || startedLate
	for _, exchange := range r.Exchanges {
		if exchange.Failed(record.OverLimit) {
			r.Ending = record.Refused
			r.Error = exchange.Said.Failure.Message + ", which is relay's limit"
			r.ErrorClass = ""
		}
	}
	return outcome
}

// keptOfRefused is how many bytes of its requests a run keeps that relay has stopped.
// It is not judged, so more would only fill every report.
const keptOfRefused = 1 << 20

// withinLimit returns a run's exchanges, without the later requests if the run went past a limit.
func withinLimit(exchanges []wire.Exchange) []wire.Exchange {
	if !slices.ContainsFunc(exchanges, func(e wire.Exchange) bool { return e.Failed(record.OverLimit) }) {
		return exchanges
	}
	kept := 0
	for i, e := range exchanges {
		if kept += len(e.Request); kept > keptOfRefused && i > 0 {
			exchanges[i].Request, exchanges[i].Asked = "", &wire.Request{API: e.Asked.API, Stream: e.Asked.Stream}
		}
	}
	return exchanges
}

// firstOnly returns a function that is true the first time that due is, and then calls act.
func firstOnly(due func() bool, act func()) func() bool {
	var done atomic.Bool
	return func() bool {
		if !due() || done.Swap(true) {
			return false
		}
		act()
		return true
	}
}

func unreached(trial Trial, round *script.Script, session *stub.Session, cancelled bool) bool {
	if round.Cancel.Reply > 0 {
		return !cancelled
	}
	return session.Missed(len(trial.Then) > 0)
}

// notifier passes on the events of one prompt, with their turns counted through the conversation.
func (o *observer) notifier(r *Result) func(record.Event) {
	task, path, api, before := r.Task, r.Path, r.API, o.requests
	secrets := sync.OnceValue(o.trial.Secrets)
	return func(event record.Event) {
		if o.trial.Notify == nil {
			return
		}
		event = secret.HideIn(secrets(), event)
		event.Task, event.Path, event.API, event.Turn = task, path, api, before+event.Turn
		if event.Tool != nil {
			event.Tool.Turn = event.Turn
		}
		o.trial.Notify(event)
	}
}

func setEnding(r *Result, outcome *host.Outcome, stoppedByUser, ended bool) {
	switch {
	case stoppedByUser:
		r.Ending = record.Cancelled
	case outcome.Panic != "":
		r.Ending, outcome.Error = record.Crashed, outcome.Panic
	case outcome.Hung:
		r.Ending, outcome.Error = record.Hung, "it did not return when its time was up"
	case r.CancelledMS > 0:
		r.Ending = record.Interrupted
	case ended:
		r.Ending = record.TimedOut
	}
}

func setClaims(run *record.Run, outcome host.Outcome) {
	run.Answer, run.Stop, run.ReportedUsage, run.Native = outcome.Answer, outcome.Stop, outcome.Usage, outcome.Native
	run.Error, run.ErrorClass, run.Outside = outcome.Error, outcome.ErrorClass, outcome.Outside
	run.Trace = append([]spec.Step{}, outcome.Trace...)
	ms := func(ns int64) float64 { return float64(max(ns, 0)/1000) / 1000 }
	ns := outcome.NS
	run.MS = record.Times{
		Total: ms(ns.Total), Model: ms(ns.Model), Tools: ms(ns.Tools), Loop: ms(ns.Total - ns.Model - ns.Tools),
	}
}
