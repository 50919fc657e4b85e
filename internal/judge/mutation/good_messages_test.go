package mutation_test

import (
	"fmt"
	"slices"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

// inBlocks edits the blocks of each Messages turn of a role.
func inBlocks(role string, edit func(blocks []any) []any) mutant {
	return inMessages(role, func(message object) {
		if blocks, ok := message["content"].([]any); ok {
			message["content"] = edit(blocks)
		}
	})
}

// eachBlock edits every block of one of the types, in turns of either role.
func eachBlock(edit func(block object), types ...any) mutant {
	return mutant{body: func(body object) {
		for _, message := range body["messages"].([]any) {
			blocks, _ := message.(object)["content"].([]any)
			for _, block := range blocks {
				if slices.Contains(types, block.(object)["type"]) {
					edit(block.(object))
				}
			}
		}
	}}
}

func withoutBlocks(kind string) mutant {
	return inBlocks("assistant", func(blocks []any) []any {
		return slices.DeleteFunc(blocks, func(block any) bool { return block.(object)["type"] == kind })
	})
}

// renamingCalls gives a call and its result the same new id.
func renamingCalls(format string) mutant {
	return eachBlock(func(block object) {
		key := map[any]string{"tool_use": "id", "tool_result": "tool_use_id"}[block["type"]]
		block[key] = fmt.Sprintf(format, block[key])
	}, "tool_use", "tool_result")
}

func init() {
	lost, rejected := []record.Code{record.LostField}, []record.Code{record.RejectedRequest}
	runsTwice := ending(func(l *life) {
		for range 2 {
			_, _ = l.do(l.said[0].Calls[0])
		}
	})
	ownContraries[spec.Messages] = []contrary{
		{`thinking with its signature`, lost, eachBlock(func(block object) { block["signature"] = "" }, "thinking")},
		{`each redacted block`, lost, withoutBlocks("redacted_thinking")},
		{`even when it is empty`, lost, eachBlock(func(block object) { delete(block, "thinking") }, "thinking")},
		{`signature, in its place`, lost, inBlocks("assistant", func(b []any) []any {
			return []any{b[0], b[2], b[1], b[3]}
		})},
		{`^Echoes it unchanged`, lost, withoutBlocks("thinking")},
		{`never the provider's tool, whose`, []record.Code{record.UnansweredCall},
			inBlocks("user", func(blocks []any) []any {
				return append(blocks, object{
					"type": "tool_result", "tool_use_id": "srvtoolu_relay1", "content": "error: unknown tool",
				})
			})},
		{`whose blocks it keeps together`, lost, withoutBlocks("web_search_tool_result")},
		{`^Echoes ids`, rejected, renamingCalls("toolu_%.9s")},
		{`no other character into an id`, rejected, renamingCalls("tool:%s")},
		{`no blank text block`, rejected, inBlocks("assistant", func(blocks []any) []any {
			return slices.Insert(blocks, 0, any(object{"type": "text", "text": ""}))
		})},
		{`no empty text block in the result`, rejected, eachBlock(func(block object) {
			block["content"] = []object{{"type": "text", "text": block["content"]}}
		}, "tool_result")},
		{
			`error to the model as text`, rejected,
			eachBlock(func(block object) { delete(block, "content") }, "tool_result"),
		},
		{
			`^Sends the reply back`, []record.Code{record.LostText},
			eachBlock(func(block object) { block["text"] = "Wait." }, "text"),
		},
		{`reply back, and carries on`, []record.Code{record.CutAnswer}, mutant{reply: func(_ *life, said *record.Said) {
			said.Finish = "end_turn"
		}}},
		{`once at most`, []record.Code{record.RepeatedCall}, runsTwice},
		{`Sends "auto"`, rejected, setting("tool_choice", object{"type": "any"})},
	}
}
