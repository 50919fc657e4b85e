package align

import (
	"cmp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A fate is what became of one call of the model's.
type fate struct {
	spec.Call
	// turn is the number of its reply, and ran indexes its run, or is -1.
	turn, ran int
	// agent names the second agent that took it up.
	agent string
	// shown is true if a pause listed it, and withheld if no approval followed.
	shown, withheld bool
	// held is true if its reply was still open when the run was left waiting.
	held bool
}

func (f *fate) key() string { return wire.Key(f.Name, f.Arguments) }

func (f *fate) isOpen() bool { return f.ran < 0 && f.agent == "" && !f.shown }

// fatesOf returns those of the calls in a range of replies, in the model's order.
func fatesOf(run record.Run, first, last int) (fates []*fate) {
	for turn := first; turn <= last; turn++ {
		before := len(fates)
		for _, call := range run.Wire[turn-1].Said.Calls {
			fates = append(fates, &fate{Call: call, turn: turn, ran: -1})
		}
		for i, ran := range run.ToolCalls {
			if ran.Turn == turn && ran.Call > 0 {
				fates[before+ran.Call-1].ran = i
			} else if ran.Turn == turn && run.Wire[turn-1].Agent != "" {
				pairLateRun(fates[:before], ran, i)
			}
		}
	}
	for _, pause := range run.Pauses {
		if first <= pause.Turn && pause.Turn <= last {
			markWaiting(slice.Keep(fates, func(f *fate) bool { return f.turn <= pause.Turn }), pause)
		}
	}
	markAgents(fates, run, first, last)
	if LeftWaiting(run) != nil && last == len(run.Wire) {
		for _, f := range fates {
			goesOn := func(e record.Exchange) bool { return e.Agent == run.Wire[f.turn-1].Agent }
			f.held = !slices.ContainsFunc(run.Wire[f.turn:], goesOn)
		}
	}
	return fates
}

// latest returns the call of the latest reply that passes the test, and of several the first. It may be nil.
func latest(fates []*fate, test func(*fate) bool) (found *fate) {
	for _, f := range fates {
		if test(f) && (found == nil || f.turn > found.turn) {
			found = f
		}
	}
	return found
}

// pairLateRun finds the call of a tool that ran while a second agent was already at work.
func pairLateRun(earlier []*fate, ran record.ToolCall, index int) {
	key := wire.Key(ran.Name, string(ran.Arguments))
	if f := latest(earlier, func(f *fate) bool { return f.isOpen() && f.key() == key }); f != nil {
		f.ran = index
	}
}

// markWaiting finds the calls that a pause lists. A path may show other arguments than the model's.
func markWaiting(fates []*fate, pause record.Pause) {
	for _, call := range pause.Waiting {
		approved, key := call.Decision == script.Approve, wire.Key(call.Name, call.Arguments)
		isNamed := func(f *fate) bool { return !f.shown && f.Name == call.Name }
		// Of equal calls, the one that ran is the one that was approved.
		if f := cmp.Or(
			latest(fates, func(f *fate) bool { return isNamed(f) && f.key() == key && (f.ran >= 0) == approved }),
			latest(fates, func(f *fate) bool { return isNamed(f) && f.key() == key }), latest(fates, isNamed),
		); f != nil {
			f.shown, f.withheld = true, !approved
		}
	}
}

// markAgents finds the call that set off each second agent. A run does not say which tool stands for an agent,
// so it is an open call in the first agent's latest reply with calls: by preference, one that names the agent.
func markAgents(fates []*fate, run record.Run, first, last int) {
	caller, begun := 0, map[string]bool{}
	for turn := first; turn <= last; turn++ {
		agent := run.Wire[turn-1].Agent
		if agent == "" {
			// In a swarm, the first agent has its last word before the next begins.
			if len(run.Wire[turn-1].Said.Calls) > 0 {
				caller, begun = turn, map[string]bool{}
			}
			continue
		}
		open := slice.Keep(fates, func(f *fate) bool { return f.turn == caller && f.isOpen() })
		naming := slice.Keep(open, func(f *fate) bool { return strings.Contains(f.key(), agent) })
		if f := slice.First(append(naming, open...)); f != nil && !begun[agent] {
			f.agent = agent
		}
		begun[agent] = true
	}
}
