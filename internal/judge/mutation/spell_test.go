package mutation_test

import (
	"encoding/json"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// spellers write a request's history and tools into the body of each API.
var spellers = map[string]func(*wire.Request, object){
	spec.Chat: spellChat, spec.Responses: spellResponses, spec.Messages: spellMessages,
}

var roles = map[wire.Kind]string{
	wire.System: "system", wire.User: "user", wire.Text: "assistant", wire.Call: "assistant", wire.Result: "user",
}

func spellChat(request *wire.Request, body object) {
	var messages, tools []object
	for i, item := range request.Items {
		switch item.Kind {
		case wire.Result:
			messages = append(messages, object{"role": "tool", "tool_call_id": item.Call.ID, "content": item.Text})
		case wire.Call:
			if i == 0 || request.Items[i-1].Kind != wire.Text && request.Items[i-1].Kind != wire.Call {
				messages = append(messages, object{"role": "assistant"})
			}
			last := messages[len(messages)-1]
			calls, _ := last["tool_calls"].([]object)
			last["tool_calls"] = append(calls, object{
				"id": item.Call.ID, "type": "function",
				"function": object{"name": item.Call.Name, "arguments": item.Call.Arguments},
			})
		default:
			messages = append(messages, object{"role": roles[item.Kind], "content": item.Text})
		}
	}
	for _, tool := range request.Tools {
		tools = append(tools, object{"type": "function", "function": tool})
	}
	body["messages"], body["tools"] = messages, tools
}

func spellResponses(request *wire.Request, body object) {
	var input, tools []object
	for _, item := range request.Items {
		switch item.Kind {
		case wire.Served:
		case wire.Result:
			input = append(input, object{"type": "function_call_output", "call_id": item.Call.ID, "output": item.Text})
		case wire.Call:
			input = append(input, object{
				"type": "function_call", "call_id": item.Call.ID, "name": item.Call.Name,
				"arguments": item.Call.Arguments,
			})
		default:
			input = append(input, object{"role": roles[item.Kind], "content": item.Text})
		}
	}
	for _, tool := range request.Tools {
		tools = append(tools, object{
			"type": "function", "name": tool.Name, "description": tool.Description, "parameters": tool.Parameters,
		})
	}
	body["instructions"], body["input"], body["tools"] = nil, input, tools
}

func spellMessages(request *wire.Request, body object) {
	var system, messages, tools []object
	for _, item := range request.Items {
		block := object{"type": "text", "text": item.Text}
		switch item.Kind {
		case wire.Served:
			continue
		case wire.System:
			system = append(system, block)
			continue
		case wire.Result:
			block = object{"type": "tool_result", "tool_use_id": item.Call.ID, "content": item.Text}
		case wire.Call:
			block = object{
				"type": "tool_use", "id": item.Call.ID, "name": item.Call.Name,
				"input": json.RawMessage(item.Call.Arguments),
			}
		}
		if len(messages) == 0 || messages[len(messages)-1]["role"] != roles[item.Kind] {
			messages = append(messages, object{"role": roles[item.Kind], "content": []object{}})
		}
		last := messages[len(messages)-1]
		last["content"] = append(last["content"].([]object), block)
	}
	if messages == nil { // the API takes no request without one
		messages = []object{{"role": "user", "content": "."}}
	}
	for _, tool := range request.Tools {
		tools = append(tools, object{
			"name": tool.Name, "description": tool.Description, "input_schema": tool.Parameters,
		})
	}
	body["system"], body["messages"], body["tools"] = system, messages, tools
}
