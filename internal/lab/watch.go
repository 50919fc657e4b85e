package lab

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/provider/tap"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A Watch observes one prompt. The host gives the agent its tap as the provider, and its tools.
// After a pause the host is called again, with a new tap that goes on from the old one.
type Watch struct {
	*tap.Tap
	Prompt Prompt
	Number int
	Log    *eventlog.Log
	// Decisions, if set, are what the agent is given in place of the prompt.
	Decisions []spec.Decision
	// Restart says that the agent is first to be ended, and to go on from what it has saved.
	Restart bool
	// BesideEnd is for the host to set, if the script has another user: what that one got.
	BesideEnd eventlog.Return
	// Arrive, IsAside and ThreadOf, which a host may set before the agent starts, are as in [tap.Options].
	ThreadOf func(*wire.Request) string
	Arrive   func()
	IsAside  func(*wire.Request, wire.Place) bool
	// Patient leaves the agent's time running after a stall, so that a timeout of its own may end that.
	Patient bool
	// Stop ends the agent's time.
	Stop func()
	// PlayAgain is for the host to set, if the machine may have ended the prompt: by a pause, or by a signal.
	PlayAgain bool

	// End fills in these: All the requests, the Exchanges that are not on the side, and the tools' Runs.
	// A run's Turn counts among all. The requests before a pause are still there after it, and the runs are not.
	All, Exchanges []wire.Exchange
	Runs           []eventlog.ToolRun
	CancelledMS    float64
	// Runaway is true if relay stopped the agent for the number of its requests.
	Runaway bool
	End     func()

	tools   *toolLog
	session *stub.Session
	// before counts the requests of the earlier prompts.
	before int
	// written counts the requests that are in the log already.
	written      int
	refusedCalls int
	// stalled is called when the stub stalls.
	stalled func()
}

// Tools returns tools whose runs are logged.
func (w *Watch) Tools(tools []spec.Tool) []spec.Tool { return w.tools.watch(tools) }

const (
	// stallLinger lets a path take in what came before a stall. Then its time is up,
	// since nothing more will come however long it waits.
	stallLinger = 100 * time.Millisecond
	// cancelLinger lets a loop that runs its tools side by side start them all before the cancel.
	cancelLinger = 250 * time.Millisecond
)

// answer has the agent answer the prompt, with a decision for each of its pauses, and returns how that ended.
func (w *Watch) answer(ctx context.Context, host Host, c Conversation, options tap.Options) (eventlog.Return, error) {
	if c.Provider == nil {
		w.session = stub.NewSession(w.Prompt.Script, func() { w.stalled() })
		c.Provider = w.session
	}
	if w.Restart {
		w.Log.Events = append(w.Log.Events, eventlog.Event{Of: w.Number - 1, Restart: true})
	}
	w.Prompt.StartMS = float64(time.Since(options.Began).Microseconds()) / 1000
	w.add(eventlog.Event{Prompt: &w.Prompt.Prompt})
	user := newUser(w.Prompt.Script, c)
	for {
		options.Earlier = w.All
		end, err := w.ask(ctx, host, c, options)
		w.writeSteps()
		if w.Decisions = user.decide(end); err != nil || w.Decisions == nil {
			w.writeEnd(end)
			return end, err
		}
		w.Restart = w.Prompt.Script.Restart
		w.writePause(end)
	}
}

// ask calls the host once.
func (w *Watch) ask(parent context.Context, host Host, c Conversation, options tap.Options) (eventlog.Return, error) {
	ctx, stop := context.WithCancelCause(parent)
	defer stop(nil)
	w.Stop = func() { stop(context.DeadlineExceeded) }
	most := cmp.Or(c.MostRequests, MostRequests)
	if c.MostRequests == 0 && w.Prompt.Endless {
		most = mostTurns
	}
	notify := func(event record.Event) {
		if event.Turn += w.before; event.Tool != nil {
			event.Tool.Turn = event.Turn
		}
		if c.Notify != nil {
			c.Notify(event)
		}
	}
	options.Arrive = func() {
		if w.Arrive != nil {
			w.Arrive()
		}
	}
	options.IsAside = func(r *wire.Request, at wire.Place) bool { return w.IsAside != nil && w.IsAside(r, at) }
	options.Branches = w.Prompt.Script.Agents != nil
	options.ThreadOf = func(r *wire.Request) string {
		if w.ThreadOf != nil {
			return w.ThreadOf(r)
		}
		return w.Prompt.Script.ThreadOf(r)
	}
	options.Notify = func(turn int, e wire.Exchange) {
		e.Agent = agentOf(e)
		notify(record.Event{Turn: turn, Exchange: &e.Exchange})
		if turn >= most || e.Failed(record.OverLimit) || e.Failed(record.OwnBug) {
			w.Stop()
		}
	}
	var cancelledMS atomic.Value
	var cancelling atomic.Bool
	cancelsIn := func(tools bool) bool {
		due := w.session != nil && w.session.Due() > 0 &&
			w.Prompt.Script.Cancel == script.Cancel{Reply: w.session.Due(), InTools: tools} && !cancelling.Swap(true)
		if due {
			time.AfterFunc(cancelLinger, func() { cancelledMS.Store(w.Now()); stop(context.Canceled) })
		}
		return due
	}
	w.stalled = func() {
		if !cancelsIn(false) && !cancelling.Load() && !w.Patient {
			time.AfterFunc(stallLinger, w.Stop)
		}
	}
	w.Tap = tap.New(c.Provider, options)
	w.tools = &toolLog{
		tap: w.Tap, notify: notify, ended: make(chan struct{}), inTurn: map[int]int{},
		holds: func() bool { return cancelsIn(true) },
	}
	var endMS float64
	w.End = sync.OnceFunc(func() {
		endMS, w.Runs, w.All = w.Now(), w.tools.close(), withinLimit(w.Close())
		w.Exchanges = slices.DeleteFunc(slices.Clone(w.All), func(e wire.Exchange) bool { return e.Step == wire.Aside })
		w.CancelledMS, _ = cancelledMS.Load().(float64)
		w.Runaway = len(w.All) >= most
	})
	end, err := host(ctx, w)
	w.End()
	end.EndMS, end.Runaway = endMS, w.Runaway && end.Ending == record.TimedOut
	for _, e := range w.All {
		if e.Failed(record.OverLimit) {
			end.Ending, end.ErrorClass = record.Refused, ""
			end.Error = e.Said.Failure.Message + ", which is relay's limit"
		}
	}
	w.refusedCalls += int(w.tools.refused.Load())
	return end, err
}

// missedItsSubject reports whether the behaviour that the prompt's script is about never met the agent.
// Of several prompts only a fault counts, since the rest shows in the conversation as a whole.
func (w *Watch) missedItsSubject(oneOfSeveral bool) bool {
	if s := w.Prompt.Script; w.session != nil && s.Cancel.Reply == 0 {
		return !w.session.Reached() && (!oneOfSeveral || len(s.AllFaults()) > 0)
	}
	return w.session != nil && w.CancelledMS == 0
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
