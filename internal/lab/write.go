package lab

import (
	"slices"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

func (w *Watch) add(e eventlog.Event) {
	e.Of = w.Number
	w.Log.Events = append(w.Log.Events, e)
}

// writeSteps appends the first user's new requests and runs to the log.
func (w *Watch) writeSteps() {
	w.writeOf(false)
	if w.written = len(w.All); w.CancelledMS > 0 {
		w.add(eventlog.Event{CancelMS: w.CancelledMS})
	}
}

// writeOf appends one user's requests and runs, in their order.
func (w *Watch) writeOf(otherUser bool) {
	runs := slice.Keep(w.Runs, func(r eventlog.ToolRun) bool { return w.isOtherUsers(r) == otherUser })
	// numbers holds what the log calls each of the tap's requests. For one that it does not number here,
	// it holds the number of the one before.
	numbers := []int{w.before}
	for i := range len(w.All) + 1 {
		for ; len(runs) > 0 && runs[0].Turn <= i && i >= w.written; runs = runs[1:] {
			runs[0].Turn = numbers[i]
			w.add(eventlog.Event{Tool: &runs[0]})
		}
		if i == len(w.All) {
			break
		}
		e := w.All[i]
		isOwn := (e.Thread == script.OtherUser) == otherUser
		if numbers = append(numbers, numbers[i]); isOwn && e.Step != wire.Aside {
			numbers[i+1]++
		}
		if e.Agent = agentOf(e); e.Parent > 0 {
			e.Parent = numbers[e.Parent]
		}
		if isOwn && i >= w.written {
			w.add(eventlog.Event{Request: &e})
		}
	}
}

func agentOf(e wire.Exchange) string {
	if e.Thread == script.OtherUser {
		return ""
	}
	return e.Thread
}

// isOtherUsers reports whether the model asked the other user's agent for a run. A run does not show whose it is.
func (w *Watch) isOtherUsers(r eventlog.ToolRun) bool {
	return slices.ContainsFunc(w.All, func(e wire.Exchange) bool {
		if e.Thread != script.OtherUser {
			return false
		}
		ran := wire.Calls([]spec.Call{{Name: r.Name, Arguments: string(r.Arguments)}})
		return wire.Match(ran, wire.Calls(e.Said.Calls))[0].SameArguments
	})
}

func (w *Watch) writePause(end eventlog.Return) {
	w.add(eventlog.Event{Pause: &end})
	if w.Restart {
		w.add(eventlog.Event{Restart: true})
	}
	for i := range w.Decisions {
		w.add(eventlog.Event{Decision: &w.Decisions[i]})
	}
}

// writeEnd appends the return, and then all of any other user's prompt.
func (w *Watch) writeEnd(end eventlog.Return) {
	w.add(eventlog.Event{Return: &end})
	s := w.Prompt.Script
	for i, agent := range w.Log.Terms.Agents {
		if agent.Tool == "" && len(w.Exchanges) > 0 {
			w.Log.Terms.Agents[i].Tool = s.ToolFor(agent.Name, w.Exchanges[0].Asked.Tools).Name
		}
	}
	if s.Beside == nil {
		return
	}
	w.Number, w.before, w.written, w.BesideEnd.EndMS = w.Number+1, len(w.Log.Exchanges()), 0, end.EndMS
	w.add(eventlog.Event{Prompt: &eventlog.Prompt{Text: s.Beside.Prompt, StartMS: w.Prompt.StartMS, Beside: true}})
	w.writeOf(true)
	w.add(eventlog.Event{Return: &w.BesideEnd})
}
