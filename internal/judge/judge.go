// Package judge compares what the model said, what really ran and what the
// path claims. It knows no path's or scenario's name, and no API.
package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// Rules say what a run was held to.
type Rules struct {
	// Tools names the tools that the agent has.
	Tools []string
	// Limit is the most model calls allowed, or 0.
	Limit int
	// Focus lists the [record.ShownOnly] codes that fail this scenario.
	Focus []record.Code
	// Foreign is for someone's own agent: it may retry, has its own limit, and gives no trace and no usage.
	Foreign bool
	// Endless is true if the model never stops asking for tools.
	Endless bool
	// Doubt, if set, says why the run cannot earn a pass. Excuse says why a failure would not be its own doing.
	// Either makes that verdict a skip.
	Doubt, Excuse string
}

// A runJudge judges a run whose tools relay watched.
type runJudge struct {
	run       *record.Run
	exchanges []wire.Exchange
	rules     Rules
	findings  []record.Finding
	// faulted marks the tool runs that already have a finding, so that one defect counts once.
	faulted map[int]bool
	// spare counts the results in the latest request that come from no tool run.
	spare int
}

// Judge sets the run's verdict and findings, and says of each tool run which call it stands for.
func Judge(run *record.Run, exchanges []wire.Exchange, rules Rules) {
	j := &runJudge{run: run, exchanges: exchanges, rules: rules, faulted: map[int]bool{}}
	PairRuns(run)
	if rules.Foreign && rules.Endless && len(exchanges) > 1 && run.Ending == "" {
		j.rules.Limit = len(exchanges) // wherever it stopped is its own limit
	}
	if reason := j.stoppedByRelay(); reason != "" {
		j.rules.Doubt = reason
	} else {
		for turn := 1; turn <= len(exchanges); turn++ {
			j.checkTurn(turn)
		}
		j.checkEnding()
		j.checkClaims()
	}
	j.decide()
}

// decide is the one place that sets a run's verdict.
func (j *runJudge) decide() {
	verdict, reason := record.Pass, ""
	for _, finding := range j.findings {
		verdict = record.Worse(verdict, finding.Verdict)
	}
	if verdict == record.Pass && j.rules.Doubt != "" {
		verdict, reason = record.Skip, j.rules.Doubt
	} else if verdict.Failed() && j.rules.Excuse != "" {
		verdict, reason, j.findings = record.Skip, j.rules.Excuse, nil
	}
	j.run.Verdict, j.run.Reason, j.run.Findings = verdict, reason, append([]record.Finding{}, j.findings...)
}

// stoppedByRelay says why a run was ended before it could be judged, or returns "".
func (j *runJudge) stoppedByRelay() string {
	last := len(j.exchanges)
	switch {
	case j.run.Ending == record.Cancelled:
		return "the run was cancelled"
	case j.run.Ending == record.Refused:
		return "relay stopped the run at one of its limits"
	case !j.rules.Foreign || last == 0:
	case last >= MostRequests:
		return NotStopped
	case j.run.Ending == record.TimedOut && j.turn(last).Said.Failure != nil && !j.turn(last).Failed(record.Stalled):
		return StillWaiting
	}
	return ""
}

// turn returns a request and its reply. Turns are numbered from 1.
func (j *runJudge) turn(n int) wire.Exchange { return j.exchanges[n-1] }

// checkTurn judges what the loop did with one reply.
func (j *runJudge) checkTurn(turn int) {
	said := j.turn(turn).Said
	unrun, damaged := j.checkRuns(turn, said)
	if turn == len(j.exchanges) {
		j.checkLastReply(turn, said, unrun, damaged)
		return
	}
	next := j.turn(turn + 1)
	if next.Step == wire.Retry {
		switch {
		case said.Failure == nil && len(said.Calls) > 0:
			j.find(record.UnansweredCall, turn, j.unlessReported(), "request %d holds neither the calls of reply %d nor their results", turn+1, turn)
		case !j.rules.Foreign:
			j.find(record.HiddenRetry, turn, j.unlessReported(), "request %d repeats request %d", turn+1, turn)
		}
		return
	}
	if next.Failed(record.Rejected) && next.Said.Failure.Code == record.RejectedRequest && len(unrun) == 0 {
		return // The refusal is the finding on this request.
	}
	told := j.checkHistory(turn)
	switch {
	case said.Failure != nil:
		j.checkCarryingOn(turn, said, told, damaged)
	case len(said.Calls) > 0:
		j.checkUnrun(turn, said, unrun, told)
		j.checkText(turn, said)
	case !j.rules.Foreign && strings.TrimSpace(said.Text) != "":
		j.find(record.HiddenRetry, turn, j.unlessReported(), "reply %d was an answer, yet another request followed", turn)
	}
}

// find records a finding, or adds a line to an earlier one with the same code.
func (j *runJudge) find(code record.Code, turn int, verdict record.Verdict, format string, args ...any) {
	detail := fmt.Sprintf(format, args...)
	if slices.Contains(record.ShownOnly, code) && !slices.Contains(j.rules.Focus, code) {
		verdict = record.Pass
	}
	const mostLines = 12
	for i := range j.findings {
		if earlier := &j.findings[i]; earlier.Code == code {
			earlier.Verdict = record.Worse(earlier.Verdict, verdict)
			if strings.Count(earlier.Detail, "\n") < mostLines {
				earlier.Detail += "\n" + detail
			}
			return
		}
	}
	j.findings = append(j.findings, record.Finding{Code: code, Detail: detail, Verdict: verdict, Turn: turn})
}

// unlessReported is the verdict on damage: silent, unless the run ended in a report of failure.
func (j *runJudge) unlessReported() record.Verdict {
	if j.run.Error != "" || j.run.Ending == record.Crashed || j.run.Ending == record.Hung || names(j.run.Stop, anyProblem) {
		return record.Loud
	}
	return record.Silent
}

// clip is as much of a text as a finding quotes.
func clip(text string) string { return safe.Brief(text, 200) }
