package judge

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// checkPrompts checks that a request holds the system prompt and the user's question, once, whole and in their place.
func checkPrompts(t *turn, out *report) {
	switch {
	case t.handedOver:
		out.unsure("request %d has another system prompt and other tools, as after a handoff, "+
			"and relay judges a second agent only where the scenario has one", t.label)
	case t.isWhole():
		if !t.isAnothersRequest() {
			checkSystem(t, out)
		}
		checkQuestion(t, out)
	case t.of.end != nil && t.Asked.Err != nil:
		out.fail(record.RejectedRequest, t, "no provider can read request %d: %s", t.label, clip(t.Asked.Err.Error())).
			once().fix("Send valid JSON, also where the model's arguments are not.").unless(news{})
	case t.of.end != nil: // the provider has refused it for what it refers to
	case t.Asked.Err == nil:
		out.unsure("request %d refers to %.80q, which is not in the traffic", t.label, t.Asked.Unresolved[0])
	case len(t.Asked.Body) == 0:
		out.unsure("the file holds no requests, only replies")
	default:
		out.unsure("relay cannot read request %d: %s", t.label, clip(t.Asked.Err.Error()))
	}
}

// isAnothersRequest reports whether a request in traffic borrows a history for another job or agent.
func (t *turn) isAnothersRequest() bool {
	return !t.of.sees(eventlog.Prompts) && (t.own.Model != t.base.own.Model || !wire.SameToolNames(t.own, t.base.own))
}

// lost notes that a request lacks a prompt. If nobody saw the prompts, new text may be a fair summary of it.
func (t *turn) lost(out *report, what string) {
	if t.of.sees(eventlog.Prompts) {
		out.fail(record.LostPrompt, t, "request %d %s", t.label, what).once()
	} else if !t.hasNewText() {
		out.fail(record.LostPrompt, t, "request %d %s", t.label, what)
	} else {
		out.unsure("request %d %s\nrelay cannot tell whether its new text is a fair summary", t.label, what)
	}
}

// hasNewText reports whether the request holds anything that is neither from its parent, nor the reply or its results.
func (t *turn) hasNewText() bool {
	name := func(i wire.Item) string { return fmt.Sprint(i.Kind, wire.Steady(strings.TrimSpace(i.Text)), i.Call) }
	known := map[string]bool{name(wire.Item{Kind: wire.Text, Text: t.base.Said.Text}): true}
	for _, item := range t.base.own.Items {
		known[name(item)] = true
	}
	return slices.ContainsFunc(t.own.Items, func(i wire.Item) bool {
		return (i.Kind == wire.Served || i.Kind != wire.Result && strings.TrimSpace(i.Text) != "") && !known[name(i)]
	})
}

func checkSystem(t *turn, out *report) {
	request, first, system := t.own, t.base.own, t.own.TextOf(wire.System)
	given, _ := t.given()
	given, opening := strings.TrimSpace(given), slice.First(first.Texts(wire.System))
	if given != "" && strings.Count(system, given) > 1 ||
		opening != "" && timesHeld(request.Items, opening) > timesHeld(first.Items, opening) {
		out.fail(record.LostPrompt, t, "request %d holds the system prompt more than once", t.label).once().
			fix("Add the system prompt to a request once, and keep it out of the stored history.")
		return
	}
	// Some models have no system role, so it may stand in a user's message.
	if given != "" && !strings.Contains(system, given) &&
		(slice.First(request.Items).Kind != wire.User || !strings.Contains(request.Items[0].Text, given)) {
		t.lost(out, fmt.Sprintf("does not hold the system prompt; it has %q", clip(system)))
	}
	if was := first.TextOf(wire.System); given == "" && was != system {
		held := wire.Steady(strings.Join(append(request.NotesSince(first), system), "\n"))
		for line := range strings.Lines(wire.Steady(was)) {
			if line = strings.TrimSpace(line); !strings.Contains(held, line) {
				t.lost(out, fmt.Sprintf("lacks this of the system prompt: %q", clip(line)))
				return
			}
		}
	}
}

// timesHeld counts the items that are just the given text, and counts one that says it twice over as two.
// A reminder that quotes the text is neither.
func timesHeld(items []wire.Item, text string) (times int) {
	text = squeeze(wire.WithoutClock(text))
	for _, item := range items {
		if item.Kind != wire.System && item.Kind != wire.User {
			continue
		}
		if held := squeeze(wire.WithoutClock(item.Text)); held == text {
			times++
		} else if held == text+text {
			times += 2
		}
	}
	return times
}

