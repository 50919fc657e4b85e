// Package responses is all that relay knows of OpenAI's Responses API, and of the providers that imitate it.
//
// To add a dialect, add one value to a table in a dialect_*.go file.
package responses

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// API implements [wire.API].
type API struct{ wire.OpenAI }

type (
	object = rawjson.Object
	list   = rawjson.List
	fields = rawjson.Fields
)

// The types of item that relay acts on.
const (
	messageItem   = "message"
	reasoningItem = "reasoning"
	callItem      = "function_call"
	resultItem    = "function_call_output"
	searchItem    = "tool_search_call"
	referenceItem = "item_reference"
)

// The types of event that frame an item, and that carry a call's arguments.
const (
	itemAdded      = "response.output_item.added"
	itemDone       = "response.output_item.done"
	argumentsDelta = "response.function_call_arguments.delta"
	argumentsDone  = "response.function_call_arguments.done"
)

// lastEvents end a stream, and hold the whole response.
var lastEvents = []string{"response.completed", "response.incomplete", "response.failed", "response.done"}

var info = wire.Info{
	Name: spec.Responses, Title: "Responses", Route: "/responses", TokenField: "max_output_tokens",
	CountRoute: "/responses/input_tokens", Environment: wire.OpenAIEnvironment,
	Provider: wire.OpenAIProvider, Model: wire.OpenAIModel,
	StateRoutes: stateRoutes, SealFields: []string{"encrypted_content"},
	HistoryField: "input",
	Demands:      []string{"every-call-answered", "reasoning-paired", "item-ids-checked", "encrypted-content-intact"},
}

// Info implements [wire.API].
func (API) Info() wire.Info { return info }

// Adapt implements [wire.API]. A stream always has its usage, so nothing asks for it.
func (API) Adapt(settings spec.Settings) (adapted spec.Settings, unsent []string) {
	if settings.Seed != nil {
		unsent = append(unsent, "seed: not sent, since the Responses API has no such field")
	}
	settings.MaxTokensField, settings.Seed, settings.StreamUsage = info.TokenField, nil, false
	if effort, ok := settings.Extra[wire.ReasoningEffort]; ok {
		reasoning := map[string]any{"effort": effort}
		own, _ := settings.Extra["reasoning"].(map[string]any)
		maps.Copy(reasoning, own)
		settings.Extra = maps.Clone(settings.Extra)
		settings.Extra["reasoning"] = reasoning
		delete(settings.Extra, wire.ReasoningEffort)
	}
	return settings, unsent
}

// Count implements [wire.API].
func (API) Count(inputTokens int) []byte {
	return fmt.Appendf(nil, `{"object":"response.input_tokens","input_tokens":%d}`, inputTokens)
}

// Classify implements [wire.API]. Of several JSON values in a row, it looks at the first.
func (API) Classify(data []byte) wire.Class {
	var top fields
	_ = json.NewDecoder(bytes.NewReader(data)).Decode(&top) // what does not parse is nothing
	_, hasOutput := top["output"].([]any)
	switch kind := top.Text("type"); {
	case strings.HasPrefix(kind, "response."), kind != "" && top.Has("sequence_number"):
		return wire.ReplyEvent
	case top["object"] == "response", hasOutput && top.Has("status"):
		return wire.ReplyBody
	case top["error"] != nil, top["object"] == "error":
		return wire.ErrorBody
	case top.Has("input") && kind == "" && !top.Has("messages"):
		return wire.RequestBody
	}
	return wire.NotThisAPI
}
