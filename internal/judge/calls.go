package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// checkCalls checks that each call of the parent's reply ran, or that the model was told why it could not.
func checkCalls(t *turn, out *report) {
	if !t.goesOn() {
		return
	}
	unrun := t.unrun()
	if t.isMalformed() && len(unrun) == 0 {
		return
	}
	parent, added := t.parent, slices.Clone(t.added)
	if parent.Said.Failure != nil {
		checkCarryingOn(t, out)
		return
	}
	// A loop that may ask again need not trust a cut reply, if it then drops all its calls.
	mayDrop := wire.CutShort(parent.Said) && !t.of.Terms.NoRetries && len(unrun) == len(parent.calls)
	var lost []*holding
	for _, h := range unrun {
		inItsPlace := slices.IndexFunc(added, func(s spare) bool { return len(s.Results) > 0 })
		switch {
		case h.answered() && (!h.sound || parent.breaksSchema(h.Name, h.Arguments)): // to refuse it is right
		case h.sound:
			lost = append(lost, h)
		case inItsPlace >= 0:
			added = slices.Delete(added, inItsPlace, inItsPlace+1)
		case mayDrop, !t.of.sees(eventlog.Prompts), slices.ContainsFunc(t.notes, h.isNamedIn):
		case len(t.notes) > 0:
			out.unsure("request %d has a note in place of a call that could not run, "+
				"and relay cannot tell whether it says so: %q", t.label, clip(t.notes[0]))
		default:
			out.fail(record.UnansweredCall, parent,
				"the model was never told that this call of reply %d could not run: %s",
				parent.label, h.call).of(h.call).certain = true
		}
	}
	if len(lost) == 0 {
		checkSpare(t, added, out)
		return
	}
	told := t.toldOf(lost)
	switch refusal := slices.IndexFunc(told, parent.isRefusal); {
	case wire.CutShort(parent.Said) && len(told)+len(t.notes) > 0, mayDrop:
	case t.mayDropHandoff(lost):
		out.unsure("request %d is of another agent and lacks %s, which may be the handoff itself",
			t.label, lost[0].call)
	case t.mayAnswerInText():
		out.needsRuns("request %d may send results as text, which relay cannot pair with calls", t.label)
	case refusal >= 0:
		out.fail(record.LostCall, parent, "%s\nthe model was told: %s",
			lostDetail(parent, lost), clip(told[refusal].Results[0])).loudIf(true)
	default:
		out.fail(record.LostCall, parent, "%s", lostDetail(parent, lost)).certain = len(told) == 0
	}
}

func (c *call) isNamedIn(text string) bool { return strings.Contains(text, c.Name) }

// isMalformed reports whether the provider refused the request for its form. That is then the finding on its history.
func (t *turn) isMalformed() bool {
	return t.Failed(record.Rejected) && t.Said.Failure.Code == record.RejectedRequest
}

// unrun returns the calls of the parent's reply that were due to run, and did not.
// Where runs are not seen, it goes by the history.
func (t *turn) unrun() []*holding {
	return slice.Drop(t.latest(), func(h *holding) bool {
		withheld := h.withheld() && t.parent.Said.Failure == nil
		return h.started() || withheld || !t.of.sees(eventlog.Runs) && h.agent == nil && (h.at >= 0 || h.orphaned)
	})
}

// mayAnswerInText reports whether results that relay has not seen may stand in the request's notes.
func (t *turn) mayAnswerInText() bool {
	return !t.of.sees(eventlog.Runs) && len(t.notes) > 0 && !slices.ContainsFunc(t.latest(), (*holding).answered)
}

// toldOf returns the request's new results that may be about the given calls.
func (t *turn) toldOf(calls []*holding) []spare {
	var told []spare
	for _, h := range calls {
		told = append(told, h.asSpare())
	}
	return slice.Keep(append(told, t.added...), func(s spare) bool { return len(s.Results) > 0 })
}

// isRefusal reports whether a result that follows the turn, with no run behind it, is an error:
// by its mark, or as the answer to a call that the loop had misread or that no tool could take.
func (t *turn) isRefusal(s spare) bool {
	_, known := t.schemaOf(s.Name)
	known = known || t.of.agentCalledBy(s.Call) != nil
	canRun := known && rawjson.IsObject(s.Arguments) && !t.breaksSchema(s.Name, s.Arguments)
	return !s.orphan && !canRun || s.misread || t.of.marksError(s.Echo)
}

