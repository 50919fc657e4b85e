package lab

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/path/phrases"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/provider/tap"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// MostRequests is where relay stops waiting for an agent's own limit. Where the model never stops asking
// for tools, mostTurns takes its place, which lies above the common limits of 50 and 100.
const MostRequests, mostTurns = 64, 128

// A Host gives an agent one prompt, and returns what the caller got. Its context ends when the agent should.
// It fails only if the agent cannot be started.
type Host func(context.Context, *Watch) (eventlog.Return, error)

// A Conversation is what an agent is to be asked. Its log has no events yet.
type Conversation struct {
	eventlog.Log
	Prompts []Prompt
	// Provider answers the requests. If it is nil, the stub plays each prompt's script.
	Provider provider.Provider
	// MostRequests, unless 0, is where relay ends a prompt that does not end itself.
	MostRequests int
	// Notify, if set, gets each step as it happens, from any goroutine.
	Notify func(record.Event)
}

// A Prompt is one of a conversation, with the model's replies to it.
type Prompt struct {
	eventlog.Prompt
	Script *script.Script
}

// NewConversation returns that of a scenario, with the given texts for its prompts.
func NewConversation(s *scenario.Scenario, api wire.API, texts []string) (c Conversation) {
	c.Terms = eventlog.Terms{
		Focus: s.Focus, AboutRetries: s.Script.Retries, Receives: s.Script.Receives(), Refusals: phrases.Refusals,
	}
	for i, round := range s.Script.Rounds() {
		c.Prompts = append(c.Prompts, Prompt{eventlog.Prompt{Text: texts[i], Endless: round.Endless()}, round})
	}
	if why := s.Script.Ambiguity(api); why != "" {
		c.Hide(eventlog.Reading, why, "")
	}
	return c
}

// Converse gives an agent each prompt in turn, and logs all that it sees. The result is not judged yet.
func Converse(ctx context.Context, host Host, c Conversation) (r Result, err error) {
	r.Log = &c.Log
	shared := tap.Options{Began: time.Now(), Store: &wire.Store{}, Traffic: &atomic.Int64{}}
	for i, prompt := range c.Prompts {
		w := &Watch{Prompt: prompt, Log: r.Log, Number: i + 1, before: len(r.Log.Exchanges())}
		end, err := w.ask(ctx, host, c, shared)
		if err != nil {
			return r, err
		}
		r.RefusedCalls += int(w.tools.refused.Load())
		r.PlayAgain, r.Unreached = r.PlayAgain || w.PlayAgain, r.Unreached || w.missedItsSubject(len(c.Prompts) > 1)
		// After a request that the provider refused, the next would only be refused for the same reason.
		refused := len(w.Exchanges) > 0 && w.Exchanges[len(w.Exchanges)-1].Failed(record.Rejected)
		if refused || slices.Contains(finalEndings, end.Ending) {
			break
		}
	}
	return r, nil
}

var finalEndings = []record.Ending{record.Crashed, record.Hung, record.Cancelled, record.Refused}

// A Watch observes one prompt. The host gives the agent its tap as the provider, and its tools.
type Watch struct {
	*tap.Tap
	Prompt Prompt
	Number int
	Log    *eventlog.Log
	// Arrive and IsAside, which a host may set before the agent starts, are as in [tap.Options].
	Arrive  func()
	IsAside func(*wire.Request, wire.Place) bool
	// Patient leaves the agent's time running after a stall, so that a timeout of its own may end that.
	Patient bool
	// Stop ends the agent's time.
	Stop func()
	// PlayAgain is for the host to set, if the machine may have ended the prompt: by a pause, or by a signal.
	PlayAgain bool

	// End fills in these: All the requests, the Exchanges that are not on the side, and the tools' Runs.
	// A run's Turn counts among all.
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
	options.Notify = func(turn int, e wire.Exchange) {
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
	if c.Provider == nil {
		w.session = stub.NewSession(w.Prompt.Script, func() {
			if !cancelsIn(false) && !cancelling.Load() && !w.Patient {
				time.AfterFunc(stallLinger, w.Stop)
			}
		})
		c.Provider = w.session
	}
	w.Tap = tap.New(c.Provider, options)
	w.tools = &toolLog{
		tap: w.Tap, notify: notify, ended: make(chan struct{}), inTurn: map[int]int{},
		holds: func() bool { return cancelsIn(true) },
	}
	w.Prompt.StartMS = w.Now()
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
	w.write(end)
	return end, err
}

// write appends the prompt's events to the log, in their order.
func (w *Watch) write(end eventlog.Return) {
	add := func(e eventlog.Event) { e.Of = w.Number; w.Log.Events = append(w.Log.Events, e) }
	add(eventlog.Event{Prompt: &w.Prompt.Prompt})
	// numbers holds what the log calls each of the tap's requests, or for one on the side, the one before it.
	numbers, runs := []int{w.before}, w.Runs
	for i := range len(w.All) + 1 {
		for ; len(runs) > 0 && runs[0].Turn <= i; runs = runs[1:] {
			runs[0].Turn = numbers[i]
			add(eventlog.Event{Tool: &runs[0]})
		}
		if i == len(w.All) {
			break
		}
		e := w.All[i]
		if numbers = append(numbers, numbers[i]); e.Step != wire.Aside {
			numbers[i+1]++
		}
		if e.Parent > 0 {
			e.Parent = numbers[e.Parent]
		}
		add(eventlog.Event{Request: &e})
	}
	if w.CancelledMS > 0 {
		add(eventlog.Event{CancelMS: w.CancelledMS})
	}
	add(eventlog.Event{Return: &end})
}

// missedItsSubject reports whether the behaviour that the prompt's script is about never met the agent.
// Of several prompts only a fault counts, since the rest shows in the conversation as a whole.
func (w *Watch) missedItsSubject(oneOfSeveral bool) bool {
	if s := w.Prompt.Script; w.session != nil && s.Cancel.Reply == 0 {
		return !w.session.Reached() && (!oneOfSeveral || len(s.Faults) > 0)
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
