// Package logged reads messages as tracers and transcripts keep them: in the spelling of any API,
// of OpenTelemetry's conventions, or of a framework, and often in a mix of those.
//
//	read := logged.Input(value)
//	fmt.Println(read.Items, read.Strange)
//
// A value is decoded JSON, or text that holds JSON.
package logged

import (
	"cmp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

type fields = rawjson.Fields

// Messages is what was logged of a request or a reply.
type Messages struct {
	// Items has the text of each of the model's messages before its calls. A result may name its tool.
	Items []wire.Item
	Tools []spec.Tool
	// Finishes holds each finish reason that is stated, in the words of package wire where it has one.
	Finishes []string
	// Chained is true if the request refers to a history that the provider keeps.
	Chained bool
	// Media is true if a result has a part that is not text.
	Media bool
	// Strange names the first role or part that may matter, and that could not be read.
	Strange string
}

// Input reads a request, its list of messages, or a bare prompt.
func Input(value any) (m Messages) {
	m.add(Decoded(value), wire.User)
	return m
}

// Output reads a reply, its message or its parts, or a bare answer.
func Output(value any) (m Messages) {
	m.add(Decoded(value), wire.Text)
	return m
}

// Entry reads one message or one part. Anything else has no items.
func Entry(entry map[string]any) (m Messages) {
	if isMessage(entry) || isPart(entry) {
		m.add(entry, wire.User)
	}
	return m
}

// Instructions reads a system prompt.
func Instructions(value any) []wire.Item {
	var m Messages
	m.addContent(value, wire.System)
	return m.Items
}

// Decoded returns the list or object that a text holds, however often it was quoted, or else the value itself.
func Decoded(value any) any {
	for inner := value; ; {
		text, isText := inner.(string)
		if text = strings.TrimSpace(text); !isText {
			return inner
		} else if text == "" || !strings.ContainsAny(text[:1], `[{"`) {
			return value
		} else if inner, isText = rawjson.Decode(text); !isText {
			return value
		}
	}
}

// add takes anything. What names no role is of the given kind.
func (m *Messages) add(value any, kind wire.Kind) {
	switch value := value.(type) {
	case nil:
	case []any:
		if len(value) > 0 && !slices.ContainsFunc(value, isKnown) {
			m.addText(textOf(value), kind)
			return
		}
		for _, entry := range value {
			m.add(entry, kind)
		}
	case map[string]any:
		switch {
		case isMessage(value):
			m.addMessage(value, kind)
		case isPart(value):
			m.addPart(value, kind)
		case !m.addEnvelope(value, kind):
			m.addText(textOf(value), kind)
		}
	default:
		m.addText(textOf(value), kind)
	}
}

func isKnown(value any) bool {
	if list, isList := value.([]any); isList {
		return slices.ContainsFunc(list, isKnown)
	}
	f := objectOf(value)
	return isMessage(f) || isPart(f) || first(f, contentKeys...) != nil
}

// contentKeys are those under which a request, a reply or a framework's wrapper has its messages.
var contentKeys = []string{
	"messages", "contents", "choices", "candidates", "generations", "input", "output", "message", "kwargs", "prompt",
	"completion",
}

// addEnvelope takes what holds messages, and reports whether it is that.
func (m *Messages) addEnvelope(f fields, kind wire.Kind) bool {
	inner := first(f, contentKeys...)
	if inner == nil {
		return false
	}
	if kind != wire.Text {
		for _, settings := range []fields{f, f.Child("config"), f.Child("toolConfig")} {
			m.addContent(first(settings, "system", "instructions", "system_instruction", "systemInstruction"),
				wire.System)
			m.Tools = append(m.Tools, Tools(settings["tools"])...)
		}
		m.Chained = m.Chained || IsChained(map[string]any(f))
	}
	if !isMessage(objectOf(inner)) || finishOf(objectOf(inner)) == "" {
		m.addFinish(f)
	}
	m.add(inner, kind)
	return true
}

// IsChained reports whether a request's settings refer to a history that the provider keeps.
func IsChained(settings any) bool {
	return first(objectOf(Decoded(settings)), "previous_response_id", "conversation") != nil
}

var kinds = map[string]wire.Kind{
	"system": wire.System, "developer": wire.System, "user": wire.User, "human": wire.User,
	"assistant": wire.Text, "model": wire.Text, "ai": wire.Text, "tool": wire.Result, "function": wire.Result,
}

func isMessage(f fields) bool {
	_, typeIsRole := kinds[f.Text("type")]
	return f.Text("role") != "" || f["parts"] != nil || f.Child("content")["parts"] != nil ||
		f["tool_calls"] != nil || f.Has("content") && (typeIsRole || f.Text("type") == "")
}

func (m *Messages) addMessage(f fields, kind wire.Kind) {
	if m.addFinish(f); f.Child("content")["parts"] != nil {
		m.addMessage(f.Child("content"), kind)
		return
	}
	role, content := strings.ToLower(cmp.Or(f.Text("role"), f.Text("type"))), first(f, "parts", "content", "contents")
	id := textOf(first(f, "tool_call_id", "toolCallId"))
	named, isRole := kinds[role]
	switch {
	case role == "thinking" || role == "reasoning":
		return
	case isRole:
		kind = named
	case id != "" || m.wasCalled(role): // LangChain's tracers may give a result the name of its tool as its role
		kind = wire.Result
	case role != "":
		m.Strange = cmp.Or(m.Strange, "the role "+role)
	}
	if kind == wire.Result && !slices.ContainsFunc(partsOf(content), isResult) {
		if tools := Tools(content); id == "" && objectOf(content) != nil && len(tools) > 0 {
			m.Tools = append(m.Tools, tools...) // Langfuse lists the tools so
			return
		}
		m.addResult(id, f.Text("name"), content)
		return
	}
	start := len(m.Items)
	m.addContent(content, kind)
	for _, calls := range []any{
		f["tool_calls"], f["toolCalls"], f["invalid_tool_calls"], f.Child("additional_kwargs")["tool_calls"],
	} {
		// A message may list its calls in several places.
		listed := slices.Clone(m.Items[start:])
		for _, entry := range listOf(Decoded(calls)) {
			call := callOf(objectOf(entry))
			isSame := func(item wire.Item) bool { return item.Kind == wire.Call && item.Call.ID == call.ID }
			if !slices.ContainsFunc(listed, isSame) {
				m.Items = append(m.Items, wire.Item{Kind: wire.Call, Call: call})
			}
		}
	}
	if kind == wire.Text {
		slices.SortStableFunc(m.Items[start:], func(a, b wire.Item) int { return cmp.Compare(a.Kind, b.Kind) })
	}
}

// wasCalled reports whether the model's last message calls the named tool.
func (m *Messages) wasCalled(name string) bool {
	for _, item := range slices.Backward(m.Items) {
		if item.Kind != wire.Call && item.Kind != wire.Result {
			break
		} else if item.Kind == wire.Call && strings.EqualFold(item.Call.Name, name) {
			return true
		}
	}
	return false
}

func (m *Messages) addContent(content any, kind wire.Kind) {
	parts := partsOf(content)
	if parts == nil && objectOf(content)["parts"] != nil {
		parts = listOf(objectOf(content)["parts"])
	} else if list, isList := content.([]any); isList {
		parts = list
	} else if parts == nil {
		m.addText(textOf(content), kind)
	}
	for _, part := range parts {
		if f := objectOf(part); f != nil {
			m.addPart(f, kind)
		} else {
			m.addText(textOf(part), kind)
		}
	}
}

func (m *Messages) addText(text string, kind wire.Kind) {
	if text != "" {
		m.Items = append(m.Items, wire.Item{Kind: kind, Text: text})
	}
}

var finishes = map[string]string{
	"length": wire.FinishLength, "max_tokens": wire.FinishLength, "max_output_tokens": wire.FinishLength,
	"content_filter": wire.FinishFiltered, "content-filter": wire.FinishFiltered, "safety": wire.FinishFiltered,
}

func finishOf(f fields) string {
	return cmp.Or(textOf(first(f, "finish_reason", "finishReason", "stop_reason", "stopReason")),
		f.Child("incomplete_details").Text("reason"))
}

func (m *Messages) addFinish(f fields) {
	if reason := finishOf(f); reason != "" {
		m.Finishes = append(m.Finishes, Finish(reason))
	}
}

// Finish returns a finish reason that cuts a reply short in the words of package wire, and any other as a stop.
func Finish(reason string) string { return cmp.Or(finishes[strings.ToLower(reason)], wire.FinishStop) }

// first returns the value of the first of the keys that has one.
func first(f fields, keys ...string) any {
	for _, key := range keys {
		if f[key] != nil {
			return f[key]
		}
	}
	return nil
}

func objectOf(value any) fields { f, _ := value.(map[string]any); return f }

func listOf(value any) []any { list, _ := value.([]any); return list }

// textOf returns a text as it is, null as nothing, and any other value as JSON.
func textOf(value any) string {
	if text, isText := value.(string); isText || value == nil {
		return text
	}
	return string(rawjson.Of(value))
}
