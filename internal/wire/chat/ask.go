package chat

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
)

// Ask implements [wire.API].
func (API) Ask(q wire.Question) (route string, body []byte) {
	var messages []fields
	for _, turn := range q.History {
		if turn.FromModel() {
			messages = append(messages, modelMessage(turn))
			continue
		}
		for _, item := range turn.Items {
			message := fields{"role": roles[item.Kind], "content": item.Text}
			if item.Kind == wire.Result {
				message["tool_call_id"] = item.Call.ID
			}
			messages = append(messages, message)
		}
	}
	request := object{{"model", q.Model}, {"messages", rawjson.Of(messages)}}
	var tools list
	for _, tool := range q.Tools {
		function := &object{{"name", tool.Name}, {"description", tool.Description}, {"parameters", wire.Schema(tool)}}
		if q.Controls.Strict {
			function.Set("strict", true)
		}
		tools = append(tools, &object{{"type", "function"}, {"function", function}})
	}
	if tools != nil {
		request.Set("tools", tools)
	}
	setControls(&request, q.Controls)
	if q.Stream {
		request.Set("stream", true)
		request.Set(wire.StreamOptions, &object{{"include_usage", true}})
	}
	return info.Route, rawjson.Encoder{}.Object(nil, request)
}

var roles = map[wire.Kind]string{wire.System: "system", wire.User: "user", wire.Result: "tool"}

func setControls(request *object, c wire.Controls) {
	if c.Tool != "" {
		request.Set("tool_choice", &object{{"type", "function"}, {"function", &object{{"name", c.Tool}}}})
	} else if c.Choice != "" {
		request.Set("tool_choice", string(c.Choice))
	}
	if c.OneCall {
		request.Set("parallel_tool_calls", false)
	}
	if c.MaxTokens > 0 {
		request.Set(wire.MaxCompletionTokens, c.MaxTokens)
	}
	if c.Reasoning {
		request.Set(wire.ReasoningEffort, "low")
	}
}

// Controls implements [wire.API].
func (API) Controls(request *wire.Request) wire.Controls {
	body := bodyOf(request)
	effort := cmp.Or(body.Text(wire.ReasoningEffort), body.Child("reasoning").Text("effort"))
	c := wire.Controls{
		Tool: body.Child("tool_choice").Child("function").Text("name"), OneCall: request.OneCall,
		MaxTokens: cmp.Or(body.Int(wire.MaxCompletionTokens), body.Int(wire.MaxTokens)),
		Reasoning: effort != "" && effort != "none",
		Strict: len(request.Tools) > 0 && !slices.ContainsFunc(body.List("tools"), func(tool fields) bool {
			return tool.Child("function")["strict"] != true
		}),
	}
	c.Choice = wire.OpenAIChoice(body.Text("tool_choice"), c.Tool)
	return c
}

func modelMessage(turn wire.Turn) fields {
	message, text := fields{}, (&wire.Request{Items: turn.Items}).TextOf(wire.Text)
	var entries [][]fields
	if turn.Reply != nil {
		var reply wire.Exchange
		reply.Status, reply.Reply = 200, string(turn.Reply)
		s := see(reply, nil)
		message, entries = s.otherFields(), s.calls
	}
	var calls []fields
	for _, item := range turn.Items {
		if item.Kind != wire.Call {
			continue
		}
		call := fields{}
		if len(calls) < len(entries) {
			for _, entry := range entries[len(calls)] {
				maps.Copy(call, entry)
			}
			delete(call, "index")
		}
		call["id"], call["type"] = item.Call.ID, "function"
		call["function"] = fields{"name": item.Call.Name, "arguments": wire.OrEmpty(item.Call.Arguments)}
		calls = append(calls, call)
	}
	message["role"], message["content"] = "assistant", text
	if delete(message, "tool_calls"); calls != nil {
		if message["tool_calls"] = calls; text == "" {
			message["content"] = json.RawMessage("null")
		}
	}
	return message
}

// streamedFields are those beyond the reference for which it is known how their pieces join.
var streamedFields = []string{"reasoning_content", "reasoning", "reasoning_details", "extra_content"}

// otherFields returns what a reply's message holds: all of a whole one, and of a stream the streamedFields.
func (s *seen) otherFields() fields {
	all := fields{}
	for _, delta := range s.deltas {
		for key, value := range delta {
			if value == nil || key == "refusal" || s.stream && !slices.Contains(streamedFields, key) {
				continue
			}
			switch value := value.(type) {
			case string:
				all[key] = all.Text(key) + value
			case []any:
				earlier, _ := all[key].([]any)
				all[key] = append(append([]any{}, earlier...), value...)
			default:
				all[key] = value
			}
		}
	}
	return all
}
