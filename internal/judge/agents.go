package judge

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// agentNamed returns the second agent with that name, or nil.
func (c *conversation) agentNamed(name string) *eventlog.Agent {
	if at := slices.IndexFunc(c.Terms.Agents, func(a eventlog.Agent) bool { return a.Name == name }); at >= 0 {
		return &c.Terms.Agents[at]
	}
	return nil
}

// agentCalledBy returns the second agent that a call of the first is for, or nil.
func (c *conversation) agentCalledBy(made spec.Call) *eventlog.Agent {
	served := slice.Keep(c.Terms.Agents, func(a eventlog.Agent) bool { return a.Tool == made.Name })
	for _, agent := range served {
		if len(served) == 1 || strings.Contains(made.Arguments, `"`+agent.Name+`"`) {
			return c.agentNamed(agent.Name)
		}
	}
	return nil
}

// given returns the system prompt and the tools that relay gave the turn's agent.
func (t *turn) given() (system string, tools []spec.Tool) {
	if t.agent != nil {
		return t.agent.System, t.agent.Tools
	}
	return t.of.Terms.System, t.of.Terms.Tools
}

// branchFrom ties a second agent's first turn to the call that it answers.
// After a handoff it owes the user's question, and as a tool what the model handed it.
func (t *turn) branchFrom(caller *turn) {
	t.caller = slice.First(slice.Keep(caller.calls, func(c *call) bool { return c.agent == t.agent }))
	if t.caller == nil || t.agent == nil {
		t.caller = nil
		return
	}
	if t.caller.opened = t; t.agent.Handoff {
		t.questions = caller.questions
	} else if t.questions = openingQuestions(t.own); !t.of.Terms.OwnTools {
		arguments, _ := rawjson.Decode(t.caller.Arguments)
		t.questions = slice.Drop(rawjson.Strings(arguments), func(text string) bool { return text == t.agent.Name })
	}
}

var handoffName = regexp.MustCompile(`(?i)hand_?off|transfer_?to`)

// mayDropHandoff reports whether all that a request in traffic lacks may be the call that handed over to its agent.
// Some frameworks keep that out of the history.
func (t *turn) mayDropHandoff(lost []*holding) bool {
	return !t.of.sees(eventlog.Prompts) && t.isHandoff() && len(lost) == 1 &&
		(len(t.parent.calls) == 1 || handoffName.MatchString(lost[0].Name))
}

// lastOf returns a second agent's last turn.
func (p *prompt) lastOf(agent *eventlog.Agent) *turn {
	turns := slice.Keep(p.turns, func(t *turn) bool { return t.agent == agent })
	return turns[len(turns)-1]
}

// checkAgents checks that a second agent was asked only when the model called on it,
// and that what came of it, and of the calls beside a handoff, was passed on.
func checkAgents(p *prompt, out *report) {
	for _, t := range p.turns {
		switch {
		case t.agent == nil || t.parent != nil:
		case t.caller == nil:
			out.fail(record.InventedCall, t, "request %d is of the agent %s, which the model has not called on",
				t.label, t.agent.Name)
		case p.end != nil && p.end.Waiting == nil && p.end.Ending == "":
			checkOutcome(t.caller, p.lastOf(t.agent), out)
			fallthrough
		default:
			if t.agent.Handoff && t.caller.turn.next == nil {
				checkHandover(t.caller.turn, t, out)
			}
		}
	}
}

// checkOwnKit checks that a request holds no other agent's system prompt, and offers no other agent's tool.
func checkOwnKit(t *turn, out *report) {
	if len(t.of.Terms.Agents) == 0 || !t.isWhole() {
		return
	}
	ownSystem, ownTools := t.given()
	kits := []spec.SubAgent{{Name: "the first agent", System: t.of.Terms.System, Tools: t.of.Terms.Tools}}
	for _, agent := range t.of.Terms.Agents {
		kits = append(kits, agent.SubAgent)
	}
	for _, kit := range kits {
		system := strings.TrimSpace(kit.System)
		if !strings.Contains(ownSystem, system) && strings.Contains(t.own.TextOf(wire.System), system) {
			out.fail(record.LostPrompt, t, "request %d holds the system prompt of another agent, %s",
				t.label, kit.Name).once().
				fix("Send each agent its own system prompt alone, and keep that out of the stored history.")
		}
		for _, name := range wire.ToolNames(kit.Tools) {
			isOwn := t.of.Terms.OwnTools || slices.Contains(wire.ToolNames(ownTools), name)
			if !isOwn && slices.Contains(wire.ToolNames(t.Asked.Tools), name) {
				out.fail(record.WrongSchema, t, "request %d offers %s, which only %s has", t.label, name, kit.Name).
					of(name).fix("Offer each agent its own tools alone.")
			}
		}
	}
}