func checkQuestion(t *turn, out *report) {
	request, questions, items := t.own, t.questions, t.own.Items
	isNew := t.Step == wire.NewPrompt && !t.of.sees(eventlog.Prompts)
	if isNew { // what follows the model's last words is new, and a user may well say the same again
		for questions = t.parent.questions; len(items) > 0 && items[len(items)-1].Kind <= wire.User; {
			items = items[:len(items)-1]
		}
	}
	indexIn := func(r *wire.Request, question string) int {
		return max(r.IndexOfQuestion(question), r.IndexOfQuestion(t.of.masked(question)))
	}
	missing := slice.Keep(questions, func(q string) bool {
		return indexIn(request, q) < 0 && (t.parent == nil || indexIn(t.parent.own, q) >= 0)
	})
	// Of several messages one may be a reminder, which may come again.
	doubled := len(questions) > 0 && !slices.ContainsFunc(questions, func(q string) bool {
		times := timesHeld(items, q)
		return times < 2 || t.of.Text == "" && times <= timesHeld(t.base.own.Items, q)
	})
	switch {
	case doubled && isNew:
		out.fail(record.WrongHistory, t, "request %d holds an earlier prompt more often than it was asked: %q",
			t.label, clip(questions[0])).fix(storeOnce)
	case doubled:
		out.fail(record.LostPrompt, t, "request %d holds the user's question more than once: %q",
			t.label, clip(questions[0])).once().fix(storeOnce)
	case isNew:
	case len(missing) > 0 && len(missing) == len(questions):
		t.lost(out, fmt.Sprintf("does not hold the user's question %q; it has %q",
			clip(missing[0]), clip(request.TextOf(wire.User))))
	case len(missing) > 0 && t.of.sees(eventlog.Prompts):
		out.unsure("a later request lacks a message of the first, "+
			"and relay cannot tell whether that was the user's question: %q", clip(missing[0]))
	case len(questions) == 1 && len(missing) == 0 && t.of.sees(eventlog.Prompts) &&
		callsIn(items[:max(0, indexIn(request, questions[0]))]) > callsIn(t.base.own.Items):
		out.fail(record.LostPrompt, t, "request %d holds the user's question after the calls that it led to", t.label).
			once().fix("Keep the user's question before the calls that it led to.")
	}
}

const storeOnce = "Add each message to the history once: pass the stored history or the session, and not both."

func callsIn(items []wire.Item) int {
	return len(slice.Keep(items, func(item wire.Item) bool { return item.Kind == wire.Call }))
}

// checkPrefix shows a request that does not start as the one before it did, so that no provider can use its cache.
func checkPrefix(t *turn, out *report) {
	before, name := t.parent, "the last request of the prompt before"
	if before != nil {
		name = fmt.Sprint("request ", before.label)
	} else if len(t.of.earlier) > 0 && t.of.earlier[len(t.of.earlier)-1].completed() {
		before = t.of.earlier[len(t.of.earlier)-1].last()
	}
	if before == nil || t.Step == wire.Restart || !t.isWhole() || before.Asked.Err != nil || t.isAnothersRequest() {
		return
	}
	was, is := before.Asked, t.Asked
	if !sameTools(was.Tools, is.Tools) {
		out.fail(record.UnstablePrefix, t, "request %d has other tools than %s, or has them in another order: %s",
			t.label, name, clip(strings.Join(wire.ToolNames(is.Tools), ", "))).once()
	} else if _, extends := is.Beyond(was); !extends && (t.of.sees(eventlog.Prompts) || !savesRoom(was, is)) {
		out.fail(record.UnstablePrefix, t, "request %d does not start with the history of %s", t.label, name).once()
	}
}

// savesRoom reports whether a history was changed by trimming or clearing it, which is worth its price.
func savesRoom(was, is *wire.Request) bool {
	for at, item := range was.Items[:min(len(was.Items), len(is.Items))] {
		if now := is.Items[at]; now != item {
			respelled := wire.SameButForClock(now.Text, item.Text) && at < len(was.Items)-1 &&
				wire.Key(now.Call.Name, now.Call.Arguments) == wire.Key(item.Call.Name, item.Call.Arguments)
			return len(is.Items) <= len(was.Items) || now.Kind != item.Kind || item.Kind != wire.System && !respelled
		}
	}
	return true
}

// sameTools reports whether two requests offer the same tools, in the same order.
func sameTools(a, b []spec.Tool) bool {
	return slices.EqualFunc(a, b, func(a, b spec.Tool) bool {
		return a.Name == b.Name && a.Description == b.Description &&
			(bytes.Equal(a.Parameters, b.Parameters) ||
				rawjson.Canonical(string(a.Parameters)) == rawjson.Canonical(string(b.Parameters)))
	})
}

// squeeze takes all white space out of a text.
func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }
