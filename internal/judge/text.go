package judge

import (
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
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

// checkTexts checks that what the model said beside its calls stays in the request after a turn,
// in order and with nothing added.
func (j *judge) checkTexts(turn, trimmedUpTo int) {
	if j.found(record.LostText) {
		return
	}
	request := j.turn(turn + 1).Asked
	rest, passages := request.TextOf(wire.Text), passagesOf(request)
	for _, kept := range j.kept {
		said := j.turn(kept).Said
		text := spoken(said.Text)
		// JavaScript counts the mark as space.
		blank := strings.TrimSpace(strings.ReplaceAll(text, wire.ByteOrderMark, "")) == ""
		if kept <= trimmedUpTo || blank || len(said.Calls) == 0 && said.Finish != wire.FinishPaused ||
			said.Failure != nil || wire.CutShort(said) && j.rules.Foreign {
			continue
		}
		_, after, held := strings.Cut(rest, text)
		if !held {
			j.find(record.LostText, kept, j.unlessReported(),
				"reply %d had text beside its calls: %q\nrequest %d does not hold it in its place", kept,
				clip(text), turn+1)
			return
		} else if doubled := squeeze(said.Text + said.Text); slices.Contains(passages, doubled) &&
			!j.saidInAReply(doubled) {
			j.find(record.LostText, kept, j.unlessReported(), "request %d holds the text of reply %d twice over: %q",
				turn+1, kept, clip(text))
			return
		}
		rest = after
	}
	if trimmedUpTo == 0 && !j.found(record.InventedText) { // a summary may stand in for what was trimmed
		j.checkAddedText(turn)
	}
}

// saidInAReply reports whether a passage is the whole text of a reply that is kept. One may be another's twice over.
func (j *judge) saidInAReply(passage string) bool {
	return slices.ContainsFunc(j.kept, func(turn int) bool { return squeeze(j.turn(turn).Said.Text) == passage })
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

// placeholderWords is the most words of a stand-in for empty content, such as "[no text]".
const placeholderWords = 3

// checkAddedText looks for words that the history puts in the model's mouth. To spell out a call in words is not that.
func (j *judge) checkAddedText(turn int) {
	known := append(j.turn(1).Asked.Texts(wire.Text), j.wordsUpTo(turn)...)
	for _, text := range j.turn(turn + 1).Asked.Texts(wire.Text) {
		spellsCall := slices.ContainsFunc(slices.Concat(j.calls...), func(c *trackedCall) bool {
			return strings.Contains(text, c.Name)
		})
		if added := without(text, known...); !spellsCall && len(strings.Fields(added)) > placeholderWords {
			j.find(record.InventedText, turn, j.unlessReported(), "request %d says that the model said %q",
				turn+1, clip(added))
			return
		}
	}
}

// textsUpTo returns the text of each reply up to a turn. That of an attempt which failed and was retried must be gone.
func (j *judge) textsUpTo(last int) (texts []string) {
	for turn := 1; turn <= last; turn++ {
		if !j.retried(turn) {
			texts = append(texts, j.turn(turn).Said.Text)
		}
	}
	return texts
}

// wordsUpTo returns all that a history may say in the model's name: also its reasoning, and its texts without that.
func (j *judge) wordsUpTo(last int) (words []string) {
	for _, text := range j.textsUpTo(last) {
		if words = append(words, text); spoken(text) != strings.TrimSpace(text) {
			words = append(words, spoken(text))
		}
	}
	for _, e := range j.exchanges[:last] {
		words = append(words, e.Said.Reasoning)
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
func (j *judge) checkAnswerText(turn int, answer string) {
	said := j.turn(turn).Said
	text := spoken(said.Text)
	// The last text goes first, since an earlier one may also stand inside it.
	added := answer
	for _, own := range []string{strings.TrimSpace(said.Text), text} {
		if at := strings.LastIndex(answer, own); at >= 0 {
			added = answer[:at] + answer[at+len(own):]
			break
		}
	}
	added = without(added, j.textsUpTo(turn-1)...)
	if j.leaksReasoning(added) {
		j.find(record.LeakedReasoning, turn, j.unlessReported(),
			"the answer holds the model's reasoning: %q", clip(answer))
	}
	switch {
	case !strings.Contains(answer, text), added == text:
		// White space is kept, since it may be all that differs.
		j.find(record.LostText, turn, j.unlessReported(), "the model said %q\nthe answer is %q",
			safe.Clip(text, mostQuoted), safe.Clip(answer, mostQuoted))
	case added != "" && !j.found(record.LeakedReasoning) && (j.rules.Program == nil || !SoundsLikeError(added)):
		j.find(record.InventedText, turn, j.unlessReported(), "the model said %q\nthe answer adds %q",
			clip(text), clip(added))
	}
}

// leaksReasoning reports whether text holds what the model only thought, in any reply.
func (j *judge) leaksReasoning(text string) bool {
	return slices.ContainsFunc(j.exchanges, func(e wire.Exchange) bool {
		thought := squeeze(e.Said.Reasoning)
		return thought != "" && strings.Contains(squeeze(text), thought)
	})
}
