// Package judge compares what the model said, what really ran and what the
// path claims. It knows no path's or scenario's name.
package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/chat"
)

// Rules say what a run was held to.
type Rules struct {
	// Tools names the tools that the agent has.
	Tools []string
	// Limit is the most model calls allowed, or 0.
	Limit int
	// Focus lists those of the codes that are otherwise only shown which here change the verdict.
	Focus []record.Code
	// Foreign is for someone's own agent: it may retry, and gives no trace and no usage.
	Foreign bool
}

// ShownOnly lists the codes that change a verdict only in scenarios about them.
var ShownOnly = []record.Code{record.WrongUsage, record.TraceMismatch, record.OutsideRequest}

type hearing struct {
	run   *record.Run
	rules Rules
	// requests holds the parsed request of each exchange; one that does not parse is empty.
	requests []*chat.Request
	// charged marks the tool runs that already have a finding, so that one defect counts once.
	charged map[int]bool
	// spare counts the results in the latest request that come from no tool run.
	spare int
}

// Judge sets the run's verdict and findings.
func Judge(run *record.Run, rules Rules) {
	run.Findings = []record.Finding{}
	if run.Ending == record.Cancelled {
		run.Verdict, run.Reason = record.Skip, "the run was cancelled"
		return
	}
	if run.Ending == record.Refused {
		run.Verdict, run.Reason = record.Skip, "relay stopped the run at one of its limits"
		return
	}
	h := &hearing{run: run, rules: rules, requests: parseRequests(run.Wire), charged: map[int]bool{}}
	for turn := 1; turn <= len(run.Wire); turn++ {
		h.hearTurn(turn)
	}
	h.hearEnding()
	h.hearClaims()
	run.Verdict = record.Pass
	for _, finding := range run.Findings {
		run.Verdict = record.Worse(run.Verdict, finding.Verdict)
	}
}

func parseRequests(wire []record.Exchange) []*chat.Request {
	requests := make([]*chat.Request, len(wire))
	for i, exchange := range wire {
		var err error
		if requests[i], err = chat.Parse([]byte(exchange.Request)); err != nil {
			requests[i] = &chat.Request{}
		}
	}
	return requests
}

func (h *hearing) hearTurn(turn int) {
	said := h.run.Wire[turn-1].Said
	unrun, damaged := h.hearRuns(turn, said)
	if turn == len(h.run.Wire) {
		h.hearLastReply(turn, said, unrun, damaged)
		return
	}
	if h.requests[turn].Repeats(h.requests[turn-1]) {
		switch {
		case said.Failure == nil && len(said.Calls) > 0:
			h.find(record.UnansweredCall, turn, h.quietly(), "request %d holds neither the calls of reply %d nor their results", turn+1, turn)
		case !h.rules.Foreign:
			h.find(record.HiddenRetry, turn, h.quietly(), "request %d repeats request %d", turn+1, turn)
		}
		return
	}
	if refusal := h.run.Wire[turn].Said.Failure; refusal != nil && refusal.Kind == record.Rejected && refusal.Code == record.RejectedRequest && len(unrun) == 0 {
		return // The refusal is the finding on this request.
	}
	told := h.hearHistory(turn)
	switch {
	case said.Failure != nil:
		h.hearCarryingOn(turn, said, told, damaged)
	case len(said.Calls) > 0:
		h.hearUnrun(turn, said, unrun, told)
		h.hearText(turn, said)
	case !h.rules.Foreign && strings.TrimSpace(said.Text) != "":
		h.find(record.HiddenRetry, turn, h.quietly(), "reply %d was an answer, yet another request followed", turn)
	}
}

// find records a finding, or adds a line to an earlier one with the same code.
func (h *hearing) find(code record.Code, turn int, verdict record.Verdict, format string, args ...any) {
	detail := fmt.Sprintf(format, args...)
	if slices.Contains(ShownOnly, code) && !slices.Contains(h.rules.Focus, code) {
		verdict = record.Pass
	}
	const mostLines = 12
	for i := range h.run.Findings {
		if earlier := &h.run.Findings[i]; earlier.Code == code {
			earlier.Verdict = record.Worse(earlier.Verdict, verdict)
			if strings.Count(earlier.Detail, "\n") < mostLines {
				earlier.Detail += "\n" + detail
			}
			return
		}
	}
	h.run.Findings = append(h.run.Findings, record.Finding{Code: code, Detail: detail, Verdict: verdict, Turn: turn})
}

// quietly is the verdict on damage that nobody was told of: silent, unless the run ended in a report of failure.
func (h *hearing) quietly() record.Verdict {
	if h.run.Error != "" || h.run.Ending == record.Crashed || h.run.Ending == record.Hung || names(h.run.Stop, anyProblem) {
		return record.Loud
	}
	return record.Silent
}

func clip(text string) string {
	const most = 200
	if text = strings.Join(strings.Fields(text), " "); len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "…"
	}
	return text
}
