package messages

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
)

// Ask implements [wire.API].
func (API) Ask(q wire.Question) (route string, body []byte) {
	var history []json.RawMessage
	for _, turn := range q.History {
		if m := messageOf(turn); m.Content != nil {
			history = append(history, withOwnFields(m, turn.Reply))
		}
	}
	request := object{{"model", q.Model}, {maxTokens, cmp.Or(q.Controls.MaxTokens, defaultMaxTokens)}}
	if system := q.System(); system != nil {
		request.Set("system", strings.Join(system, "\n"))
	}
	request.Set("messages", rawjson.Of(history))
	var tools list
	for _, tool := range q.Tools {
		made := &object{{"name", tool.Name}, {"description", tool.Description}, {"input_schema", wire.Schema(tool)}}
		if tools = append(tools, made); q.Controls.Strict {
			made.Set("strict", true)
		}
	}
	if tools != nil {
		request.Set("tools", tools)
	}
	if setControls(&request, q.Controls); q.Stream {
		request.Set("stream", true)
	}
	return info.Route, rawjson.Encoder{}.Object(nil, request)
}

func messageOf(turn wire.Turn) message {
	if turn.Reply != nil {
		var r reader
		return r.asMessage(r.read(turn.Reply).Text)
	}
	m := message{Role: "user"}
	if turn.FromModel() {
		m.Role = "assistant"
	}
	for _, item := range turn.Items {
		switch call := item.Call; {
		case item.Kind == wire.Call:
			m.Content = append(m.Content,
				block{Type: "tool_use", ID: call.ID, Name: call.Name, Input: wire.ObjectOr(call.Arguments)})
		case item.Kind == wire.Result:
			m.Content = append(m.Content,
				block{Type: "tool_result", CallID: call.ID, Content: rawjson.Of(item.Text), IsError: item.IsError})
		case item.Kind != wire.System && strings.TrimSpace(item.Text) != "":
			m.Content = append(m.Content, block{Type: "text", Text: item.Text})
		}
	}
	return m
}

// withOwnFields spells a message. Each call keeps the fields that it had in the reply, as it does in the SDKs,
// since gateways put signatures there.
func withOwnFields(m message, reply []byte) json.RawMessage {
	started := rawjson.FieldsOf(reply).List("content")
	for event := range wire.Events(reply) {
		started = append(started, rawjson.FieldsOf(event.Data).Child("content_block"))
	}
	var blocks []any
	for _, b := range m.Content {
		at := slices.IndexFunc(started, func(f rawjson.Fields) bool { return b.isCall() && f.Text("id") == b.ID })
		if blocks = append(blocks, b); at >= 0 && started[at] != nil {
			started[at]["name"], started[at]["input"] = b.Name, b.Input
			blocks[len(blocks)-1] = started[at]
			started = slices.Delete(started, at, at+1)
		}
	}
	return rawjson.Encoder{}.Object(nil, object{{"role", m.Role}, {"content", rawjson.Of(blocks)}})
}

// asMessage returns a reply that has been read, as it goes back. Its text is one block, so that none is blank.
func (r *reader) asMessage(text string) message {
	turn := message{Role: "assistant"}
	for _, b := range r.blocks {
		switch {
		case b.Type == "text" && strings.TrimSpace(text) != "":
			b.Text, text = text, ""
		case b.Type == "text":
			continue
		case b.Type == "thinking":
			b.Thinking = new(*cmp.Or(b.Thinking, new("")) + b.thinking.String())
		case b.isCall() || b.Input != nil:
			b.Input = json.RawMessage(wholeMembers(r.arguments(b, false)))
		}
		turn.Content = append(turn.Content, b.block)
	}
	return turn
}

var (
	choiceTypes = map[wire.Choice]string{"": "auto", wire.MustCall: "any", wire.NoCall: "none"}
	choices     = map[string]wire.Choice{"any": wire.MustCall, "tool": wire.MustCall, "none": wire.NoCall}
)

func setControls(request *object, c wire.Controls) {
	choice := &object{{"type", choiceTypes[c.Choice]}}
	if c.Tool != "" {
		choice = &object{{"type", "tool"}, {"name", c.Tool}}
	}
	if c.OneCall {
		choice.Set("disable_parallel_tool_use", true)
	}
	if c.Choice != "" || c.OneCall {
		request.Set("tool_choice", choice)
	}
	if c.Reasoning {
		request.Set("thinking", &object{{"type", "enabled"}, {"budget_tokens", wire.ThinkingBudget}})
	}
}

// Controls implements [wire.API].
func (API) Controls(request *wire.Request) wire.Controls {
	body := rawjson.FieldsOf(request.Body)
	choice, thinking := body.Child("tool_choice"), body.Child("thinking").Text("type")
	return wire.Controls{
		Choice: choices[choice.Text("type")], Tool: choice.Text("name"), OneCall: request.OneCall,
		MaxTokens: body.Int(maxTokens), Reasoning: thinking != "" && thinking != "disabled",
		Strict: len(request.Tools) > 0 &&
			!slices.ContainsFunc(body.List("tools"), func(tool fields) bool { return tool["strict"] != true }),
	}
}
