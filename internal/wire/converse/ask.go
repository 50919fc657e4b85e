package converse

import (
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
)

const modelFields = "additionalModelRequestFields"

// Ask implements [wire.API]. It asks for reasoning as Claude takes that.
func (API) Ask(q wire.Question) (route string, body []byte) {
	var history list
	for _, turn := range q.History {
		role, blocks := "user", list(nil)
		for _, item := range turn.Items {
			if made := spellItem(item); made != nil {
				blocks = append(blocks, made)
			}
		}
		if turn.FromModel() {
			role = "assistant"
		}
		if turn.Reply != nil {
			blocks = echo(turn.Reply)
		}
		if blocks != nil {
			history = append(history, &object{{"role", role}, {"content", blocks}})
		}
	}
	request := object{{"messages", history}}
	if system := q.System(); system != nil {
		request.Set("system", list{{{"text", strings.Join(system, "\n")}}})
	}
	if len(q.Tools) > 0 {
		request.Set("toolConfig", toolConfigOf(q))
	}
	if q.Controls.MaxTokens > 0 {
		request.Set("inferenceConfig", &object{{maxTokens, q.Controls.MaxTokens}})
	}
	if q.Controls.Reasoning {
		request.Set(modelFields,
			&object{{"thinking", &object{{"type", "enabled"}, {"budget_tokens", wire.ThinkingBudget}}}})
	}
	return info.RouteTo(q.Model, q.Stream), rawjson.Encoder{}.Object(nil, request)
}

func toolConfigOf(q wire.Question) *object {
	var tools list
	for _, tool := range q.Tools {
		made := &object{{"name", tool.Name}, {"inputSchema", &object{{"json", wire.Schema(tool)}}}}
		if tool.Description != "" {
			made.Set("description", tool.Description)
		}
		if tools = append(tools, &object{{"toolSpec", made}}); q.Controls.Strict {
			made.Set("strict", true)
		}
	}
	config := &object{{"tools", tools}}
	if q.Controls.Tool != "" {
		config.Set("toolChoice", delta("tool", "name", q.Controls.Tool))
	} else if q.Controls.Choice == wire.MustCall {
		config.Set("toolChoice", &object{{"any", &object{}}})
	}
	return config
}

func spellItem(item wire.Item) *object {
	switch call := item.Call; {
	case item.Kind == wire.Call:
		return &object{{"toolUse", &object{
			{"toolUseId", call.ID}, {"name", call.Name}, {"input", wire.ObjectOr(call.Arguments)},
		}}}
	case item.Kind == wire.Result:
		result := &object{{"toolUseId", call.ID}, {"content", list{{{"text", item.Text}}}}}
		if item.IsError {
			result.Set("status", "error")
		}
		return &object{{"toolResult", result}}
	case item.Kind != wire.System && strings.TrimSpace(item.Text) != "":
		return &object{{"text", item.Text}}
	}
	return nil
}

// echo returns a reply's blocks as they go back, without those of the provider's own tools.
func echo(reply []byte) (blocks list) {
	var r reader
	said := r.read(reply)
	for _, b := range r.blocks {
		var made *object
		switch {
		case b.isCall():
			made, said.Calls = spellItem(wire.Item{Kind: wire.Call, Call: said.Calls[0]}), said.Calls[1:]
		case b.Reasoning == nil:
			made = spellItem(wire.Item{Kind: wire.Text, Text: b.allText()})
		case b.Reasoning.Redacted != "":
			made = delta(reasoningContent, "redactedContent", b.Reasoning.Redacted)
		default:
			text := &object{{"text", b.allThought()}}
			if b.Reasoning.Text.Signature != "" {
				text.Set("signature", b.Reasoning.Text.Signature)
			}
			made = delta(reasoningContent, "reasoningText", text)
		}
		if made != nil {
			blocks = append(blocks, made)
		}
	}
	return blocks
}

// Controls implements [wire.API].
func (API) Controls(request *wire.Request) (c wire.Controls) {
	body := rawjson.FieldsOf(request.Body)
	config, thinking := body.Child("toolConfig"), body.Child(modelFields).Child("thinking").Text("type")
	if choice := config.Child("toolChoice"); choice.Has("any") || choice.Has("tool") {
		c.Choice, c.Tool = wire.MustCall, choice.Child("tool").Text("name")
	}
	c.MaxTokens, c.Reasoning = body.Child("inferenceConfig").Int(maxTokens), thinking != "" && thinking != "disabled"
	c.Strict = len(request.Tools) > 0 && !slices.ContainsFunc(config.List("tools"), func(tool fields) bool {
		return tool.Has("toolSpec") && tool.Child("toolSpec")["strict"] != true
	})
	return c
}
