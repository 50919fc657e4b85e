// Package messages is all that relay knows of Anthropic's Messages API, and of the providers that imitate it.
//
// To add a dialect, add one value to a table in a dialect_*.go file.
package messages

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// API implements [wire.API].
type API struct{}

const keyHeader = "X-Api-Key"

var info = wire.Info{
	Name: spec.Messages, Title: "Messages", Route: "/messages", TokenField: maxTokens,
	CountRoute: "/messages/count_tokens", VersionHeader: "Anthropic-Version", Version: "2023-06-01",
	Provider: "anthropic", Model: "claude-sonnet-5",
	HistoryField: "messages",
	Demands: []string{
		"every-call-answered", "no-empty-text", "id-pattern", "thinking-unchanged", "server-blocks-paired",
		"error-result-not-empty",
	},
	ParsedArguments: new(wire.Whole), Interrupters: []wire.Kind{wire.User}, KeyHeader: keyHeader,
	SealFields: []string{"signature", "data"}, Misleading: []string{"index-reused", "delta-in-wrong-block"},
	Environment: wire.Environment{
		BaseURL: []string{"ANTHROPIC_BASE_URL", "ANTHROPIC_API_URL", "ANTHROPIC_API_BASE"},
		Keys:    []string{"ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"},
	},
}

// Info implements [wire.API].
func (API) Info() wire.Info { return info }

var errorTypes = map[int]string{
	http.StatusBadRequest: "invalid_request_error", http.StatusUnauthorized: "authentication_error",
	http.StatusForbidden: "permission_error", http.StatusNotFound: "not_found_error",
	http.StatusRequestEntityTooLarge: "request_too_large",
}

// Error implements [wire.API].
func (API) Error(status int, message string) []byte {
	kind := cmp.Or(errorTypes[status], "api_error")
	return []byte(errorBody(kind, string(rawjson.Encoder{}.String(nil, message))) + "\n")
}

// errorBody spells an error. The message is in quotes already.
func errorBody(kind, message string) string {
	return `{"type":"error","error":{"type":"` + kind + `","message":` + message + `},"request_id":"req_relay"}`
}

// Models implements [wire.API].
func (API) Models(name string) []byte {
	model := &object{
		{"type", "model"}, {"id", name}, {"display_name", name},
		{"created_at", time.Unix(wire.Created, 0).UTC().Format(time.RFC3339)}, {"capabilities", nil},
		{"max_input_tokens", nil}, {"max_tokens", nil}, {"lifecycle", "active"}, {"line", nil}, {"deprecated_at", nil},
		{"retires_at", nil},
	}
	return rawjson.Encoder{}.Object(nil, object{
		{"data", list{model}}, {"has_more", false}, {"first_id", name}, {"last_id", name},
	})
}

// ReadModels implements [wire.API]. The list has the shape of OpenAI's.
func (API) ReadModels(body []byte) []string { return wire.OpenAI{}.ReadModels(body) }

// Count implements [wire.API].
func (API) Count(inputTokens int) []byte { return fmt.Appendf(nil, `{"input_tokens":%d}`, inputTokens) }

// Authorize implements [wire.API].
func (API) Authorize(header http.Header, key string) { header.Set(keyHeader, key) }

// Key implements [wire.API]. Clients send it in a header of its own, or as a bearer.
func (API) Key(header http.Header) (string, error) {
	if key := strings.TrimSpace(header.Get(keyHeader)); key != "" {
		return key, nil
	}
	return wire.BearerKey(header)
}

var eventTypes = []string{
	"message_start", "content_block_start", "content_block_delta", "content_block_stop", "message_delta",
	"message_stop", "ping",
}

// Classify implements [wire.API]. Of several JSON values in a row, it looks at the first.
func (API) Classify(data []byte) wire.Class {
	var top fields
	_ = json.NewDecoder(bytes.NewReader(data)).Decode(&top) // what does not parse is nothing
	switch kind := top.Text("type"); {
	case kind == "message_stop":
		return wire.StreamEnd
	case slices.Contains(eventTypes, kind):
		return wire.ReplyEvent
	case kind == "error" && top.Child("error") != nil:
		return wire.ErrorBody
	case top.Has("content") && top.Has("stop_reason"):
		return wire.ReplyBody
	case top.Has("messages") && top.Has(maxTokens) && !isChat(top):
		return wire.RequestBody
	}
	return wire.NotThisAPI
}

// isChat reports whether a request holds something that only chat completions has.
// The plainest requests are valid in both.
func isChat(request fields) bool {
	return request.Has("stream_options") || request.First("tools").Has("function") ||
		request.First("messages")["role"] == "system" ||
		slices.ContainsFunc(request.List("messages"), func(m fields) bool {
			return m["role"] == "tool" || m.Has("tool_calls")
		})
}