// marksError reports whether a result is marked as an error: in the request, by the error text or in the agent's trace.
func (p *prompt) marksError(echo wire.Echo) bool {
	result := echo.Results[0]
	traced := p.end != nil && slices.ContainsFunc(p.end.Trace, func(step spec.Step) bool {
		return step.Error != "" && wire.Carries(result, step.Error)
	})
	refused := slices.ContainsFunc(p.Terms.Refusals, func(text string) bool { return strings.Contains(result, text) })
	return echo.IsError || traced || refused || p.errorText != nil && p.errorText.MatchString(result)
}

func lostDetail(t *turn, lost []*holding) string {
	how := "ran"
	if !t.of.sees(eventlog.Runs) {
		if how = "got a result"; t.next != nil {
			how += fmt.Sprint(" in request ", t.next.label)
		}
	}
	isUnrun := func(c *call) bool {
		return c.withheld() || slices.ContainsFunc(lost, func(h *holding) bool { return h.call == c })
	}
	detail := fmt.Sprintf("the model asked for %s in reply %d; %d %s",
		safe.Count(len(t.calls), "tool"), t.label, len(slice.Drop(t.calls, isUnrun)), how)
	for _, h := range lost[:min(len(lost), 10)] {
		if detail += "\nlost: " + h.String(); h.agent != nil {
			detail += ", since no request came from the agent " + h.agent.Name
		}
	}
	return detail
}

// checkCarryingOn judges a request that goes on from a reply which failed.
func checkCarryingOn(t *turn, out *report) {
	said, unrun := t.parent.Said, t.unrun()
	texts := slices.Clone(t.notes)
	for _, s := range t.toldOf(unrun) {
		texts = append(texts, s.Results[0])
	}
	signs := said.Failure.Signs
	modelWasTold := slices.ContainsFunc(texts, func(text string) bool {
		return len(signs) == 0 || slices.ContainsFunc(signs, func(sign string) bool {
			return strings.Contains(text, sign)
		})
	})
	nothingWasMissing := said.Failure.Kind == record.Cut && len(said.Calls) > 0 && len(unrun) == 0
	keepsNothing := len(unrun) == len(said.Calls) &&
		(said.Text == "" || !strings.Contains(t.own.TextOf(wire.Text), said.Text))
	triesAgain := !t.of.Terms.NoRetries &&
		(keepsNothing || len(texts) > 0 || said.Failure.Kind != record.Errored && len(said.Calls) == 0)
	// A call that ran on what had come so far has its own violation.
	ranBroken := slices.ContainsFunc(t.parent.calls, func(c *call) bool { return c.ran != nil && !c.sound })
	if modelWasTold || nothingWasMissing || triesAgain || ranBroken || t.of.end == nil {
		return
	}
	n := news{signs: signs, past: true}
	if len(signs) > 0 {
		n.problem = t.parent.failed()
	}
	out.fail(record.SwallowedError, t.parent, "%s\nthe loop carried on as if it had not", t.parent.failed()).unless(n)
}

func (t *turn) failed() string {
	return fmt.Sprintf("reply %d failed: %s", t.label, clip(t.Said.Failure.Message))
}

// checkSpare judges the echoes and results that no call accounts for.
func checkSpare(t *turn, added []spare, out *report) {
	if len(added) == 0 {
		return
	}
	all, _ := wire.Echoes(t.own.Items)
	for _, s := range added {
		twins := slice.Keep(all, func(e wire.Echo) bool {
			return !s.orphan && wire.Key(e.Name, e.Arguments) == wire.Key(s.Name, s.Arguments)
		})
		repeats := len(slice.Keep(twins, func(e wire.Echo) bool { return e.ID == s.ID })) > 1 && t.parent != nil
		switch {
		case s.orphan:
			out.fail(record.UnansweredCall, t.parent, "request %d holds a result with no call before it: %q",
				t.label, clip(s.Results[0]))
		case len(s.Results) == 0:
			out.fail(record.UnansweredCall, t.parent, "request %d holds a call with no result: %s", t.label,
				show(s.Call))
		case repeats, len(s.Results) > 1:
			out.fail(record.RepeatedResult, t.parent, "request %d holds the result of %s more than once",
				t.label, show(s.Call))
		case strings.TrimSpace(s.Results[0]) == lostObject:
			out.fail(record.WrongResult, t.parent, "request %d answers %s with %s", t.label, show(s.Call), lostObject)
		case t.parent == nil || !t.of.sees(eventlog.Prompts): // some agents plant a call, to show the model a file
		case len(twins) > 1:
			out.fail(record.RepeatedCall, t.parent, "request %d holds %s more often than the model asked for it",
				t.label, show(s.Call)).loudIf(t.parent.isRefusal(s))
		default:
			out.fail(record.InventedCall, t.parent, "request %d answers a call that the model never made: %s",
				t.label, clip(s.Results[0])).loudIf(t.parent.isRefusal(s))
		}
	}
}

