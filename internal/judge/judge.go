// Package judge compares what the model said, what really ran and what the agent claims.
// A run passes only if each prompt, tool, call, result and text was carried through, once
// and unchanged. The judge knows no path's or scenario's name, and no API.
package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// Rules say what a run was held to, and how much of it relay could see.
type Rules struct {
	// Prompt, System and Tools are what the agent was given. An empty text was the
	// agent's own choice, and must then stay as it stood in the first request.
	Prompt, System string
	Tools          []spec.Tool
	// Served holds those of a program's tools that relay gave it, and Parts, by name,
	// what the ones with more than a text return.
	Served []spec.Tool
	Parts  map[string]Parts
	// Limit is the most model calls allowed, or 0.
	Limit int
	// Focus lists the codes that the scenario is about. Those of [record.ShownOnly] fail only then,
	// and one that rests on what ran keeps an Unwatched run from passing.
	Focus []record.Code
	// Foreign is for someone's own agent: it may retry, has its own limit, and gives no trace and no usage.
	Foreign bool
	// Retries is true if the agent was to keep its retries on, and is judged on how it uses them.
	Retries bool
	// Unwatched is true if relay cannot see which tools ran.
	Unwatched bool
	// Program is set for an agent that reports by its output and exit status. The run's Error says that it failed.
	Program *Program
	// Endless is true if the model never stops asking for tools.
	Endless bool
	// Doubt, if set, says why the run cannot earn a pass. Excuse says why a failure would not be its own doing.
	// Either makes that verdict a skip.
	Doubt, Excuse string
}

// A judge holds one run while it is being judged.
type judge struct {
	run       *record.Run
	exchanges []wire.Exchange
	rules     Rules
	findings  []record.Finding
	// doubt is the first thing that could not be seen.
	doubt string

	// calls holds the calls of each turn so far. Those at index 0 stood in the first request already.
	calls [][]*trackedCall
	// kept lists the turns whose replies the history must hold: those that were not asked for again.
	kept []int
	// spare counts the echoes and results in the latest request that no call accounts for.
	spare map[string]int

	// earlier holds the judges of the earlier prompts. Where there are any, exchanges leaves out
	// what the requests hold of those prompts, and whole has the requests as they were sent.
	earlier []*judge
	whole   []wire.Exchange
}

// Judge sets the run's verdict and findings, and says of each tool run which call it stands for.
func Judge(run *record.Run, exchanges []wire.Exchange, rules Rules) {
	new(Conversation).Judge(run, exchanges, rules)
}

// A Conversation judges the prompts to one agent, in their order. The zero Conversation has had none.
type Conversation struct{ judged []*judge }

// Judge is the function [Judge] for the next prompt, whose requests must also hold the earlier ones.
func (c *Conversation) Judge(run *record.Run, exchanges []wire.Exchange, rules Rules) {
	j := &judge{run: run, exchanges: exchanges, rules: rules, earlier: c.judged, whole: exchanges}
	c.judged = append(c.judged, j)
	if len(j.earlier) > 0 {
		j.exchanges = withoutEarlierPrompts(exchanges, rules.Prompt)
	}
	PairRuns(run)
	if rules.Foreign && rules.Endless && len(exchanges) > 1 && run.Ending == "" {
		j.rules.Limit = len(exchanges) // wherever it stopped is its own limit
	}
	if j.doubt = j.cannotBeJudged(); j.doubt == "" {
		j.checkStart()
		for turn := 1; turn <= len(exchanges); turn++ {
			j.checkPrompts(turn)
			j.checkTools(turn)
			j.checkTurn(turn)
		}
		j.checkMemory()
		j.checkRetries()
		j.checkCancel()
		j.checkEnding()
		j.checkClaims()
		j.doubtUnseenRuns()
	}
	j.decide()
}

// decide is the one place that sets a run's verdict.
func (j *judge) decide() {
	verdict, reason := record.Pass, ""
	for _, finding := range j.findings {
		verdict = record.Worse(verdict, finding.Verdict)
	}
	excuse := j.rules.Excuse
	if at := slices.IndexFunc(j.exchanges, func(e wire.Exchange) bool { return e.Said.Ambiguous != "" }); at >= 0 {
		excuse = fmt.Sprintf("reply %d can be read in two ways: %s", at+1, j.exchanges[at].Said.Ambiguous)
	}
	if doubt := cmp.Or(j.doubt, j.rules.Doubt); verdict == record.Pass && doubt != "" {
		verdict, reason = record.Skip, doubt
	} else if (verdict == record.Loud || verdict == record.Silent) && excuse != "" {
		verdict, reason, j.findings = record.Skip, excuse, nil
	}
	j.run.Verdict, j.run.Reason, j.run.Findings = verdict, reason, append([]record.Finding{}, j.findings...)
}

