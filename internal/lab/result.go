package lab

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A Result is a run, with the log that it was made from.
type Result struct {
	record.Run
	Log       *eventlog.Log
	Exchanges []wire.Exchange
	// Skip says why its verdict is a skip.
	Skip judge.Violation
	// Unreached is true if the behaviour that the scenario is about never met the agent.
	Unreached bool
	// PlayAgain is as in [Watch].
	PlayAgain bool

	// Of the latest return that has been added: whether it was a pause, its time, and the usage reported before it.
	paused      bool
	returnedMS  float64
	usageBefore *spec.Usage
}

// NeverReached is the reason for skipping a run that is Unreached.
const NeverReached = "the scenario's behaviour never reached the agent"

// Skipped is the result of a scenario that is not played. Remedy names what would have it played, if anything would.
func Skipped(reason, remedy string) Result {
	return Result{Skip: judge.Violation{Remedy: remedy}, Run: record.Run{
		Verdict: record.Skip, Reason: reason, Trace: []spec.Step{}, ToolCalls: []record.ToolCall{},
		Wire: []record.Exchange{}, Findings: []record.Finding{},
	}}
}

// Unspoken is the reason for skipping a path that lacks an API.
func Unspoken(path record.PathInfo, api wire.API) string {
	return fmt.Sprintf("%s does not speak the %s API, only %s",
		path.Name, api.Info().Title, strings.Join(path.APIs, " and "))
}

// Lacking is the reason for skipping a path that lacks a feature which a scenario needs, or "".
func Lacking(path record.PathInfo, s *scenario.Scenario) string {
	for _, feature := range s.Needs {
		if path.Features[feature] == "" {
			return fmt.Sprintf("%s has no %s: %s", path.Name, feature, cmp.Or(path.Lacks[feature], "it names none"))
		}
	}
	return ""
}

// Judge has the log judged, and fills in the run from it. The last prompt gives the answer and the ending.
func (r *Result) Judge() {
	if r.Unreached {
		r.Log.Hide(eventlog.Subject, NeverReached, "")
	}
	ruling := judge.Judge(r.Log)
	r.Verdict, r.Findings, r.Reason, r.Skip = ruling.Verdict, ruling.Findings, ruling.Skip.Detail, ruling.Skip
	r.Flagged, r.Exchanges = ruling.Flagged, r.Log.Exchanges()
	r.Wire, r.ToolCalls, r.Trace = []record.Exchange{}, []record.ToolCall{}, []spec.Step{}
	for _, e := range r.Log.Events {
		switch {
		case e.Prompt != nil:
			r.Rounds = append(r.Rounds, record.Round{Prompt: e.Prompt.Text, Beside: e.Prompt.Beside})
		case e.Request != nil && e.Request.Step != wire.Aside:
			r.Wire, r.Usage = append(r.Wire, e.Request.Exchange), sum(r.Usage, e.Request.Said.Usage)
			r.Rounds[e.Of-1].ModelCalls++
		case e.Tool != nil && len(r.ToolCalls) < len(ruling.Calls):
			r.ToolCalls = append(r.ToolCalls, e.Tool.ToolCall)
			r.ToolCalls[len(r.ToolCalls)-1].Call = ruling.Calls[len(r.ToolCalls)-1]
		case e.Pause != nil, e.Return != nil:
			r.addReturn(&r.Rounds[e.Of-1], cmp.Or(e.Pause, e.Return))
		case e.Decision != nil:
			r.addDecision(*e.Decision)
		case e.Restart:
			r.addRestart()
		}
		r.CancelledMS = cmp.Or(e.CancelMS, r.CancelledMS)
	}
	if r.Prompt, r.ModelCalls = r.Rounds[0].Prompt, len(r.Wire); len(r.Rounds) == 1 {
		r.Rounds = nil
	}
}

func (r *Result) addReturn(round *record.Round, end *eventlog.Return) {
	round.Answer, round.Stop, round.Ending = end.Answer, end.Stop, end.Ending
	round.Error, round.ErrorClass = end.Error, end.ErrorClass
	r.Answer, r.Stop, r.Ending, r.Error, r.ErrorClass = end.Answer, end.Stop, end.Ending, end.Error, end.ErrorClass
	r.Trace, r.Outside = append(r.Trace, end.Trace...), append(r.Outside, end.Outside...)
	if end.Shown != nil {
		r.Shown = new(*cmp.Or(r.Shown, new("")) + strings.Join(end.Shown, ""))
	}
	if r.Log.Terms.RunningUsage && r.paused {
		r.ReportedUsage = r.usageBefore
	}
	if r.paused, r.returnedMS, r.usageBefore = end.Waiting != nil, end.EndMS, r.ReportedUsage; r.paused {
		pause := record.Pause{Turn: len(r.Wire), Runs: len(r.ToolCalls), MS: end.EndMS}
		for _, call := range end.Waiting {
			pause.Waiting = append(pause.Waiting, record.Waiting{Call: call})
		}
		r.Pauses = append(r.Pauses, pause)
	}
	if r.ReportedUsage = sum(r.ReportedUsage, end.Usage); end.Output != nil {
		before := cmp.Or(r.Output, &record.Output{})
		r.Output = &record.Output{
			Stdout: before.Stdout + end.Output.Stdout, Stderr: before.Stderr + end.Output.Stderr, Exit: end.Output.Exit,
		}
	}
}

func (r *Result) addDecision(decision spec.Decision) {
	waiting := r.Pauses[len(r.Pauses)-1].Waiting
	at := slices.Index(waiting, record.Waiting{Call: decision.Call})
	if waiting[at].Decision = script.Reject; decision.Approved {
		waiting[at].Decision = script.Approve
	}
}

func (r *Result) addRestart() {
	if !r.paused {
		r.Pauses = append(r.Pauses, record.Pause{Turn: len(r.Wire), Runs: len(r.ToolCalls), MS: r.returnedMS})
	}
	r.Pauses[len(r.Pauses)-1].Restarted = true
}

func sum(a, b *spec.Usage) *spec.Usage {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	return &spec.Usage{Input: a.Input + b.Input, Output: a.Output + b.Output}
}

// recovered reports whether a reply failed, and a later attempt at it did not.
func (r *Result) recovered() bool {
	return slices.ContainsFunc(r.Exchanges, func(e wire.Exchange) bool {
		return e.Step == wire.Retry && e.Said.Failure == nil && r.Exchanges[e.Parent-1].Said.Failure != nil
	})
}
