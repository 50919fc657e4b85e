package judge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/printed"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// spoken is a text without inline reasoning, which a loop may keep or drop.
func spoken(text string) string {
	if _, after, found := strings.Cut(text, "</think>"); found &&
		strings.HasPrefix(strings.TrimSpace(text), "<think>") {
		text = after
	}
	return strings.TrimSpace(text)
}

// checkTexts checks that what the model said beside its calls stays in a request, in order and with nothing added.
func checkTexts(t *turn, out *report) {
	if !t.goesOn() || t.isMalformed() {
		return
	}
	rest, passages := t.own.TextOf(wire.Text), passagesOf(t.own)
	for _, kept := range t.kept[t.trimmed:] {
		said, text := kept.Said, spoken(kept.Said.Text)
		// JavaScript counts the mark as space.
		blank := strings.TrimSpace(strings.ReplaceAll(text, wire.ByteOrderMark, "")) == ""
		if blank || said.Failure != nil || wire.CutShort(said) && !t.of.Terms.NoRetries {
			continue
		}
		// One reply's text may be another's twice over.
		doubled := slices.Contains(passages, squeeze(said.Text+said.Text)) &&
			!slices.ContainsFunc(t.kept, func(k *turn) bool {
				return squeeze(k.Said.Text) == squeeze(said.Text+said.Text)
			})
		_, after, held := strings.Cut(rest, text)
		switch {
		case !wire.GoesOn(said) && doubled:
			out.fail(record.WrongHistory, kept, "request %d holds the answer twice: %q", t.label, clip(text)).
				fix(storeOnce)
		case !wire.GoesOn(said):
			continue
		case !held && !t.of.sees(eventlog.Prompts) && printed.Holds(onlyASCII(rest), onlyASCII(text)):
			out.unsure("request %d spells the text of reply %d in other characters, which a recorder may have done",
				t.label, kept.label)
		case !held:
			out.fail(record.LostText, kept,
				"reply %d had text beside its calls: %q\nrequest %d does not hold it in its place",
				kept.label, clip(text), t.label).of(&kept.Said)
		case doubled:
			out.fail(record.LostText, kept, "request %d holds the text of reply %d twice over: %q",
				t.label, kept.label, clip(text)).of(&kept.Said).fix("Add a reply's text to the history once.")
		default:
			rest = after
			continue
		}
		return
	}
	if _, extends := t.own.Beyond(t.base.own); t.trimmed > 0 || !extends && !t.of.sees(eventlog.Prompts) {
		return // a summary may stand in for what was trimmed
	}
	for _, text := range unshared(t.own.Texts(wire.Text), t.base.own.Texts(wire.Text), strings.TrimSpace) {
		added := without(text, append(t.of.wordsUpTo(t.parent), t.base.own.Texts(wire.Text)...)...)
		if invented := t.of.isInvention(added); invented && t.of.sees(eventlog.Prompts) {
			out.fail(record.InventedText, t.parent, "request %d says that the model said %q", t.label, clip(added)).
				once()
		} else if invented {
			out.unsure("request %d says that the model said %q, which is in no recorded reply", t.label, clip(added))
		}
	}
}

// passagesOf joins each stretch of the model's text in a history, without white space.
func passagesOf(request *wire.Request) (passages []string) {
	for i, item := range request.Items {
		if item.Kind == wire.Text && i > 0 && request.Items[i-1].Kind == wire.Text {
			passages[len(passages)-1] += squeeze(item.Text)
		} else if item.Kind == wire.Text {
			passages = append(passages, squeeze(item.Text))
		}
	}
	return passages
}

// isInvention reports whether added text is more than a placeholder, such as "[no text]", or a call in words.
func (p *prompt) isInvention(added string) bool {
	const placeholderWords = 3
	return len(strings.Fields(added)) > placeholderWords && !slices.ContainsFunc(p.turns, func(t *turn) bool {
		return slices.ContainsFunc(t.calls, func(c *call) bool { return c.isNamedIn(added) })
	})
}

// wordsUpTo returns all that a history may say in the model's name: its texts, also without reasoning, and that.
// The text of an attempt which failed and was retried must be gone.
func (p *prompt) wordsUpTo(last *turn) (words []string) {
	for t := last; t != nil; t = t.parent {
		if words = append(words, t.Said.Reasoning); !t.wasRetried() {
			words = append(words, t.Said.Text)
			if spoken(t.Said.Text) != strings.TrimSpace(t.Said.Text) {
				words = append(words, spoken(t.Said.Text))
			}
		}
	}
	return words
}

