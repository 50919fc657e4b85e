package mutation_test

import (
	"cmp"
	"encoding/json"
	"regexp"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// spellers write a request's history and tools into the body of each API.
var spellers = map[string]func(*wire.Request, object){
	spec.Chat: spellChat, spec.Responses: spellResponses, spec.Messages: spellMessages,
	spec.Gemini: spellGemini, spec.Converse: spellConverse,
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
	system, messages := inTurns(request.Items, "assistant", "content", func(item wire.Item) object {
		switch call := item.Call; item.Kind {
		case wire.Call:
			return object{
				"type": "tool_use", "id": call.ID, "name": call.Name, "input": json.RawMessage(call.Arguments),
			}
		case wire.Result:
			return object{"type": "tool_result", "tool_use_id": call.ID, "content": item.Text}
		}
		return object{"type": "text", "text": item.Text}
	})
	var tools []object
	for _, tool := range request.Tools {
		tools = append(tools, object{
			"name": tool.Name, "description": tool.Description, "input_schema": tool.Parameters,
		})
	}
	body["system"], body["messages"], body["tools"] = system, messages, tools
}

// inTurns spells each item, and puts those of one role that follow each other into one turn, under key.
// The system prompts stand apart.
func inTurns(items []wire.Item, model, key string, spell func(wire.Item) object) (system, turns []object) {
	for _, item := range items {
		role := map[string]string{"user": "user", "assistant": model}[roles[item.Kind]]
		switch last := len(turns) - 1; {
		case item.Kind == wire.Served:
		case item.Kind == wire.System:
			system = append(system, spell(item))
		case last >= 0 && turns[last]["role"] == role:
			turns[last][key] = append(turns[last][key].([]object), spell(item))
		default:
			turns = append(turns, object{"role": role, key: []object{spell(item)}})
		}
	}
	if turns == nil { // no API takes a request without one
		turns = []object{{"role": "user", key: []object{spell(wire.Item{Kind: wire.User, Text: "."})}}}
	}
	return system, turns
}

// givenByRelay matches the id that [wire.PairInOrder] gives a call that has none.
var givenByRelay = regexp.MustCompile(`^\w+ #\d+$`)

func spellGemini(request *wire.Request, body object) {
	// A result that answers no call still needs a name.
	names, latest := map[string]string{}, "unknown"
	system, contents := inTurns(request.Items, "model", "parts", func(item wire.Item) object {
		function := object{}
		if id := item.Call.ID; id != "" && !givenByRelay.MatchString(id) {
			function["id"] = id
		}
		switch item.Kind {
		case wire.Call:
			names[item.Call.ID], latest = item.Call.Name, item.Call.Name
			function["name"], function["args"] = item.Call.Name, json.RawMessage(item.Call.Arguments)
			return object{"functionCall": function}
		case wire.Result:
			function["name"], function["response"] = cmp.Or(names[item.Call.ID], latest), object{"output": item.Text}
			return object{"functionResponse": function}
		}
		return object{"text": item.Text}
	})
	var tools []object
	for _, tool := range request.Tools {
		tools = append(tools, object{
			"name": tool.Name, "description": tool.Description, "parametersJsonSchema": tool.Parameters,
		})
	}
	body["systemInstruction"], body["contents"] = object{"parts": system}, contents
	body["tools"] = []object{{"functionDeclarations": tools}}
}

func spellConverse(request *wire.Request, body object) {
	body["system"], body["messages"] = inTurns(request.Items, "assistant", "content", func(item wire.Item) object {
		switch call := item.Call; item.Kind {
		case wire.Call:
			return object{"toolUse": object{
				"toolUseId": call.ID, "name": call.Name, "input": json.RawMessage(call.Arguments),
			}}
		case wire.Result:
			return object{"toolResult": object{"toolUseId": call.ID, "content": []object{{"text": item.Text}}}}
		}
		return object{"text": item.Text}
	})
	var tools []object
	for _, tool := range request.Tools {
		described := object{"name": tool.Name, "inputSchema": object{"json": tool.Parameters}}
		if tool.Description != "" {
			described["description"] = tool.Description
		}
		tools = append(tools, object{"toolSpec": described})
	}
	if body["toolConfig"] = nil; tools != nil {
		body["toolConfig"] = object{"tools": tools}
	}
}
