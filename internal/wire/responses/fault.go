package responses

import (
	"net/http"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

const (
	providerFailed = "The provider failed"
	toolUseFailed  = "The tool call did not match its schema"
)

var errorBodies = wire.OpenAIErrors(
	"Your input exceeds the context window of this model. Please adjust your input and try again.", "input")

var ownFaults = []quirk{{
	// OpenAI nests the error, and then fails the response.
	Name: "error-in-stream", Only: wire.Streamed, Plan: (*draft).Shorten,
	Edit: func(d *draft) {
		d.failWith(providerFailed, d.errorEvent("server_error", providerFailed), d.responseEvent("failed", d.failed()))
	},
	Shows: func(s *seen) bool {
		return !s.errorHolds(`"tool_use_failed"`) &&
			anyEvent(func(event fields) bool { return event["error"] != nil })(s)
	},
}, {
	Name: "error-event-flat", Only: wire.Streamed, Plan: (*draft).Shorten,
	Edit: func(d *draft) {
		d.failWith(providerFailed, &object{
			{"type", "error"}, {"code", "server_error"}, {"message", d.marked(providerFailed)}, {"param", nil},
		})
	},
	Shows: anyEvent(func(event fields) bool { return event["type"] == "error" && event["error"] == nil }),
}, {
	Name: "error-with-finish", Only: wire.Streamed, Plan: (*draft).Shorten,
	Edit:  func(d *draft) { d.failWith(providerFailed, d.responseEvent("failed", d.failed())) },
	Shows: func(s *seen) bool { return s.has("response.failed") && !s.has("error") },
}, {
	Name: "status-failed", Only: wire.Whole, Plan: (*draft).SayNothing,
	Edit:  func(d *draft) { d.Events, d.Said = list{d.failed()}, record.Said{Failure: d.errored(providerFailed)} },
	Shows: func(s *seen) bool { return !s.stream && s.last["status"] == "failed" },
}, {
	Name: "tool-use-failed", Plan: (*draft).SayNothing,
	Edit: func(d *draft) {
		if d.Stream {
			d.failWith(toolUseFailed, d.errorEvent("tool_use_failed", toolUseFailed))
		} else {
			d.Fail(http.StatusBadRequest, `{"error":{"message":"`+toolUseFailed+
				` (MARKER).","type":"invalid_request_error","code":"tool_use_failed"}}`)
		}
	},
	Shows: func(s *seen) bool { return s.errorHolds(`"tool_use_failed"`) },
}, {
	Name: "cut-called-completed", Only: wire.Streamed,
	Plan: func(d *draft) { d.Shorten(); d.Said.Finish = wire.FinishLength },
	Edit: func(d *draft) {
		for _, event := range d.Events {
			if event.Get("type") == "response.incomplete" {
				event.Set("type", "response.completed")
			}
		}
	},
	Shows: func(s *seen) bool { return s.has("response.completed") && s.last["status"] == "incomplete" },
}, {
	Name: "cut-cleanly", Only: wire.Streamed, Plan: (*draft).Shorten,
	Edit:  func(d *draft) { d.BreakOff(wire.Cut(noEnd), "") },
	Shows: func(s *seen) bool { return len(s.events) > 0 && s.Failed(record.Cut) && s.Break == "" },
}, {
	Name: "only-done", Only: wire.Streamed, Plan: (*draft).SayNothing,
	Edit:  func(d *draft) { d.Events, d.Closing, d.Said = nil, wire.Done, record.Said{Failure: wire.Cut(onlyDone)} },
	Shows: func(s *seen) bool { return s.closed && len(s.events) == 0 },
}}

func (d *draft) marked(message string) string { return message + " (" + d.Marker + ")." }

func (d *draft) errored(message string) *record.Failure {
	return &record.Failure{Kind: record.Errored, Message: d.marked(message), Signs: []string{d.Marker}}
}

// failWith sends events in place of the stream's end.
func (d *draft) failWith(message string, events ...*object) {
	d.BreakOff(d.errored(message), "")
	d.Events = append(d.Events, events...)
}

func (d *draft) errorEvent(code, message string) *object {
	return &object{
		{"type", "error"},
		{"error", &object{{"type", code}, {"code", code}, {"message", d.marked(message)}, {"param", nil}}},
	}
}

func (d *draft) failed() *object {
	response := d.response("failed")
	response.Set("error", &object{{"code", "server_error"}, {"message", d.marked(providerFailed)}})
	return response
}

func (s *seen) errorHolds(text string) bool {
	return s.Failed(record.Errored) && strings.Contains(s.Reply, text)
}
