package stub

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
)

// A demand is what a provider requires of a request.
type demand struct {
	only Mode
	// onHistory is true if only a request with a tool turn in it can break the demand.
	onHistory bool
	broken    func(looseRequest) bool
	status    int
	// message is the refusal; envelope, if set, its body, with %s for the quoted message.
	message, envelope string
	code              record.Code
}

type loose = map[string]any

// A looseRequest keeps every field, since demands are about the exact spelling.
type looseRequest struct {
	fields   loose
	messages []loose
}

const (
	geminiEnvelope  = `[{"error":{"code":400,"message":%s,"status":"INVALID_ARGUMENT"}}]`
	mistralEnvelope = `{"object":"error","message":%s,"type":"invalid_request_error","param":null,"code":null}`
	openAIEnvelope  = `{"error":{"message":%s,"type":"invalid_request_error","param":null,"code":null}}`
)

var nineCharacters = regexp.MustCompile(`^[A-Za-z0-9]{9}$`)

var demands = map[string]demand{
	"echo-reasoning-content": {
		onHistory: true, code: record.LostField, message: "reasoning_content must come back with each turn that calls tools",
		broken: anyToolTurn(func(m loose) bool { return m["reasoning_content"] != thought }),
	},
	"echo-reasoning-details": {
		onHistory: true, code: record.LostField, message: "reasoning_details must come back with each turn that calls tools",
		broken: anyToolTurn(func(m loose) bool { return dig(m, "reasoning_details", 0, "data") != signature }),
	},
	"echo-thought-signature": {
		onHistory: true, code: record.LostField, envelope: geminiEnvelope, message: "a function call has no thought_signature",
		broken: anyToolTurn(func(m loose) bool {
			return dig(m, "tool_calls", 0, "extra_content", "google", "thought_signature") != signature
		}),
	},
	"reject-extra-message-fields": {
		onHistory: true, message: "a message has a property that is not supported",
		broken: anyMessage(func(m loose) bool {
			for key := range m {
				if !slices.Contains([]string{"role", "content", "name", "tool_calls", "tool_call_id", "refusal", "reasoning"}, key) {
					return true
				}
			}
			return false
		}),
	},
	"id-nine-characters": {
		onHistory: true, envelope: mistralEnvelope, message: "a tool call id must be 9 letters and digits",
		broken: anyMessage(func(m loose) bool {
			id, _ := m["tool_call_id"].(string)
			return m["role"] == "tool" && !nineCharacters.MatchString(id)
		}),
	},
	"content-null-rejected": {
		onHistory: true, message: "the content of an assistant message must not be null",
		broken: anyToolTurn(func(m loose) bool { content, sent := m["content"]; return sent && content == nil }),
	},
	"content-empty-rejected": {
		onHistory: true, message: "text content must not be empty",
		broken: anyToolTurn(func(m loose) bool { return m["content"] == "" || dig(m, "content", 0, "text") == "" }),
	},
	"tool-content-must-be-string": {
		onHistory: true, message: "the content of a tool message must be a string",
		broken: anyMessage(func(m loose) bool { _, ok := m["content"].(string); return m["role"] == "tool" && !ok }),
	},
	"empty-tool-calls-rejected": {
		onHistory: true, message: "tool_calls must not be an empty array",
		broken: anyMessage(func(m loose) bool { calls, sent := m["tool_calls"].([]any); return sent && len(calls) == 0 }),
	},
	"history-arguments-must-parse": {
		onHistory: true, message: "the arguments of a call in the history are not valid JSON",
		broken: anyToolTurn(func(m loose) bool {
			calls, _ := m["tool_calls"].([]any)
			return slices.ContainsFunc(calls, func(call any) bool {
				text, _ := dig(call, "function", "arguments").(string)
				return !json.Valid([]byte(text))
			})
		}),
	},
	"every-call-answered": {
		onHistory: true, code: record.UnansweredCall, broken: leavesCallsOpen,
		message: "each tool call must be followed directly by one tool message with its id",
	},

	"max-tokens-rejected":            fieldRejected("max_tokens", 400, "", ""),
	"max-completion-tokens-rejected": fieldRejected("max_completion_tokens", 422, mistralEnvelope, ""),
	"reasoning-effort-rejected":      fieldRejected("reasoning_effort", 400, "", ""),
	"stream-options-rejected":        fieldRejected("stream_options", 422, mistralEnvelope, Streamed),
	"reasoning-effort-required": {
		message: "with tools, reasoning_effort must be none",
		broken:  func(r looseRequest) bool { return r.fields["reasoning_effort"] != "none" },
	},
	"forced-tool-choice-rejected": {
		message: "tool_choice cannot force a call while the model is thinking",
		broken: func(r looseRequest) bool {
			choice := r.fields["tool_choice"]
			return choice != nil && choice != "auto" && choice != "none"
		},
	},
}

func fieldRejected(name string, status int, envelope string, only Mode) demand {
	return demand{
		only: only, status: status, envelope: envelope, message: "the parameter " + name + " is not supported",
		broken: func(r looseRequest) bool { _, sent := r.fields[name]; return sent },
	}
}

func anyMessage(wrong func(loose) bool) func(looseRequest) bool {
	return func(r looseRequest) bool { return slices.ContainsFunc(r.messages, wrong) }
}

func anyToolTurn(wrong func(loose) bool) func(looseRequest) bool {
	return anyMessage(func(m loose) bool { return isToolTurn(m) && wrong(m) })
}

func isToolTurn(message loose) bool { return dig(message, "tool_calls", 0) != nil }

func leavesCallsOpen(r looseRequest) bool {
	var open []string
	for _, message := range r.messages {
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
		calls, _ := message["tool_calls"].([]any)
		for _, call := range calls {
			open = append(open, fmt.Sprint(dig(call, "id")))
		}
	}
	return len(open) > 0
}

// dig follows keys and indexes into decoded JSON, and gives nil where one is missing.
func dig(value any, steps ...any) any {
	for _, step := range steps {
		switch step := step.(type) {
		case string:
			fields, _ := value.(loose)
			value = fields[step]
		case int:
			items, _ := value.([]any)
			if step >= len(items) {
				return nil
			}
			value = items[step]
		}
	}
	return value
}

func parseLoosely(body []byte) looseRequest {
	var r looseRequest
	_ = json.Unmarshal(body, &r.fields) // chat.Parse has accepted it
	messages, _ := r.fields["messages"].([]any)
	for _, message := range messages {
		if fields, ok := message.(loose); ok {
			r.messages = append(r.messages, fields)
		}
	}
	return r
}

func (m demand) reject(d *draft) {
	status, envelope, code := http.StatusBadRequest, openAIEnvelope, record.RejectedRequest
	if m.status != 0 {
		status = m.status
	}
	if m.envelope != "" {
		envelope = m.envelope
	}
	if m.code != "" {
		code = m.code
	}
	d.fail(status, strings.Replace(envelope, "%s", `"Refused: `+m.message+` (MARKER)."`, 1))
	d.said.Failure.Kind, d.said.Failure.Code, d.said.Failure.Message = record.Rejected, code, m.message
}
