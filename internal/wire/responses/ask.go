package responses

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
)

// Ask implements [wire.API]. It sends the whole history, and refers to nothing that is stored.
func (API) Ask(q wire.Question) (route string, body []byte) {
	var items []json.RawMessage
	for _, turn := range q.History {
		if turn.Reply != nil {
			items = append(items, echo(turn.Reply)...)
			continue
		}
		for _, item := range turn.Items {
			if made := spellItem(item); made != nil {
				items = append(items, rawjson.Encoder{}.Object(nil, made))
			}
		}
	}
	request := object{{"model", q.Model}}
	if system := q.System(); system != nil {
		request.Set("instructions", strings.Join(system, "\n"))
	}
	request.Set("input", rawjson.Of(items))
	var tools list
	for _, tool := range q.Tools {
		tools = append(tools, &object{
			{"type", "function"}, {"name", tool.Name}, {"description", tool.Description},
			{"parameters", wire.Schema(tool)}, {"strict", q.Controls.Strict},
		})
	}
	if tools != nil {
		request.Set("tools", tools)
	}
	if setControls(&request, q.Controls); q.Stream {
		request.Set("stream", true)
	}
	return info.Route, rawjson.Encoder{}.Object(nil, request)
}

func spellItem(item wire.Item) object {
	switch call := item.Call; item.Kind {
	case wire.User:
		return object{{"role", "user"}, {"content", item.Text}}
	case wire.Text:
		return object{{"role", "assistant"}, {"content", item.Text}}
	case wire.Call:
		return object{
			{"type", callItem}, {"call_id", call.ID}, {"name", call.Name}, {"arguments", wire.OrEmpty(call.Arguments)},
		}
	case wire.Result:
		return object{{"type", resultItem}, {"call_id", call.ID}, {"output", item.Text}}
	}
	return nil
}

// echo returns a reply's items. A call keeps the id that it was first given, which is the one that is answered.
func echo(reply []byte) (items []json.RawMessage) {
	var r reader
	r.read(reply)
	for _, o := range r.outputs {
		raw := o.spelled()
		if stated := rawjson.FieldsOf(raw); o.kind == callItem && stated.Text("call_id") != o.callID {
			stated["call_id"] = o.callID
			raw = rawjson.Of(stated)
		}
		items = append(items, raw)
	}
	return items
}

func setControls(request *object, c wire.Controls) {
	if c.Tool != "" {
		request.Set("tool_choice", &object{{"type", "function"}, {"name", c.Tool}})
	} else if c.Choice != "" {
		request.Set("tool_choice", string(c.Choice))
	}
	if c.OneCall {
		request.Set("parallel_tool_calls", false)
	}
	if c.MaxTokens > 0 {
		request.Set(info.TokenField, c.MaxTokens)
	}
	if c.Reasoning {
		request.Set("reasoning", &object{{"effort", "low"}, {"summary", "auto"}})
		request.Set("include", json.RawMessage(`["reasoning.encrypted_content"]`))
	}
}

// Controls implements [wire.API]. Here a tool is strict unless it says otherwise.
func (API) Controls(request *wire.Request) wire.Controls {
	body := rawjson.FieldsOf(request.Body)
	effort := body.Child("reasoning").Text("effort")
	c := wire.Controls{
		Tool: body.Child("tool_choice").Text("name"), OneCall: request.OneCall, MaxTokens: body.Int(info.TokenField),
		Reasoning: effort != "" && effort != "none",
		Strict: len(request.Tools) > 0 &&
			!slices.ContainsFunc(body.List("tools"), func(tool fields) bool { return tool["strict"] == false }),
	}
	c.Choice = wire.OpenAIChoice(body.Text("tool_choice"), c.Tool)
	return c
}
