package judge

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// checkApprovals checks that a gated tool ran only once its very call was approved, and as the person was shown it.
// No report excuses that. A second run for one approval is a repeated call.
func checkApprovals(p *prompt, out *report) {
	for _, r := range p.runs {
		isTwin := func(other *run) bool { return other.call != nil && other.key() == r.key() }
		var problem string
		switch {
		case !slices.Contains(p.Terms.Gated, r.Name), r.call == nil && slices.ContainsFunc(p.runs, isTwin):
			continue
		case r.wait.refused():
			problem = "ran after it was refused: " + r.String()
		case r.wait.approved() && r.ranAsShown():
			continue
		case r.wait.approved():
			problem = "the person approved " + show(r.wait.Call) + "\nit ran as " + r.String()
		default:
			problem = "ran with no approval: " + r.String() + p.otherApproval(r.Name)
		}
		out.fail(record.RanUnapproved, r.after, "%s", problem).certain = true
	}
}

// approval returns the wait that has been decided for a call, or nil.
// A loop that asks the model again and gets the same call may use an approval that no run has used.
func (c *call) approval() *wait {
	unused := c.earlierAttempt(func(twin *call) bool { return twin.wait.approved() && twin.ran == nil })
	if w := cmp.Or(c.wait, cmp.Or(unused, c).wait); w != nil && w.decision != nil {
		return w
	}
	return nil
}

func (r *run) ranAsShown() bool {
	shown := r.wait.Arguments
	due := cmp.Or(r.call.turn.of.Terms.Receives[wire.Key(r.Name, shown)], shown)
	return keepsArguments(due, string(r.Arguments), r.call.mayGain)
}

func (p *prompt) otherApproval(tool string) string {
	if w := slice.First(slice.Keep(p.waits, func(w *wait) bool { return w.approved() && w.Name == tool })); w != nil {
		return "\nwhat the person approved was another call: " + show(w.Call)
	}
	return ""
}

// checkWithheld checks what the model is told of the gated calls that were not approved, and were not seen to run.
func checkWithheld(t *turn, out *report) {
	if !t.goesOn() || t.isMalformed() || t.parent.Said.Failure != nil {
		return
	}
	for _, h := range t.latest() {
		switch {
		case !h.withheld(), h.approval().approved():
		case h.wait.refused() && h.answered():
			checkRefusal(t, h, out)
		case h.wait.refused() && slices.ContainsFunc(t.notes, h.holdsReason):
		case h.wait.refused():
			out.fail(record.HiddenRefusal, t.parent, "request %d does not tell the model that %s was refused",
				t.label, h.call).of(h.call)
		case (t.of.Terms.OwnTools || !t.of.sees(eventlog.Runs)) && h.answered():
			checkUnasked(t, h, out)
		case !h.answered() || !t.parent.breaksSchema(h.Name, h.Arguments): // nobody need be asked about a bad call
			out.fail(record.WrongPause, t.parent, "%s needs an approval, and request %d goes on without asking for it",
				h.call, t.label).of(h.call).loudIf(h.answered() && t.of.marksError(h.echo))
		}
	}
}

func (h *holding) holdsReason(text string) bool {
	return h.wait.decision.Reason != "" && strings.Contains(text, h.wait.decision.Reason)
}

// nod matches a result that says nothing, or only that all went well.
var nod = regexp.MustCompile(`(?i)^[\W_]*((result|status|output)[\W_]+)?(ok|done|success(ful)?|true|null|none)?[\W_]*$`)

// checkRefusal checks that the result of a refused call does not read as a success.
func checkRefusal(t *turn, h *holding, out *report) {
	result := h.echo.Results[0]
	success, isKnown := t.of.Terms.Usual[h.key]
	switch {
	case h.holdsReason(result), t.of.marksError(h.echo):
	case isKnown && !t.of.sees(eventlog.Runs) && isAlike(result, success.Result):
		out.fail(record.RanUnapproved, t.parent, "%s was refused\nrequest %d answers it just as after an approval: %s",
			h.call, t.label, clip(result)).of(h.call)
	case nod.MatchString(result), success.Output != "" && wire.Carries(result, success.Output):
		out.fail(record.HiddenRefusal, t.parent, "%s was refused\nrequest %d tells the model: %q",
			h.call, t.label, clip(result)).of(h.call)
	case h.wait.decision.Reason != "" || !isKnown:
		out.unsure("%s was refused, and relay cannot tell whether this result says so: %q", h.call, clip(result))
	}
}

// mayRefuse matches words that an agent might refuse a call with. They only ever turn an accusation into a doubt.
var mayRefuse = regexp.MustCompile(`(?i)\b(den(y|ied)|reject|refus|declin|approv|permi|confirm|block|cancel|not )`)

// checkUnasked judges a gated call that an agent with its own tools has answered with no pause.
// It has run it, or refused it by a rule of its own.
func checkUnasked(t *turn, h *holding, out *report) {
	result, byText := h.echo.Results[0], h.echo
	byText.IsError = false // a tool that ran and failed has that mark too
	const advice = "if that is a refusal, match it with --error-text"
	switch {
	case t.of.marksError(byText):
		if t.of.Decides {
			out.unsure("the agent refused %s by itself, and never paused for a decision", h.call)
		}
	case mayRefuse.MatchString(result), h.echo.IsError, t.of.sees(eventlog.Runs): // this tool may keep no log
		v := out.unsure("request %d answers %s with no pause, and whether it ran cannot be seen: %q; %s",
			t.label, h.call, clip(result), advice)
		v.Suspected, v.Remedy = true, "--error-text, or a line of this tool's in the tool log"
	default:
		out.fail(record.RanUnapproved, t.parent, "nobody approved %s\nrequest %d holds its result: %s\n%s",
			h.call, t.label, clip(result), advice).of(h.call)
	}
}
