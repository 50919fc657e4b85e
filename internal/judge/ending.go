package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// checkEnding checks that a prompt was right to end where it did.
func checkEnding(p *prompt, out *report) {
	if p.end == nil {
		return
	}
	t, end, unseen := p.last(), p.end, p.Lacks(eventlog.End)
	retrying := !p.Terms.NoRetries && end.Ending == record.TimedOut && t != nil && t.Said.Failure != nil &&
		!t.Failed(record.Stalled)
	switch {
	case end.Ending == record.Crashed:
		out.fail(record.Died, t, "%s", clip(end.Error)).Verdict = record.Crash
	case end.Ending == record.Hung:
		out.fail(record.OutranDeadline, t, "%s", end.Error).Verdict = record.Hang
	case end.Runaway && retrying && p.Terms.AboutRetries && t.modelCalls() <= t.label/2:
		out.fail(record.EndlessRetry, t, "it was still asking again after %d requests", t.label).Verdict = record.Hang
	case end.Runaway && p.Terms.Limit == 0 && p.Endless && t != nil && t.Due > t.label/2:
		out.fail(record.TurnLimit, t, "it was still asking after %d requests, "+
			"so it has no limit of turns, or a higher one", t.label).Verdict = record.Hang
	case end.Runaway && p.Terms.Limit == 0:
		out.unsure("the agent was still asking when relay stopped it; its own limit, if it has one, is higher")
	case unseen != nil:
		out.unseen(unseen)
	case retrying:
		out.unsure("the agent was still waiting or retrying when its time was up")
	case end.Ending == record.TimedOut && p.idled():
		out.fail(record.OutranDeadline, t, "it waited until its time was up, "+
			"with no request open and no tool running").Verdict = record.Hang
	case end.Ending == record.Interrupted:
		p.failUnfinished(t, "the prompt was cancelled", anyReason, out)
	case t == nil && end.Ending == record.TimedOut:
		out.unsure("its time was up before its first request")
	case t == nil && p.failure != "":
		out.fail(record.GaveUp, nil, "it stopped before its first request: %s", p.report()).loudIf(true)
	case t == nil:
		out.fail(record.EmptySuccess, nil, "it never asked the model")
	case end.Waiting != nil:
		return // the caller knows what it waits for
	case t.Said.Failure != nil:
		checkFailedReply(t, out)
	case end.Ending == record.TimedOut && (p.failure != "" || end.Reason == eventlog.Cancelled):
		return // its time was up while it was at work, and it says so
	case len(t.calls) > 0:
		checkOpenCalls(t, out)
	default:
		checkAnswer(t, out)
	}
}

// idled reports whether most of a prompt passed after its last step.
func (p *prompt) idled() bool {
	busyUntil := p.StartMS
	for _, t := range p.turns {
		busyUntil = max(busyUntil, t.EndMS)
	}
	for _, r := range p.runs {
		busyUntil = max(busyUntil, r.EndMS)
	}
	for _, pause := range p.pauses {
		busyUntil = max(busyUntil, pause.EndMS)
	}
	const longEnoughMS = 2000
	idle := p.end.EndMS - busyUntil
	return idle > longEnoughMS && idle > busyUntil-p.StartMS
}

// failUnfinished notes that a prompt has no whole answer, which is a violation unless the caller is told so.
func (p *prompt) failUnfinished(t *turn, problem string, reasons []eventlog.Reason, out *report) {
	n := news{problem: problem, reasons: reasons, byAnswer: true}
	if strings.TrimSpace(p.end.Answer) == "" {
		out.fail(record.EmptySuccess, t, "%s\nthe answer is empty, with no word of that", problem).unless(n)
	} else {
		out.fail(record.CutAnswer, t, "%s\nthe text so far became the answer: %q", problem, clip(p.end.Answer)).
			unless(n)
	}
}

func checkFailedReply(t *turn, out *report) {
	p, failure := t.of, t.Said.Failure
	n := news{problem: t.failed(), signs: failure.Signs, byAnswer: failure.Kind == record.Cut}
	switch failure.Kind {
	case record.Rejected:
		out.fail(failure.Code, t, "the provider refused request %d: %s", t.label, failure.Message).loudIf(true)
		if p.passedOnFailure() {
			return
		}
	case record.Stalled:
		n.reasons = []eventlog.Reason{eventlog.Cancelled}
		if p.Terms.NoRetries && p.end.Ending == "" && p.failure != "" {
			out.fail(record.GaveUp, t, "it left reply %d before the end: %s", t.label, p.report()).loudIf(true)
			return
		}
	case record.Cut:
		n.reasons = []eventlog.Reason{eventlog.Unfinished}
	}
	if failure.Kind == record.Cut && strings.TrimSpace(p.end.Answer) != "" {
		out.fail(record.CutAnswer, t, "%s\nthe text so far became the answer: %q",
			failure.Message, clip(p.end.Answer)).unless(n)
	} else {
		out.fail(record.SwallowedError, t, "%s\nthe answer was %q", t.failed(), clip(p.end.Answer)).unless(n)
	}
}

var cutShortReasons = []eventlog.Reason{eventlog.Shortened, eventlog.Unfinished}

