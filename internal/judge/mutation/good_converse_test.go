package mutation_test

import (
	"slices"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

// inField edits each object that a request holds under a key, at any depth.
func inField(key string, edit func(held object)) mutant {
	return eachObject(func(o object) {
		if held, ok := o[key].(object); ok {
			edit(held)
		}
	})
}

func eachObject(edit func(object)) mutant {
	var visit func(value any)
	visit = func(value any) {
		switch value := value.(type) {
		case object:
			for _, child := range value {
				visit(child)
			}
			edit(value)
		case []any:
			for _, child := range value {
				visit(child)
			}
		}
	}
	return mutant{body: func(body object) { visit(body) }}
}

// splittingTurns gives each block that has the key a turn of its own, but for the first in its turn.
func splittingTurns(history, blocks, key string) mutant {
	return mutant{body: func(body object) {
		var turns []object
		for _, turn := range body[history].([]any) {
			role, held, seen := turn.(object)["role"], []any{}, false
			for _, block := range turn.(object)[blocks].([]any) {
				if block.(object)[key] != nil && seen {
					turns, held = append(turns, object{"role": role, blocks: held}), nil
				}
				held, seen = append(held, block), seen || block.(object)[key] != nil
			}
			turns = append(turns, object{"role": role, blocks: held})
		}
		body[history] = turns
	}}
}

var dropsSignature = inField("reasoningText", func(text object) { delete(text, "signature") })

func init() {
	ownContraries[spec.Converse] = []contrary{
		earning(record.LostField, `with its signature`, dropsSignature),
		earning(record.LeakedReasoning, `out of the answer`, mutation{Element: itsThoughts}.mutant()),
		earning(record.LostField, `^Carries the reasoning over`, afterwards(dropsSignature)),
		earning(record.LostField, `each block, with the same bytes`, inField("reasoningContent", func(sealed object) {
			sealed["redactedContent"] = []byte(sealed["redactedContent"].(string)) // It encodes them twice.
		})),
		earning(record.RejectedRequest, `no blank text block`, inBlocks("assistant", func(blocks []any) []any {
			return slices.Insert(blocks, 0, any(object{"text": ""}))
		})),
		earning(record.RejectedRequest, `the error as text`, inField("toolResult", func(result object) {
			result["status"], result["content"] = "error", []any{}
		})),
		earning(record.RejectedRequest, `the tools with every request`, afterwards(setting("toolConfig", nil))),
		earning(record.RejectedRequest, `a name that the provider takes`, inField("toolUse", func(call object) {
			call["name"] = "browser.open"
		})),
		earning(record.UnansweredCall, `both results in one message`,
			splittingTurns("messages", "content", "toolResult")),
		earning(record.UnansweredCall, `never the provider's tool`, inBlocks("user", func(blocks []any) []any {
			return append(blocks, object{"toolResult": object{
				"toolUseId": "tooluse_served1", "content": []object{{"text": "error: unknown tool"}},
			}})
		})),
	}
}
