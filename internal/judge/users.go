package judge

import (
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// checkSeparation checks that nothing of another user's conversation is in a prompt's requests or its answer.
func checkSeparation(p *prompt, out *report) {
	if p.beside == nil {
		return
	}
	own, others := p.words(), p.beside.words()
	for _, text := range others {
		if slices.ContainsFunc(own, func(mine string) bool { return strings.Contains(mine, text) }) {
			continue
		}
		for _, t := range p.turns {
			if slices.ContainsFunc(t.Asked.Items, func(item wire.Item) bool {
				return strings.Contains(item.Text, text) || wire.Key(item.Call.Name, item.Call.Arguments) == text
			}) {
				out.fail(record.CrossedUsers, t, "request %d holds this of the other user's: %s", t.label, clip(text)).once()
			}
		}
		if p.end != nil && strings.Contains(p.end.Answer, text) {
			out.fail(record.CrossedUsers, nil, "the answer holds this of the other user's: %s", clip(text)).once()
		}
	}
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
