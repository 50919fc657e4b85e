package logged

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A sort is what a part of a message is.
type sort int

const (
	unknown sort = iota
	text
	call
	result
	media
	aside // reasoning, a tool of the provider's, a mark for its cache
)

// sorts holds the types of part, and the keys that stand for a type where a part has none.
var sorts = map[string]sort{
	"text": text, "input_text": text, "output_text": text, "refusal": text,

	"tool_call": call, "tool-call": call, "tool_use": call, "function_call": call, "custom_tool_call": call,
	"local_shell_call": call, "toolUse": call, "functionCall": call, "toolName": call,

	"tool_call_response": result, "tool-result": result, "tool_result": result, "function_call_output": result,
	"custom_tool_call_output": result, "toolResult": result, "functionResponse": result, "function_response": result,

	"image": media, "image_url": media, "input_image": media, "input_file": media, "input_audio": media,
	"audio": media, "file": media, "document": media, "blob": media, "uri": media, "media": media,

	"reasoning": aside, "thinking": aside, "redacted_thinking": aside, "reasoningContent": aside, "cachePoint": aside,
	"compaction": aside, "tool_reference": aside,
}

var (
	untypedKeys = []string{
		"toolUse", "functionCall", "function_call", "toolResult", "functionResponse", "function_response", "toolName",
		"reasoningContent", "cachePoint", "text",
	}
	servedType = regexp.MustCompile(`^(server_|mcp_|tool_search_)|_tool_result$|_call$`)
)

// sortOf also returns the part's fields, which may stand under its one key.
func sortOf(f fields) (sort, fields) {
	if kind := f.Text("type"); kind != "" {
		if sorts[kind] == unknown && servedType.MatchString(kind) || first(f, "providerExecuted", "builtin") == true {
			return aside, f
		}
		return sorts[kind], f
	}
	for _, key := range untypedKeys {
		if inner := f.Child(key); inner != nil {
			return sorts[key], inner
		} else if f[key] != nil && (key != "text" || isBareText(f)) {
			return sorts[key], f
		}
	}
	return unknown, f
}

// isBareText tells a part from a tool's own object that has a text among its values.
func isBareText(f fields) bool {
	for key, value := range f {
		if value != nil && key != "text" && !strings.HasPrefix(key, "thought") {
			return false
		}
	}
	return true
}

func isPart(f fields) bool {
	s, _ := sortOf(f)
	return s != unknown || f.Text("type") == "item_reference"
}

func isResult(part any) bool { s, _ := sortOf(objectOf(part)); return s == result }

// partsOf returns the parts that some content consists of, which a tracer may have written as text, or nil.
func partsOf(content any) []any {
	list := listOf(Decoded(content))
	if slices.ContainsFunc(list, func(part any) bool { return !isPart(objectOf(part)) }) || len(list) == 0 {
		return nil
	}
	return list
}

var mayMatter = regexp.MustCompile(`tool|function|call|reference`)

func (m *Messages) addPart(part fields, kind wire.Kind) {
	switch s, f := sortOf(part); {
	case s == text && f["thought"] != true:
		m.addText(textOf(first(f, "text", "content", "refusal")), kind)
	case s == call:
		m.Items = append(m.Items, wire.Item{Kind: wire.Call, Call: callOf(f)})
	case s == result:
		m.addResult(idOf(f), textOf(first(f, "name", "toolName")), first(f, "response", "result", "output", "content"))
	case s == unknown && mayMatter.MatchString(f.Text("type")):
		m.Strange = cmp.Or(m.Strange, "a part of the type "+f.Text("type"))
	}
}

func idOf(f fields) string {
	return textOf(first(f, "call_id", "tool_call_id", "tool_use_id", "toolCallId", "toolUseId", "id"))
}

func callOf(f fields) spec.Call {
	named := f
	if inner := f.Child("function"); inner != nil {
		named = inner
	}
	made := spec.Call{
		ID: idOf(f), Name: textOf(first(named, "name", "toolName")),
		Arguments: textOf(first(named, "arguments", "args", "input", "action")),
	}
	switch f.Text("type") {
	case "custom_tool_call": // it takes free text, for which most APIs have no place
		made.Arguments = textOf(map[string]any{"input": made.Arguments})
	case "local_shell_call":
		made.Name = "local_shell"
	}
	return made
}

func (m *Messages) addResult(id, name string, content any) {
	output, hasMedia := outputOf(content)
	m.Media = m.Media || hasMedia
	m.Items = append(m.Items, wire.Item{Kind: wire.Result, Text: output, Call: spec.Call{ID: id, Name: name}})
}

// outputOf returns the text of a result.
func outputOf(content any) (output string, hasMedia bool) {
	if f := objectOf(content); len(f) == 2 && f.Text("type") != "" && f.Has("value") { // the AI SDK's wrapper
		content = f["value"]
	}
	parts := partsOf(content)
	if parts == nil {
		return textOf(content), false
	}
	var all strings.Builder
	for _, part := range parts {
		if s, f := sortOf(objectOf(part)); s == text {
			all.WriteString(textOf(first(f, "text", "content")))
		} else {
			hasMedia = true
		}
	}
	return all.String(), hasMedia
}

// ToolOutput returns what a model must learn of a tool's output, as a tracer logged that: without the message that
// a framework or MCP made of it, which may also give the id of the call. Clients join parts in their own ways,
// so of several it returns the longest.
func ToolOutput(value any) (output, id string) {
	for f := objectOf(Decoded(value)); f != nil; f = objectOf(first(f, "output", "data", "kwargs")) {
		if f.Has("content") && (f.Text("tool_call_id") != "" || partsOf(f["content"]) != nil) {
			value, id = f["content"], f.Text("tool_call_id")
			break
		}
	}
	parts := partsOf(value)
	if parts == nil {
		output, _ = outputOf(value)
		return rawjson.Unquote(output), id
	}
	for _, part := range parts {
		if text, _ := outputOf([]any{part}); len(text) > len(output) {
			output = text
		}
	}
	return output, id
}

// Tools reads the definitions of tools, or of one. It leaves out those that the provider runs itself.
func Tools(value any) (tools []spec.Tool) {
	value = Decoded(value)
	for _, entry := range listOf(value) {
		tools = append(tools, Tools(entry)...)
	}
	f := objectOf(value)
	inner := first(f, "json_schema", "function", "toolSpec", "function_declarations", "functionDeclarations")
	if inner != nil {
		return Tools(inner)
	}
	schema := Decoded(first(f, "parameters", "input_schema", "inputSchema", "parameters_json_schema"))
	if inner := objectOf(schema).Child("json"); inner != nil {
		schema = map[string]any(inner)
	}
	if f.Text("name") == "" || schema == nil && f.Text("type") != "function" {
		return tools
	}
	tool := spec.Tool{Name: f.Text("name"), Description: f.Text("description")}
	if objectOf(schema) != nil {
		tool.Parameters = rawjson.Of(schema)
	}
	return []spec.Tool{tool}
}

// IsItemID reports whether a call has the id of its item in Responses, which a tracer has taken for the call's own.
func IsItemID(id string) bool { return strings.HasPrefix(id, "fc_") }
