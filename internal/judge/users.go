package judge

import (
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// checkSeparation checks that nothing of another user's conversation is in a prompt's requests or its answer.
func checkSeparation(p *prompt, out *report) {
	if p.beside == nil {
		return
	}
	own := slices.Concat(p.words(), p.outputs(), []string{p.Terms.System})
	look := func(text string, holds func(message, text string) bool) {
		if slices.ContainsFunc(own, func(mine string) bool { return holds(mine, text) }) {
			return
		}
		for _, t := range p.turns {
			if slices.ContainsFunc(t.Asked.Items, func(item wire.Item) bool {
				return holds(item.Text, text) || wire.Key(item.Call.Name, item.Call.Arguments) == text
			}) {
				out.fail(record.CrossedUsers, t, "request %d holds this of the other user's: %s", t.label, clip(text)).
					once()
			}
		}
		if p.end != nil && holds(p.end.Answer, text) {
			out.fail(record.CrossedUsers, nil, "the answer holds this of the other user's: %s", clip(text)).once()
		}
	}
	for _, text := range slice.Keep(p.beside.words(), isTelling) {
		look(text, strings.Contains)
	}
	for _, output := range slice.Keep(p.beside.outputs(), isTelling) {
		look(output, wire.Carries)
	}
}

// isTelling reports whether a text is more than a loop's own wrapping may hold by chance.
func isTelling(text string) bool {
	const shortest = 3
	return len(text) >= shortest && !nod.MatchString(text)
}

// outputs returns what the tools gave.
func (p *prompt) outputs() (outputs []string) {
	for _, r := range p.runs {
		outputs = append(outputs, strings.TrimSpace(r.Output()))
	}
	return outputs
}

// words returns the question, and the model's texts and calls.
func (p *prompt) words() (words []string) {
	words = append(words, strings.TrimSpace(p.Text))
	for _, t := range p.turns {
		words = append(words, spoken(t.Said.Text))
		for _, c := range t.calls {
			words = append(words, c.key)
		}
	}
	return words
}