// checkEchoes checks that a request holds every call so far as the model made it, in its place and with a result.
func checkEchoes(t *turn, out *report) {
	if t.parent == nil && t.isWhole() {
		checkSpare(t, t.added, out)
	}
	if t.isMalformed() || !t.isWhole() {
		return
	}
	checkInterruption(t, out)
	if !t.goesOn() {
		return
	}
	latest, inThisTurn := -1, -1 // the last echo of the turns before the one in hand, and of that one
	for i, h := range t.owed() {
		if i > 0 && t.held[slices.Index(t.held, h)-1].turn != h.turn {
			latest = max(latest, inThisTurn)
		}
		inThisTurn = max(inThisTurn, h.at)
		_, wasAnswered := h.outcome()
		wasAnswered = wasAnswered || h.opened != nil
		switch {
		case h.answered() && h.at < latest:
			out.fail(record.WrongHistory, t.parent, "request %d holds %s before a call that came earlier",
				t.label, h.call).of(h.call).fix("Keep the turns in their order.")
		case h.answered():
			checkEchoedArguments(t, h, out)
		case h.asText, t.mayAnswerInText():
		case h.at >= 0 && (wasAnswered || !t.of.sees(eventlog.Runs) && !h.wait.refused()):
			out.fail(record.UnansweredCall, t.parent, "request %d has no result for %s", t.label, h.call).of(h.call)
		case wasAnswered && !h.orphaned:
			out.fail(record.UnansweredCall, t.parent, "request %d does not hold the call %s", t.label, h.call).
				of(h.call)
		}
	}
}

// checkInterruption finds a message between a call and its result, in an API that allows none there.
func checkInterruption(t *turn, out *report) {
	items, waiting := t.own.Items, map[string]int{}
	if t.parent != nil {
		if added, extends := t.own.Beyond(t.parent.own); extends {
			items = added
		}
	}
	for at, item := range items {
		from, wasCalled := waiting[item.Call.ID]
		if item.Kind == wire.Call {
			waiting[item.Call.ID] = at
		} else if item.Kind == wire.Result && wasCalled && slices.ContainsFunc(items[from:at], func(i wire.Item) bool {
			return slices.Contains(t.Asked.API.Info().Interrupters, i.Kind)
		}) {
			out.fail(record.WrongHistory, t.parent, "request %d has a message between %s and its result",
				t.label, show(items[from].Call)).of(items[from].Call).
				fix("Send the results straight after the message that holds their calls.")
		}
	}
}

// checkEchoedArguments checks that an echo has the model's arguments. An agent's own tools may add defaults there.
func checkEchoedArguments(t *turn, h *holding, out *report) {
	p, got := h.turn.of, h.echo.Arguments
	if !h.sound || got == h.Arguments {
		return
	}
	asked := argumentsOf(h.Arguments)
	for name, value := range asked {
		if p.Terms.OwnTools && string(value) == "null" && argumentsOf(got)[name] == nil {
			delete(asked, name)
		}
	}
	mayAdd := func(string) bool { return p.Terms.OwnTools }
	if keepsArguments(objectOf(asked), got, mayAdd) || h.wasMadeToFit(got) {
		return
	}
	if !p.sees(eventlog.Prompts) && onlyASCII(wire.Key(h.Name, got)) == onlyASCII(h.key) {
		out.unsure("request %d spells the arguments of %s in other characters, "+
			"which a recorder's wrong charset would explain", t.label, h.call)
		return
	}
	// The damage has come out if the tool failed on it, or did not run.
	usual, isKnown := p.Terms.Usual[h.key]
	cameOut := h.ran != nil && h.ran.Error != "" && h.ran.key() != h.key
	if h.ran == nil && (p.sees(eventlog.Runs) || isKnown && !isAlike(h.echo.Results[0], usual.Result)) {
		cameOut = h.turn.isRefusal(h.asSpare())
	}
	out.fail(record.WrongHistory, t.parent, "the model asked for %s\nrequest %d says that it asked for %s",
		h.call, t.label, show(h.echo.Call)).of(&h.Arguments).loudIf(cameOut)
}

func onlyASCII(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r > '\x7f' }), "")
}
