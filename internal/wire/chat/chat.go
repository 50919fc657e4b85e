// Package chat is all that relay knows of OpenAI's chat-completions API, and of the providers that imitate it.
//
// To add a dialect, add one value to a table in a dialect_*.go file.
package chat

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/relay/relay/internal/wire"
)

// API implements [wire.API].
type API struct{}

// The request fields that the shared settings choose between, or name by default.
const (
	MaxTokens           = "max_tokens"
	MaxCompletionTokens = "max_completion_tokens"
	StreamOptions       = "stream_options"
	ReasoningEffort     = "reasoning_effort"
)

// OwnFields belong to the loop or to a setting, so no extra field may have their names.
var OwnFields = []string{"model", "messages", "tools", "stream", StreamOptions, MaxTokens, MaxCompletionTokens, "temperature", "seed"}

// Done is the data of a stream's last event.
const Done = "[DONE]"

var info = wire.Info{
	Title: "chat-completions", Route: "/chat/completions",
	BaseURLVariables: []string{
		"OPENAI_BASE_URL", "OPENAI_API_BASE", "OPENAI_API_BASE_URL", "OPENAI_BASEURL", "OPENAI_API_URL", "OPENAI_ENDPOINT", "LLM_BASE_URL",
	},
	KeyVariables: []string{"OPENAI_API_KEY", "LLM_API_KEY"},
}

// Info implements [wire.API].
func (API) Info() wire.Info { return info }

// Error implements [wire.API].
func (API) Error(message string) []byte {
	body, _ := json.Marshal(map[string]any{"error": map[string]string{"message": message, "type": "relay_error"}})
	return append(body, '\n')
}

// Models implements [wire.API].
func (API) Models(name string) []byte {
	return fmt.Appendf(nil, `{"object":"list","data":[{"id":%q,"object":"model","created":%d,"owned_by":"relay"}]}`, name, created)
}

// Authorize implements [wire.API].
func (API) Authorize(header http.Header, key string) { header.Set("Authorization", "Bearer "+key) }

// Key implements [wire.API].
func (API) Key(header http.Header) (string, error) {
	scheme, key, _ := strings.Cut(header.Get("Authorization"), " ")
	if scheme != "" && !strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(key), errors.New("relay passes on only a Bearer key")
	}
	return strings.TrimSpace(key), nil
}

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
	case string(bytes.TrimSpace(data)) == Done:
		return wire.StreamEnd
	}
	return wire.NotThisAPI
}