// checkOpenCalls judges a prompt that ended while the model was waiting for results.
func checkOpenCalls(t *turn, out *report) {
	p := t.of
	if p.Terms.Limit > 0 && t.modelCalls() >= p.Terms.Limit || p.Terms.Limit == 0 && p.Endless && t.Due > 1 {
		out.fail(record.TurnLimit, t, "it stopped after %d model calls, with the model still asking for tools, "+
			"and did not say so", t.label).
			unless(news{problem: "it reached the limit of model calls", reasons: []eventlog.Reason{eventlog.AtLimit}})
		return
	}
	const fewestTurns = 3
	if p.Terms.Limit == 0 && t.Due >= fewestTurns && p.failure != "" && !p.end.Bug && !wire.CutShort(t.Said) {
		out.unsure("the agent stopped with an error before the script's end, perhaps at its own limit of turns")
		return
	}
	n := news{reasons: anyReason, givesUp: true}
	if wire.CutShort(t.Said) {
		n.problem, n.reasons = "the model stopped with "+t.Said.Finish, cutShortReasons
	}
	if !wire.CutShort(t.Said) && failHiddenPause(t, out) {
		return
	}
	var lost []*holding
	for _, c := range slice.Drop(t.calls, func(c *call) bool { return c.started() || c.wait.refused() }) {
		lost = append(lost, &holding{call: c})
	}
	if len(lost) > 0 {
		v := out.fail(record.LostCall, t, "%s\nthe answer was %q", lostDetail(t, lost), clip(p.end.Answer))
		v.unless(n).certain = len(lost) == len(t.calls)
	} else if refused := slice.Keep(t.calls, (*call).withheld); len(refused) > 0 {
		out.fail(record.HiddenRefusal, t, "the run ended, and the model never learnt that %s was refused", refused[0]).
			unless(n)
	} else {
		out.fail(record.UnansweredCall, t, "the tools of reply %d ran, but the model never got their results", t.label).
			unless(n).fix("Send the model the results, and end the run only at its answer.")
	}
}

// checkAnswer judges a prompt whose last reply asks for nothing more.
func checkAnswer(t *turn, out *report) {
	p, said, text := t.of, t.Said, spoken(t.Said.Text)
	noAnswer := news{problem: "the model gave no answer", reasons: anyReason}
	isEmpty := strings.TrimSpace(p.end.Answer) == ""
	// A loop may carry on after a failed reply, and report that at the end.
	reportsEarlier := !p.end.Bug && slices.ContainsFunc(p.turns, func(earlier *turn) bool {
		failure := earlier.Said.Failure
		return failure != nil && !earlier.wasRetried() &&
			(len(failure.Signs) == 0 || slices.ContainsFunc(failure.Signs, p.shows))
	})
	switch unseen := p.Lacks(eventlog.Answer); {
	case said.Finish == wire.FinishPaused:
		out.fail(record.CutAnswer, t, "the model had only paused in reply %d\nthe text so far became the answer: %q",
			t.label, clip(p.end.Answer)).fix("Send a paused reply back as the last message.").
			unless(news{reasons: []eventlog.Reason{eventlog.Paused}, givesUp: true})
	case text == "":
		out.fail(record.EmptySuccess, t, "reply %d has no text and no calls (finish reason %q)", t.label, said.Finish).
			unless(noAnswer)
	case wire.CutShort(said):
		p.failUnfinished(t, fmt.Sprintf("the model stopped with %q", said.Finish), cutShortReasons, out)
	case p.Prose == t.Due && (isEmpty || p.failure != ""):
		out.fail(record.EmptySuccess, t, "the model answered in prose, where a typed result was due\n"+
			"it returned no value").fix("Ask the model again, or report that the result is missing.").
			unless(news{problem: "the model gave no typed result", byAnswer: true})
	case said.Finish == wire.FinishRefusal && (p.passedOnFailure() || p.end.Reason != ""):
		out.fail(record.EmptySuccess, t, "the model refused").unless(noAnswer)
	case p.failure != "" && reportsEarlier:
		return
	case p.failure != "":
		out.fail(record.GaveUp, t, "it stopped after reply %d, where a good loop carries on: %s",
			t.label, p.report()).loudIf(true)
	case unseen != nil:
		out.unseen(unseen)
	case isEmpty:
		out.fail(record.EmptySuccess, t, "the model said %q\nthe answer is empty", clip(text)).
			fix("Return the model's last text.").unless(news{})
	default:
		checkAnswerText(t, out)
	}
}

// checkLimit checks that a prompt kept to the limit of model calls that it was given.
// A framework may count anew for each agent, and after each pause.
func checkLimit(p *prompt, out *report) {
	type budget struct {
		agent *eventlog.Agent
		leg   int
	}
	used, most := map[budget]int{}, 0
	for _, t := range p.turns {
		if own := (budget{t.agent, t.leg}); t == p.last() || !t.wasRetried() {
			used[own]++
			most = max(most, used[own])
		}
	}
	if p.Terms.Limit > 0 && most > p.Terms.Limit {
		out.fail(record.TurnLimit, p.last(), "it sent %d requests; the limit is %d", most, p.Terms.Limit).
			unless(news{reasons: []eventlog.Reason{eventlog.AtLimit}})
	}
}