// without takes one of each part out of a text, the longest first.
func without(text string, parts ...string) string {
	longestFirst := func(a, b string) int { return len(strings.TrimSpace(b)) - len(strings.TrimSpace(a)) }
	for _, part := range slices.SortedFunc(slices.Values(parts), longestFirst) {
		text = strings.Replace(text, strings.TrimSpace(part), "", 1)
	}
	return strings.TrimSpace(text)
}

// checkAnswerText checks that an answer is the model's last text. What the model said earlier may stand before it.
func checkAnswerText(t *turn, out *report) {
	p, answer := t.of, t.of.end.Answer
	text := cmp.Or(p.end.Sought, spoken(t.Said.Text))
	if !p.sees(eventlog.Layout) {
		checkPrintedText(t, text, out)
		return
	}
	// The last text goes first, since an earlier one may also stand inside it.
	added := answer
	for _, own := range []string{strings.TrimSpace(t.Said.Text), text} {
		if at := strings.LastIndex(answer, own); at >= 0 {
			added = answer[:at] + answer[at+len(own):]
			break
		}
	}
	var earlier, remarks []string
	for before := t.parent; before != nil; before = before.parent {
		if !before.wasRetried() {
			earlier = append(earlier, before.Said.Text)
		}
		if len(before.calls) > 0 {
			remarks = append(remarks, before.Said.Text)
		}
	}
	for _, other := range p.turns {
		if t.agent != nil && other.agent == nil { // the first agent's words before a handoff
			earlier, remarks = append(earlier, other.Said.Text), append(remarks, other.Said.Text)
		}
	}
	if p.end.Output == nil && without(added, remarks...) != strings.TrimSpace(added) {
		out.fail(record.JoinedRemarks, t, "the answer also holds what the model said earlier: %q", clip(answer))
	}
	added = without(added, earlier...)
	leaks := p.leaksReasoning(added)
	if leaks {
		out.fail(record.LeakedReasoning, t, "the answer holds the model's reasoning: %q", clip(answer))
	}
	if !strings.Contains(answer, text) || added == text {
		// White space is kept, since it may be all that differs.
		out.fail(record.LostText, t, "the model said %q\nthe answer is %q",
			safe.Clip(text, mostQuoted), safe.Clip(answer, mostQuoted))
	} else if added != "" && !leaks {
		v := out.fail(record.InventedText, t, "the model said %q\nthe answer adds %q", clip(text), clip(added))
		if t.parent != nil && t.parent.wasRetried() {
			v.fix(discardAttempt)
		}
	}
}

const discardAttempt = "Discard the text of an attempt that failed, before you send the request again."

// checkPrintedText is checkAnswerText for an answer that stands among other output, in any decoration.
func checkPrintedText(t *turn, text string, out *report) {
	p, output := t.of, t.of.end.Answer
	lines := printed.LinesWith(output, slice.First(printed.Words(text)))
	switch {
	case p.leaksReasoning(lines):
		out.fail(record.LeakedReasoning, t, "the model's reasoning stands in the answer: %q", clip(lines))
	case !printed.Holds(output, text) || printed.Glues(output, text):
		out.fail(record.LostText, t, "the model said %q\nit printed %q",
			safe.Clip(text, mostQuoted), safe.Clip(printed.From(output, lines), mostQuoted))
	case p.leaksReasoning(output):
		out.unsure("the model's reasoning is on stdout, and relay cannot tell whether it is shown apart from " +
			"the answer")
	case t.parent == nil || !t.parent.wasRetried() || spoken(t.parent.Said.Text) == "":
	case printed.Holds(output, t.parent.Said.Text+text):
		out.fail(record.InventedText, t, "the text of reply %d, which failed, stands in front of the answer: %q",
			t.parent.label, clip(lines)).fix(discardAttempt)
	case printed.Count(output, t.parent.Said.Text) > printed.Count(output, text):
		out.unsure("the text of an attempt that failed is on stdout, and relay cannot tell whether it is taken back")
	}
}

// leaksReasoning reports whether text holds what the model only thought, in any reply.
func (p *prompt) leaksReasoning(text string) bool {
	return slices.ContainsFunc(p.turns, func(t *turn) bool {
		thought := squeeze(t.Said.Reasoning)
		return thought != "" && strings.Contains(squeeze(text), thought)
	})
}
