// Package chat is all that relay knows of OpenAI's chat-completions API, and of the providers that imitate it.
//
// To add a dialect, add one value to a table in a dialect_*.go file.
package chat

import (
	"bytes"
	"encoding/json"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// API implements [wire.API].
type API struct{ wire.OpenAI }

var info = wire.Info{
	Name: spec.Chat, Title: "chat-completions", Route: "/chat/completions", Closing: wire.Done,
	Provider: wire.OpenAIProvider, Model: wire.OpenAIModel,
	HistoryField: "messages",
	Demands:      []string{"every-call-answered", "empty-tool-calls-rejected"},
	Environment:  wire.OpenAIEnvironment,
	Interrupters: []wire.Kind{wire.System, wire.User, wire.Text},
	SealFields:   []string{"thought_signature", "data"}, NoReasoning: true,
	Misleading: []string{"index-always-zero", "index-drifts", "name-repeated", "args-cumulative", "args-replayed"},
}

// Info implements [wire.API].
func (API) Info() wire.Info { return info }

// Adapt implements [wire.API]. This API has a field for each setting, under the same name.
func (API) Adapt(settings spec.Settings) (spec.Settings, []string) { return settings, nil }

// Keeps implements [wire.API]. A request holds its whole history.
func (API) Keeps(*wire.Request, []byte) map[string][]json.RawMessage { return nil }

// Count implements [wire.API]. There is no route for it.
func (API) Count(int) []byte { return nil }

// Classify implements [wire.API]. Of several JSON values in a row, it looks at the first.
func (API) Classify(data []byte) wire.Class {
	var value any
	_ = json.NewDecoder(bytes.NewReader(data)).Decode(&value) // what does not parse is nothing
	if inList, ok := value.([]any); ok && len(inList) > 0 {
		first, _ := inList[0].(map[string]any)
		value = map[string]any{"error": first["error"]}
	}
	top, _ := value.(map[string]any)
	switch {
	case fields(top).First("choices").Has("delta") && !fields(top).First("choices").Has("message"):
		return wire.ReplyEvent
	case fields(top).Has("choices"):
		return wire.ReplyBody
	case top["error"] != nil, top["object"] == "error":
		return wire.ErrorBody
	case fields(top).Has("messages"):
		return wire.RequestBody
	case string(bytes.TrimSpace(data)) == wire.Done:
		return wire.StreamEnd
	}
	return wire.NotThisAPI
}
