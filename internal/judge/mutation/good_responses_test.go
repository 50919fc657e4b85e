package mutation_test

import (
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

// inInput edits the input of each request that follows a reply.
func inInput(edit func(input []any) []any) mutant {
	return mutant{body: func(body object) {
		if input := body["input"].([]any); len(input) > 1 {
			body["input"] = edit(input)
		}
	}}
}

func inInputItems(kind string, edit func(item object)) mutant {
	return inInput(func(input []any) []any {
		for _, item := range input {
			if isItem(kind)(item) {
				edit(item.(object))
			}
		}
		return input
	})
}

func isItem(kind string) func(any) bool {
	return func(item any) bool { return item.(object)["type"] == kind }
}

func init() {
	rejected, lostField := []record.Code{record.RejectedRequest}, []record.Code{record.LostField}
	ownContraries[spec.Responses] = []contrary{
		{`the reasoning back with the call`, lostField, inInput(func(input []any) []any {
			return slices.DeleteFunc(input, isItem("reasoning"))
		})},
		{`the reasoning over`, lostField, mutant{
			later: true,
			body:  inInput(func(input []any) []any { return slices.DeleteFunc(input, isItem("reasoning")) }).body,
		}},
		{`encrypted content of a finished item`, lostField, inInputItems("reasoning", func(item object) {
			item["encrypted_content"] = item["encrypted_content"].(string)[:8]
		})},
		{`with their encrypted content`, rejected, inInputItems("reasoning", func(item object) {
			delete(item, "encrypted_content")
		})},
		{`Sends whole items`, rejected, inInputItems("message", func(item object) { item["type"] = "item_reference" })},
		{`Sends each item once`, rejected, inInput(func(input []any) []any {
			return slices.Insert(input, 1, input[1])
		})},
		{`makes up no item id`, rejected, inInputItems("function_call", func(item object) {
			item["id"] = item["call_id"]
		})},
		{`text before its calls`, rejected, inInput(func(input []any) []any {
			input[1], input[2] = input[2], input[1]
			return input
		})},
		{`the whole history in each request`, rejected, mutant{body: func(body object) {
			// The ids of a reply and its items share their middle.
			if input := body["input"].([]any); len(input) > 1 {
				body["previous_response_id"] = "resp_" + strings.Split(input[1].(object)["id"].(string), "_")[1]
				body["input"] = input[2:]
			}
		}}},
	}
}
