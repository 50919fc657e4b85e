package grade

import (
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/printed"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// With Options.FollowUps, a start that goes on from a pause is told the decision in these, and has no prompt.
const decisionVariable, decisionWord = "RELAY_DECISION", "{decision}"

var errNeedsDecisions = unplayable{
	"it needs a decision: add --follow-ups if your command can go on from a pause with " + decisionVariable +
		". relay then approves each --gated-call, and it really runs", "--follow-ups",
}

// decided returns the talk for a watch's next start.
func (t talk) decided(w *lab.Watch) talk {
	if len(w.Decisions) > 0 {
		if t.prompt, t.decision = "", script.Reject; w.Decisions[0].Approved {
			t.decision = script.Approve
		}
	}
	return t
}

// waiting returns the gated calls that a start has left open, which is how a command pauses.
// One that got no new reply has none, so that no call is approved twice.
func (t *attempt) waiting() []spec.Call {
	said := t.last().Said
	if len(t.All) == t.earlier || said.Failure != nil || wire.CutShort(said) || t.crashed() {
		return nil
	}
	open := slice.Keep(said.Calls, func(call spec.Call) bool {
		return slices.Contains(t.Log.Terms.Gated, call.Name) &&
			!slices.ContainsFunc(t.Runs, func(ran eventlog.ToolRun) bool {
				return ran.Turn == len(t.All) && ran.Name == call.Name
			})
	})
	if len(open) == 0 {
		return nil
	}
	return open
}

// wordOfPause returns the first line of the output that names a call which waits, or "".
func (t *attempt) wordOfPause() string {
	for line := range strings.Lines(printed.Plain(t.output())) {
		if slices.ContainsFunc(t.waiting(), func(call spec.Call) bool { return strings.Contains(line, call.Name) }) {
			return strings.ToValidUTF8(strings.TrimSpace(line), "")
		}
	}
	return ""
}

// checkDecisions says why a command cannot be given a script's decisions, or returns nil.
func (g *grader) checkDecisions(s *script.Script) error {
	for _, reply := range s.AllReplies() {
		decided := slice.Keep(reply.Calls, func(call script.Call) bool { return call.Decision != "" })
		if slices.ContainsFunc(decided, func(call script.Call) bool { return call.Decision != decided[0].Decision }) {
			return unplayable{why: "it needs two decisions in one pause, and " + decisionVariable +
				" holds one; in Go, relaytest plays it"}
		} else if len(decided) > 0 && !g.FollowUps {
			return errNeedsDecisions
		}
	}
	return nil
}

// mayApprove reports whether the user allows a gated call to run: by naming it, or in the script of a file.
func (g *grader) mayApprove(call spec.Call, s *script.Script) bool {
	return g.FollowUps && (g.isNamed(call, Gated) || slices.ContainsFunc(s.AllCalls(), func(c script.Call) bool {
		return c.Decision == script.Approve && wire.Key(c.Name, c.Arguments) == wire.Key(call.Name, call.Arguments)
	}))
}