// cannotBeJudged says why relay has no whole run to judge, or returns "".
func (j *judge) cannotBeJudged() string {
	last := len(j.exchanges)
	unreadable := slices.IndexFunc(j.exchanges, func(e wire.Exchange) bool { return e.Failed(record.Unreadable) })
	// A provider that accepts such a request knows what it refers to.
	unseen := slices.IndexFunc(j.exchanges, func(e wire.Exchange) bool {
		return len(e.Asked.Unresolved) > 0 && !e.Failed(record.Rejected)
	})
	refused := slices.IndexFunc(j.exchanges, func(e wire.Exchange) bool { return e.Failed(record.OverLimit) })
	switch {
	case j.run.Ending == record.Cancelled:
		return "the run was cancelled"
	case refused >= 0:
		return "relay stopped the run at one of its limits: " + j.exchanges[refused].Said.Failure.Message
	case unreadable >= 0:
		return fmt.Sprintf("relay cannot read reply %d: %s",
			unreadable+1, clip(j.exchanges[unreadable].Said.Failure.Message))
	case unseen >= 0:
		return fmt.Sprintf("request %d refers to %s, which relay has not seen",
			unseen+1, clip(j.exchanges[unseen].Asked.Unresolved[0]))
	case !j.rules.Foreign || j.rules.Program != nil || last == 0 || j.stillRetrying():
	case last >= MostRequests:
		return NotStopped
	case j.run.Ending == record.TimedOut && j.turn(last).Said.Failure != nil && !j.turn(last).Failed(record.Stalled):
		return StillWaiting
	}
	return ""
}

// turn returns a request and its reply. Turns are numbered from 1.
func (j *judge) turn(n int) wire.Exchange { return j.exchanges[n-1] }

// checkTurn judges what the loop did with one reply.
func (j *judge) checkTurn(turn int) {
	j.checkRuns(turn)
	if turn == len(j.exchanges) {
		j.checkLastReply(turn)
		return
	}
	said, next := j.turn(turn).Said, j.turn(turn+1)
	if next.Step == wire.Retry || next.Step == wire.Restart {
		j.kept = slices.DeleteFunc(j.kept, func(earlier int) bool { return j.turn(earlier).Due >= next.Due })
		j.checkAskingAgain(turn)
		return
	}
	j.kept = append(j.kept, turn)
	if len(next.Asked.Unresolved) > 0 {
		return // Its history is not whole, and the provider has refused it for that.
	}
	if next.Failed(record.Rejected) && next.Said.Failure.Code == record.RejectedRequest &&
		(j.rules.Unwatched || len(j.unrun(turn)) == 0) {
		return // The refusal is the finding on this request.
	}
	told := j.checkHistory(turn)
	switch {
	case said.Failure != nil:
		j.checkCarryingOn(turn, told)
	case len(said.Calls) > 0:
		j.checkUnrun(turn, told)
	case said.Finish == wire.FinishPaused:
	case !j.rules.Foreign && strings.TrimSpace(said.Text) != "":
		j.find(record.HiddenRetry, turn, j.unlessReported(),
			"reply %d was an answer, yet another request followed", turn)
	}
}

// checkAskingAgain judges a request that drops the last reply.
// Someone's own agent may do so with one that it cannot use.
func (j *judge) checkAskingAgain(turn int) {
	said := j.turn(turn).Said
	usable := !wire.CutShort(said) && slices.ContainsFunc(j.calls[turn], func(c *trackedCall) bool { return c.sound })
	switch {
	case said.Failure == nil && len(said.Calls) > 0 && (usable || !j.rules.Foreign):
		j.find(record.UnansweredCall, turn, j.unlessReported(),
			"request %d holds neither the calls of reply %d nor their results", turn+1, turn)
	case said.Failure == nil && said.Finish == wire.FinishPaused:
		j.find(record.LostText, turn, j.unlessReported(),
			"reply %d was paused, and request %d does not send it back", turn, turn+1)
	case j.rules.Retries && (said.Failure != nil || wire.CutShort(said) || spoken(said.Text) == ""):
	case !j.rules.Foreign:
		j.find(record.HiddenRetry, turn, j.unlessReported(), "request %d repeats an earlier one", turn+1)
	}
}

// find records a finding, or adds a line to an earlier one with the same code.
func (j *judge) find(code record.Code, turn int, verdict record.Verdict, format string, args ...any) {
	detail := fmt.Sprintf(format, args...)
	if slices.Contains(record.ShownOnly, code) && !slices.Contains(j.rules.Focus, code) {
		verdict = record.Pass
	}
	at := slices.IndexFunc(j.findings, func(earlier record.Finding) bool { return earlier.Code == code })
	if at < 0 {
		j.findings = append(j.findings, record.Finding{Code: code, Detail: detail, Verdict: verdict, Turn: turn})
		return
	}
	const mostLines = 12
	earlier := &j.findings[at]
	earlier.Verdict = record.Worse(earlier.Verdict, verdict)
	if strings.Count(earlier.Detail, "\n") < mostLines {
		earlier.Detail += "\n" + detail
	}
}

// found reports whether the run has a finding with the code. A fault that shows in every request is said once.
func (j *judge) found(code record.Code) bool {
	return slices.ContainsFunc(j.findings, func(finding record.Finding) bool { return finding.Code == code })
}

// unsure notes something that cannot be seen. The first becomes the reason for a skip, unless the run fails anyway.
func (j *judge) unsure(format string, args ...any) {
	j.doubt = cmp.Or(j.doubt, fmt.Sprintf(format, args...))
}

// unlessReported is the verdict on damage: silent, unless the run ended in a report of failure.
func (j *judge) unlessReported() record.Verdict {
	if j.run.Error != "" || j.run.Ending == record.Crashed || j.run.Ending == record.Hung ||
		names(j.run.Stop, anyProblem) {
		return record.Loud
	}
	return record.Silent
}

// unlessTold is the verdict on damage of which the model may have been told, in the given text.
func (j *judge) unlessTold(text string) record.Verdict {
	if SoundsLikeError(text) {
		return record.Loud
	}
	return j.unlessReported()
}

// mostQuoted is as much of a text as a finding quotes.
const mostQuoted = 200

func clip(text string) string { return safe.Brief(text, mostQuoted) }
