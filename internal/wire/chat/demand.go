package chat

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"

	"github.com/relay/relay/internal/base/jsontext"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// A demand is what a provider requires of a request.
type demand struct {
	only wire.Mode
	// onHistory is true if only a request with a call in its history can break the demand.
	onHistory bool
	// broken gets the request with every field as it was spelled.
	broken func(fields) bool
	status int
	// message is the refusal; envelope, if set, its body, with %s for the quoted message.
	message, envelope string
	code              record.Code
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
		broken: anyToolTurn(func(m fields) bool { return m["reasoning_content"] != thought }),
	},
	"echo-reasoning-details": {
		onHistory: true, code: record.LostField, message: "reasoning_details must come back with each turn that calls tools",
		broken: anyToolTurn(func(m fields) bool { return m.First("reasoning_details")["data"] != signature }),
	},
	"echo-thought-signature": {
		onHistory: true, code: record.LostField, envelope: geminiEnvelope, message: "a function call has no thought_signature",
		broken: anyToolTurn(func(m fields) bool { return signatureOf(m.First("tool_calls")) != signature }),
	},
	"reject-extra-message-fields": {
		onHistory: true, message: "a message has a property that is not supported",
		broken: anyMessage(func(m fields) bool {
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
		broken: anyMessage(func(m fields) bool { return m["role"] == "tool" && !nineCharacters.MatchString(m.Text("tool_call_id")) }),
	},
	"content-null-rejected": {
		onHistory: true, message: "the content of an assistant message must not be null",
		broken: anyToolTurn(func(m fields) bool { return m.Has("content") && m["content"] == nil }),
	},
	"content-empty-rejected": {
		onHistory: true, message: "text content must not be empty",
		broken: anyToolTurn(func(m fields) bool { return m["content"] == "" || m.First("content")["text"] == "" }),
	},
	"tool-content-must-be-string": {
		onHistory: true, message: "the content of a tool message must be a string",
		broken: anyMessage(func(m fields) bool { _, ok := m["content"].(string); return m["role"] == "tool" && !ok }),
	},
	"empty-tool-calls-rejected": {
		onHistory: true, message: "tool_calls must not be an empty array",
		broken: anyMessage(hasEmptyCalls),
	},
	"history-arguments-must-parse": {
		onHistory: true, message: "the arguments of a call in the history are not valid JSON",
		broken: anyToolTurn(func(m fields) bool {
			return slices.ContainsFunc(m.List("tool_calls"), func(call fields) bool {
				return !json.Valid([]byte(call.Child("function").Text("arguments")))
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
	"stream-options-rejected":        fieldRejected("stream_options", 422, mistralEnvelope, wire.Streamed),
	"reasoning-effort-required": {
		message: "with tools, reasoning_effort must be none",
		broken:  func(r fields) bool { return r["reasoning_effort"] != "none" },
	},
	"forced-tool-choice-rejected": {
		message: "tool_choice cannot force a call while the model is thinking",
		broken: func(r fields) bool {
			choice := r["tool_choice"]
			return choice != nil && choice != "auto" && choice != "none"
		},
	},
}

func fieldRejected(name string, status int, envelope string, only wire.Mode) demand {
	return demand{
		only: only, status: status, envelope: envelope, message: "the parameter " + name + " is not supported",
		broken: func(r fields) bool { return r.Has(name) },
	}
}

func anyMessage(wrong func(fields) bool) func(fields) bool {
	return func(r fields) bool { return slices.ContainsFunc(r.List("messages"), wrong) }
}

func anyToolTurn(wrong func(fields) bool) func(fields) bool {
	return anyMessage(func(m fields) bool { return m.First("tool_calls") != nil && wrong(m) })
}

func leavesCallsOpen(r fields) bool {
	var open []string
	for _, message := range r.List("messages") {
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

// brokenDemand returns the first of the named demands that a request breaks.
func brokenDemand(request *wire.Request, names []string) (demand, bool) {
	// No provider could read such a history. To accept it would make a loud failure look silent.
	if slices.ContainsFunc(request.Items, func(item wire.Item) bool { return item.Kind == wire.Call && item.Call.ID+item.Call.Name == "" }) {
		return demand{message: "a tool call in the history has neither an id nor a name"}, true
	}
	for _, name := range names {
		if m := demands[name]; m.only.Allows(request.Stream) && m.broken(jsontext.FieldsOf(request.Body)) {
			return m, true
		}
	}
	return demand{}, false
}

func (m demand) reject(d *draft) {
	d.Fail(cmp.Or(m.status, http.StatusBadRequest), fmt.Sprintf(cmp.Or(m.envelope, openAIEnvelope), `"Refused: `+m.message+` (MARKER)."`))
	d.Said.Failure.Kind, d.Said.Failure.Code, d.Said.Failure.Message = record.Rejected, cmp.Or(m.code, record.RejectedRequest), m.message
}
