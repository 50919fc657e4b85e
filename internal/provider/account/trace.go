package account

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

const uncheckedInTrace = "a trace shows messages as the tracer got them, not as they were sent; nor does it show " +
	"reasoning and its signatures, what a tool got or gave where no span says so, or the final answer"

// A trace is the spans with one trace id, in the order of their start.
type trace struct {
	spans []*span
	byID  map[string]*span
}

// tellSpans makes an exchange of each call of a model. It empties the list.
// Remedy says how to get a file that has their messages.
func (a *Account) tellSpans(spans []*span, remedy string) error {
	calls, blank := 0, 0
	callers := map[string]int{}
	a.Exchanges = make([]Exchange, 0, len(slice.Keep(spans, (*span).hasMessages)))
	traces := tracesOf(spans)
	clear(spans)
	for i, t := range traces {
		traces[i] = nil // spans take more room than exchanges
		t.markCuts()
		all := slice.Keep(t.spans, func(s *span) bool { return s.kind == generation })
		shown := t.distinct(slice.Keep(all, (*span).hasMessages))
		if calls += len(all); len(shown) == 0 {
			blank += len(all)
		}
		first := len(a.Exchanges)
		for _, s := range shown {
			a.Exchanges = append(a.Exchanges, a.exchangeOf(s, callers))
			for _, call := range a.Exchanges[len(a.Exchanges)-1].Said.Calls {
				callers[call.ID] = len(a.Exchanges)
			}
		}
		t.addRuns(shown, a.Exchanges[first:])
	}
	if calls > 0 && len(a.Exchanges) == 0 {
		return fmt.Errorf("it tells of %s of a model, but holds no messages: %s", safe.Count(calls, "call"), remedy)
	} else if blank > 0 {
		a.notef("calls of a model in traces that hold no messages are left out: %d", blank)
	}
	return nil
}

// tracesOf keeps each trace together, in the order of their starts. A span that was exported twice counts once.
func tracesOf(spans []*span) (traces []*trace) {
	slices.SortStableFunc(spans, func(a, b *span) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end))
	})
	byID := map[string]*trace{}
	for _, s := range spans {
		t := byID[s.trace]
		if t == nil {
			t = &trace{byID: map[string]*span{}}
			byID[s.trace], traces = t, append(traces, t)
		}
		if earlier := t.byID[s.id]; earlier == nil || s.id == "" {
			t.spans, t.byID[s.id] = append(t.spans, s), s
		} else if s.hasMessages() || s.arguments != nil || s.result != "" {
			*earlier = *s // Langfuse lists each observation without its content too
		}
	}
	for _, t := range traces {
		delete(t.byID, "")
	}
	return traces
}

// ancestors returns the spans above one, the nearest first. It stops where parents go in a circle.
func (t *trace) ancestors(s *span) (above []*span) {
	const deepest = 64
	for s = t.byID[s.parent]; s != nil && len(above) < deepest; s = t.byID[s.parent] {
		above = append(above, s)
	}
	return above
}

// markCuts finds the spans with a text that a limit of length has cut. No other text is longer than such a one.
func (t *trace) markCuts() {
	widest := 0
	for _, s := range t.spans {
		widest = max(widest, s.widest)
	}
	for _, s := range t.spans {
		if s.longest < widest || widest == 0 {
			continue
		}
		s.lacks(anyFinding, "may be cut in the trace, where no text is longer than its %d characters", widest)
		s.arguments, s.result = nil, ""
	}
}

// distinct returns one generation for each call. A framework's tracer and its SDK's may both tell of it,
// and the inner one is nearer to what was sent.
func (t *trace) distinct(generations []*span) []*span {
	outer, latest := map[*span]bool{}, map[string]*span{}
	for _, s := range generations {
		for _, above := range t.ancestors(s) {
			if above.kind == toolSpan {
				break // the call of a second agent
			}
			outer[above] = outer[above] || above != s
		}
		said := fmt.Sprint(s.output.Items)
		if twin := latest[said]; twin != nil && twin.tracer != s.tracer && twin.overlaps(s) {
			outer[twin] = true
		}
		latest[said] = s
	}
	return slice.Drop(generations, func(s *span) bool { return outer[s] })
}

// exchangeOf tells of a generation. Callers holds, by the id of a call, the number of the exchange that made it.
func (a *Account) exchangeOf(s *span, callers map[string]int) Exchange {
	e := Exchange{Run: s.trace, Model: s.model, Tools: s.input.Tools, Seen: s.Seen}
	e.Where = s.noun + " " + safe.Clip(s.id, 64)
	switch {
	case s.failure != "":
		e.fail(s.failure)
	case s.hasOutput:
		e.say(s.output.Items, slice.First(s.output.Finishes))
	default:
		e.Error = "the trace holds no reply"
		e.lacks(nil, "has no reply in the trace")
	}
	items := s.input.Items
	if !slices.ContainsFunc(items, isCall) && slices.ContainsFunc(items, isResult) {
		items = a.withKeptHistory(&e, s, callers)
	}
	e.History = e.withIDs(slices.Clip(items))
	e.excuseInterruptions()
	if !slices.ContainsFunc(items, func(item wire.Item) bool { return item.Kind == wire.User }) &&
		slices.ContainsFunc(items, isResult) {
		e.lacks([]record.Code{record.LostPrompt, record.LostText, record.UnstablePrefix},
			"has nothing of the user's in the trace, which does not show whether the provider had the rest")
	}
	if s.input.Media {
		e.mayLack("has a result that is more than text, which tracers spell in their own ways", record.WrongResult)
	}
	switch {
	case e.refusedForItsCalls():
	case s.flattened:
		e.mayLack("is spread over attributes, from which some tracers drop calls and results", aboutPairs...)
	case !slices.ContainsFunc(items, isCall):
		e.mayLack("has no calls at all in the trace, and some tracers leave them out", aboutPairs...)
	}
	return e
}

// withKeptHistory returns the items of a request that has results and no calls. The provider may keep the history,
// or the tracer may log only what is new. Either way, it goes on from the reply that made those calls.
func (a *Account) withKeptHistory(e *Exchange, s *span, callers map[string]int) []wire.Item {
	items := s.input.Items
	at := slices.IndexFunc(items, isResult)
	number := callers[items[at].Call.ID]
	if number == 0 || items[at].Call.ID == "" || e.refusedForItsCalls() && !s.input.Chained ||
		slices.ContainsFunc(items[:at], func(item wire.Item) bool { return item.Kind != wire.System }) {
		return items
	}
	if !s.input.Chained {
		e.lacks(nil, "has only results in the trace, which does not show whether the provider had the rest")
	}
	// Only the prompts and the last reply are held against it, and all of each history would take too much room.
	caller, history := a.Exchanges[number-1], slices.Clone(items[:at])
	history = append(history, slice.Keep(caller.History, func(item wire.Item) bool {
		return item.Kind == wire.User || item.Kind == wire.System && at == 0
	})...)
	history = append(history, wire.Item{Kind: wire.Text, Text: caller.Said.Text})
	for _, call := range caller.Said.Calls {
		history = append(history, wire.Item{Kind: wire.Call, Call: call})
	}
	e.mayLack("", record.UnstablePrefix)
	return append(history, items[at:]...)
}
