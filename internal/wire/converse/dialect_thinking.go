package converse

import (
	"slices"
	"strings"
)

// What the model thinks. The two texts differ, so that a demand can tell from a request alone which had a signature.
const (
	signedThought   = "Let me work out what is being asked."
	unsignedThought = "The user wants an answer, so find one."
	signature       = "c2lnbmVkIGJ5IHJlbGF5+/8="
)

// redactedThoughts are in Base64. As Claude's do, the bytes that they stand for spell Base64 again.
var redactedThoughts = []string{"Y21Wc1lYa2djMlZoYkdWa0lERT0=", "Y21Wc1lYa2djMlZoYkdWa0lEST0="}

const reasoningContent = "reasoningContent"

var thinkingDialects = []quirk{{
	Name: "thinking-signed", Slot: "thinking",
	Plan:  reshape(func(d *draft) { d.addThinking(0, signedThought, signature) }),
	Shows: anyBlock(func(b *partialBlock) bool { return b.allThought() != "" && b.Reasoning.Text.Signature != "" }),
}, {
	Name: "thinking-unsigned", Slot: "thinking",
	Plan:  reshape(func(d *draft) { d.addThinking(0, unsignedThought, "") }),
	Shows: anyBlock(func(b *partialBlock) bool { return b.allThought() != "" && b.Reasoning.Text.Signature == "" }),
}, {
	Name: "thinking-last", Slot: "thinking",
	Plan: reshape(func(d *draft) {
		// A call that is cut must stay the last block.
		if len(d.Said.Calls) == 0 {
			d.addThinking(len(d.blocks), unsignedThought, "")
		}
	}),
	Shows: func(s *seen) bool {
		return strings.TrimSpace(s.Said.Text) != "" && len(s.blocks) > 1 && s.blocks[len(s.blocks)-1].Reasoning != nil
	},
}, {
	Name: "redacted-thinking", Slot: "thinking",
	Plan: reshape(func(d *draft) {
		for i, data := range redactedThoughts {
			sealed := delta(reasoningContent, "redactedContent", data)
			d.blocks = slices.Insert(d.blocks, i, draftBlock{whole: sealed, deltas: list{sealed}})
		}
	}),
	Shows: anyBlock(func(b *partialBlock) bool { return orZero(b.Reasoning).Redacted != "" }),
}}

func (d *draft) addThinking(at int, text, signature string) {
	whole, deltas := &object{{"text", text}}, d.deltas(reasoningContent, "text", text)
	if signature != "" {
		whole.Set("signature", signature)
		deltas = append(deltas, delta(reasoningContent, "signature", signature))
	}
	d.blocks = slices.Insert(d.blocks, at, draftBlock{
		whole: delta(reasoningContent, "reasoningText", whole), deltas: deltas,
	})
	d.Said.Reasoning += text
}

// changesThinking is false for a history that has lost all of its reasoning, or whose reasoning was never signed.
func changesThinking(body requestBody) bool {
	isForged := func(seal string) bool {
		return seal != signedThought+signature && !slices.Contains(redactedThoughts, seal)
	}
	if anyMessage(func(m message) bool { return slices.ContainsFunc(seals(m), isForged) })(body) {
		return true
	}
	last := seals(openTurn(body))
	return last != nil && !slices.Equal(last, []string{signedThought + signature}) &&
		!slices.Equal(last, redactedThoughts)
}

// seals returns all that each block of reasoning in a message holds, but for those that came unsigned.
func seals(m message) (all []string) {
	for _, b := range m.Content {
		if r := b.Reasoning; r != nil && r.Text.Text != unsignedThought {
			all = append(all, r.Text.Text+r.Text.Signature+r.Redacted)
		}
	}
	return all
}
