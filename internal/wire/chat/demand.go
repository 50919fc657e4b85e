package chat

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

const (
	geminiEnvelope  = `[{"error":{"code":400,"message":%s,"status":"INVALID_ARGUMENT"}}]`
	mistralEnvelope = `{"object":"error","message":%s,"type":"invalid_request_error","param":null,"code":null}`
)

var nineCharacters = regexp.MustCompile(`^[A-Za-z0-9]{9}$`)

var demands = map[string]wire.Demand{
	"echo-reasoning-content": {
		OnHistory: true, Code: record.LostField,
		Message: "reasoning_content must come back with each turn that calls tools",
		Broken:  anyToolTurn(func(m fields) bool { return m["reasoning_content"] != thought }),
	},
	"echo-reasoning-details": {
		OnHistory: true, Code: record.LostField,
		Message: "reasoning_details must come back with each turn that calls tools",
		Broken:  anyToolTurn(func(m fields) bool { return m.First("reasoning_details")["data"] != signature }),
	},
	"echo-thought-signature": {
		OnHistory: true, Code: record.LostField, Envelope: geminiEnvelope,
		Message: "a function call has no thought_signature",
		Broken:  anyToolTurn(func(m fields) bool { return signatureOf(m.First("tool_calls")) != signature }),
	},
	"reject-extra-message-fields": {
		OnHistory: true, Message: "a message has a property that is not supported",
		Broken: anyMessage(func(m fields) bool {
			for key := range m {
				if !slices.Contains([]string{
					"role", "content", "name", "tool_calls", "tool_call_id", "refusal", "reasoning",
				}, key) {
					return true
				}
			}
			return false
		}),
	},
	"id-nine-characters": {
		OnHistory: true, Envelope: mistralEnvelope, Message: "a tool call id must be 9 letters and digits",
		Broken: anyMessage(func(m fields) bool {
			return m["role"] == "tool" && !nineCharacters.MatchString(m.Text("tool_call_id"))
		}),
	},
	"content-null-rejected": {
		OnHistory: true, Message: "the content of an assistant message must not be null",
		Broken: anyToolTurn(func(m fields) bool { return m.Has("content") && m["content"] == nil }),
	},
	"content-empty-rejected": {
		OnHistory: true, Message: "text content must not be empty",
		Broken: anyToolTurn(func(m fields) bool { return m["content"] == "" || m.First("content")["text"] == "" }),
	},
	"tool-content-must-be-string": {
		OnHistory: true, Message: "the content of a tool message must be a string",
		Broken: anyMessage(func(m fields) bool { _, ok := m["content"].(string); return m["role"] == "tool" && !ok }),
	},
	"empty-tool-calls-rejected": {
		OnHistory: true, Message: "tool_calls must not be an empty array",
		Broken: anyMessage(hasEmptyCalls),
	},
	"history-arguments-must-parse": {
		OnHistory: true, Message: "the arguments of a call in the history are not valid JSON",
		Broken: anyToolTurn(func(m fields) bool {
			return slices.ContainsFunc(m.List("tool_calls"), func(call fields) bool {
				return !json.Valid([]byte(call.Child("function").Text("arguments")))
			})
		}),
	},
	"every-call-answered": {
		OnHistory: true, Code: record.UnansweredCall, Broken: leavesCallsOpen,
		Message: "each tool call must be followed directly by one tool message with its id",
	},

	"max-tokens-rejected":            fieldRejected("max_tokens", 400, "", ""),
	"max-completion-tokens-rejected": fieldRejected("max_completion_tokens", 422, mistralEnvelope, ""),
	"reasoning-effort-rejected":      fieldRejected("reasoning_effort", 400, "", ""),
	"stream-options-rejected":        fieldRejected("stream_options", 422, mistralEnvelope, wire.Streamed),
	"reasoning-effort-required": {
		Message: "with tools, reasoning_effort must be none",
		Broken:  func(request *wire.Request) bool { return bodyOf(request)["reasoning_effort"] != "none" },
	},
	"forced-tool-choice-rejected": {
		Message: "tool_choice cannot force a call while the model is thinking",
		Broken: func(request *wire.Request) bool {
			choice := bodyOf(request)["tool_choice"]
			return choice != nil && choice != "auto" && choice != "none"
		},
	},
}

func fieldRejected(name string, status int, envelope string, only wire.Mode) wire.Demand {
	return wire.Demand{
		Only: only, Status: status, Envelope: envelope, Message: "the parameter " + name + " is not supported",
		Broken: func(request *wire.Request) bool { return bodyOf(request).Has(name) },
	}
}

// bodyOf returns a request with every field as it was spelled.
func bodyOf(request *wire.Request) fields { return rawjson.FieldsOf(request.Body) }

func anyMessage(wrong func(fields) bool) func(*wire.Request) bool {
	return func(request *wire.Request) bool { return slices.ContainsFunc(bodyOf(request).List("messages"), wrong) }
}

func anyToolTurn(wrong func(fields) bool) func(*wire.Request) bool {
	return anyMessage(func(m fields) bool { return m.First("tool_calls") != nil && wrong(m) })
}

func leavesCallsOpen(request *wire.Request) bool {
	var open []string
	for _, message := range bodyOf(request).List("messages") {
		if message["role"] == "tool" {
			i := slices.Index(open, fmt.Sprint(message["tool_call_id"]))
			if i < 0 {
				return true
			}
			open = slices.Delete(open, i, i+1)
			continue
		}
		if len(open) > 0 {
			return true
		}
		for _, call := range message.List("tool_calls") {
			open = append(open, fmt.Sprint(call["id"]))
		}
	}
	return len(open) > 0
}
