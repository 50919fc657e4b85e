package judge

import (
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// recentPrompts is how many of the latest prompts that were answered a history must hold. Older ones may be trimmed.
const recentPrompts = 2

// completed reports whether the prompt ended in an answer of the model's.
func (p *prompt) completed() bool {
	last := p.last()
	return last != nil && p.end != nil && p.failure == "" && p.end.Ending == "" && last.Said.Failure == nil &&
		len(last.calls) == 0 && spoken(last.Said.Text) != ""
}

// checkMemory checks that a request holds the earlier prompts, once, with each call beside its result.
// It keeps the first violation, and the first that is not loud, since the rest tends to follow from those.
func checkMemory(t *turn, out *report) {
	if len(t.of.earlier) == 0 || !t.isWhole() || lastAsked(t.Asked.Items, t.of.Text) < 0 {
		return
	}
	found := &report{prompt: out.prompt, request: out.request}
	recall(t, found)
	hidden := slices.IndexFunc(found.violations, func(v *Violation) bool { return v.Verdict != record.Loud })
	for i, v := range found.violations {
		if v.Turn = t.number; v.subject == nil {
			v.once()
		}
		if i == 0 || i == hidden {
			out.violations = append(out.violations, v)
		}
	}
}

// recall cuts a history at the recent prompts, the newest first, and judges each part by its own prompt.
func recall(t *turn, out *report) {
	timesAsked := func(prompts []*prompt, text string) int {
		return len(slice.Keep(prompts, func(p *prompt) bool { return squeeze(p.Text) == squeeze(text) }))
	}
	older, items := t.of.earlier, t.recalled
	for i, p := range append(older, t.of) {
		if timesHeld(t.Asked.Items, p.Text) > timesAsked(append(older, t.of), p.Text) {
			out.fail(record.WrongHistory, t, "request %d holds prompt %d more often than it was asked: %q",
				t.label, i+1, clip(p.Text)).fix(storeOnce)
		}
	}
	for answered := 0; len(older) > 0 && answered < recentPrompts; {
		past := older[len(older)-1]
		older = past.earlier
		at, before := lastAsked(items, past.Text), timesAsked(older, past.Text)
		switch {
		case past.completed() && at < 0:
			out.fail(record.LostHistory, t, "request %d does not hold prompt %d: %q", t.label, len(older)+1,
				clip(past.Text))
			return
		case past.completed():
			answered++
		case at < 0 || before > 0 && timesHeld(items, past.Text) <= before: // it was dropped whole
			recallCalls(t, []*prompt{past}, nil, past, out)
			continue
		}
		recallCalls(t, []*prompt{past}, items[at+1:], past, out)
		recallTexts(t, past, items[at+1:], out)
		items = items[:at]
	}
	recallCalls(t, older, items, nil, out)
}

// remembered returns the turns of a prompt that a later history may hold, and those of them that it must.
func (p *prompt) remembered() (turns, owed []*turn) {
	if p.last() == nil {
		return nil, nil
	}
	turns = append(slices.Clip(p.last().kept), p.last())
	return turns, turns[max(0, len(turns)-1-recentTurns):]
}

// recallCalls judges the calls in a part of a history. Past is its one prompt, or nil for those that may be trimmed.
func recallCalls(t *turn, prompts []*prompt, part []wire.Item, past *prompt, out *report) {
	var calls []*call
	var spareBefore []spare
	for _, p := range prompts {
		turns, _ := p.remembered()
		for _, remembered := range turns {
			calls, spareBefore = append(calls, remembered.calls...), append(spareBefore, remembered.spare...)
		}
	}
	echoes, orphans := wire.Echoes(part)
	held, rest := pairEchoes(calls, echoes, orphans)
	for _, h := range held {
		_, known := h.outcome()
		switch {
		case h.at < 0 && past != nil && known:
			recallMissing(t, h.call, part, out)
		case h.at >= 0 && !h.answered():
			out.fail(record.UnansweredCall, t, "request %d has no result for this call of an earlier prompt: %s",
				t.label, h.call)
		case h.at >= 0 && (h.told != nil || h.turn.of.cancelMS == 0): // a cancel may stand in place of a result
			checkResult(t, h, out)
			checkEchoedArguments(t, h, out)
		}
	}
	for _, s := range rest {
		if s.orphan {
			out.fail(record.UnansweredCall, t, "request %d holds a result of an earlier prompt without its call: %s",
				t.label, clip(s.Results[0]))
		} else if len(spareBefore) == 0 {
			out.fail(record.WrongHistory, t, "request %d holds %s more often than the model asked for it, "+
				"or under another prompt", t.label, show(s.Call)).fix(storeOnce)
		}
	}
}

// recallMissing judges a call that the history has dropped, with its result.
func recallMissing(t *turn, c *call, part []wire.Item, out *report) {
	past := c.turn.of
	output, _ := c.outcome()
	_, owed := past.remembered()
	asText := slices.ContainsFunc(part, func(item wire.Item) bool {
		return item.Kind == wire.User && wire.Carries(item.Text, output)
	})
	switch {
	case !slices.Contains(owed, c.turn) || asText:
	case past.completed():
		out.fail(record.LostHistory, t, "request %d holds prompt %d without its call %s",
			t.label, len(past.earlier)+1, c).of(c)
	case past.cancelMS == 0: // to cancel a prompt may well be to take it back
		// The caller knows that the prompt failed, so this is not silent.
		out.fail(record.LostHistory, t, "request %d has forgotten a tool that ran before prompt %d failed, "+
			"so the model may ask for it again: %s", t.label, len(past.earlier)+1, c).of(c).loudIf(true).
			fix("Store each call and its result as it happens, so that they outlast a failure.")
	}
}

// recallTexts checks that a part of a history holds what the model said in one prompt, in order and with nothing added.
func recallTexts(t *turn, past *prompt, part []wire.Item, out *report) {
	if !past.completed() {
		return // A loop may keep half a reply, and note why it ends there.
	}
	number, held := len(past.earlier)+1, (&wire.Request{Items: part}).TextOf(wire.Text)
	turns, owed := past.remembered()
	rest := squeeze(held)
	for _, remembered := range turns {
		text := spoken(remembered.Said.Text)
		_, after, found := strings.Cut(rest, squeeze(strings.ReplaceAll(text, wire.ByteOrderMark, "")))
		if found {
			rest = after
		} else if slices.Contains(owed, remembered) && remembered.Said.Failure == nil &&
			!strings.Contains(text, wire.ByteOrderMark) {
			out.fail(record.LostHistory, t, "request %d holds prompt %d without what the model said: %q",
				t.label, number, clip(text)).of(&remembered.Said)
			return
		}
	}
	added := without(held, past.wordsUpTo(past.last())...)
	if added != "" && squeeze(added) == squeeze(spoken(past.last().Said.Text)) {
		out.fail(record.WrongHistory, t, "request %d holds the answer to prompt %d twice: %q",
			t.label, number, clip(added)).fix(storeOnce)
	} else if past.isInvention(added) {
		out.fail(record.InventedText, t, "request %d says that the model said %q after prompt %d",
			t.label, clip(added), number).of([2]any{past, record.InventedText})
	}
}