// checkHandover checks that a second agent's first request holds the rest of the reply that handed over to it.
func checkHandover(from, to *turn, out *report) {
	holds := func(text string) bool {
		return slices.ContainsFunc(to.own.Items, func(item wire.Item) bool {
			return wire.Carries(item.Text, text) || wire.Carries(unescaped(item.Text), text)
		})
	}
	echoes, _ := wire.Echoes(to.own.Items)
	held, _ := pairEchoes(from.calls, echoes, nil)
	for _, h := range held {
		usual, isKnown := from.of.Terms.Usual[h.key]
		switch {
		case h.agent != nil || !h.sound || h.withheld():
		case h.ran != nil && holds(h.ran.Output()):
		case h.ran != nil:
			out.fail(record.UnansweredCall, from, "%s ran beside the handoff\nrequest %d, of %s, lacks its result",
				h.call, to.label, to.agent.Name).of(h.call).fix("Hand the second agent the results of the whole reply.")
		case from.of.sees(eventlog.Runs):
			out.fail(record.LostCall, from, "this call stood beside the handoff in reply %d, and never ran: %s",
				from.label, h.call).of(h.call).loudIf(h.answered() && from.of.marksError(h.echo))
		case !isKnown && !h.answered(), isKnown && !holds(usual.Result) && h.answered():
			out.needsRuns("whether %s ran beside the handoff cannot be seen", h.call)
		case isKnown && !holds(usual.Result):
			out.fail(record.UnansweredCall, from,
				"request %d, of %s, has no result for this call beside the handoff: %s",
				to.label, to.agent.Name, h.call).of(h.call)
		}
	}
	if text := spoken(from.Said.Text); text != "" && !holds(text) {
		out.fail(record.LostText, from, "reply %d had text beside the handoff: %q\nrequest %d, of %s, does not hold it",
			from.label, clip(text), to.label, to.agent.Name)
	}
}

var anEscape = regexp.MustCompile(`\\(x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|[nrt\\'"])`)

// unescaped undoes the escapes in a transcript that quotes its texts as a language prints them.
func unescaped(transcript string) string {
	return anEscape.ReplaceAllStringFunc(transcript, func(escape string) string {
		if char, _, _, err := strconv.UnquoteChar(escape, escape[1]); err == nil {
			return string(char)
		}
		return escape
	})
}

// checkOutcome checks that a second agent ran to its end, and that its answer or failure got back to the first.
// Where it had the last word, checkEnding judges the rest.
func checkOutcome(caller *call, last *turn, out *report) {
	p, name, text := last.of, last.agent.Name, spoken(last.Said.Text)
	heard, isError, by := heardOf(caller, last)
	holds := func(text string) bool {
		return slices.ContainsFunc(heard, func(message string) bool { return wire.Carries(message, text) })
	}
	switch failure := last.Said.Failure; {
	case last == p.last() && (last.agent.Handoff || failure != nil || len(last.calls) > 0):
	case last == p.last():
		out.fail(record.UnansweredCall, last, "%s answered, and the first agent was never asked to go on", name).
			unless(news{reasons: anyReason, givesUp: true}).fix("Send the model the answer of an agent that is a tool.")
	case failure != nil && (isError || slices.ContainsFunc(failure.Signs, holds)):
	case failure != nil:
		out.fail(record.SwallowedError, last, "%s\nthat was the agent %s, and %s", last.failed(), name, by).
			unless(news{problem: last.failed(), signs: failure.Signs, past: true})
	case len(last.calls) > 0 && !failHiddenPause(last, out):
		out.fail(record.UnansweredCall, last, "%s never got the results of reply %d, and %s", name, last.label, by).
			loudIf(isError)
	case len(last.calls) == 0 && !holds(text) && !strings.Contains(p.end.Answer, text):
		out.fail(record.WrongResult, last, "%s answered %q, and %s", name, clip(text), by).of(caller).loudIf(isError).
			fix("Send the model the answer of an agent that is a tool.")
	}
}

// heardOf returns what the first agent's model was told after a second agent's last turn, whether that was marked
// as an error, and words for it.
func heardOf(caller *call, last *turn) (heard []string, isError bool, words string) {
	for _, t := range last.of.turns {
		if t.agent != nil || t.number < last.number {
			continue
		}
		at := slices.IndexFunc(t.held, func(h *holding) bool { return h.call == caller && h.answered() })
		if heard = t.notes; at >= 0 {
			heard, isError = slices.Concat(t.held[at].echo.Results, heard), t.of.marksError(t.held[at].echo)
		}
		return heard, isError, fmt.Sprintf("request %d tells the first agent: %q", t.label, clip(slice.First(heard)))
	}
	return nil, false, "the first agent is not told"
}
