package chat

import (
	"net/http"
	"regexp"
	"strings"

	"github.com/relay/relay/internal/base/jsontext"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

const (
	upstreamError = `{"error":{"message":"The provider failed (MARKER).","code":502}}`
	toolUseFailed = `{"error":{"message":"The tool call did not match its schema (MARKER).",` +
		`"type":"invalid_request_error","code":"tool_use_failed","failed_generation":"{}"}}`
)

var aboutContext = regexp.MustCompile(`(?i)context[ _](length|window|size)|prompt (is )?too long`)

// In each body, MARKER stands for the cue's marker, and REPLY for the reply's id.
var ownFaults = []quirk{{
	Name:  "http-401",
	Edit:  refuse(401, `{"error":{"message":"Incorrect API key provided (MARKER).","type":"invalid_request_error","param":null,"code":"invalid_api_key"}}`),
	Shows: func(s *seen) bool { return s.Status == 401 },
}, {
	Name: "http-429",
	Edit: func(d *draft) {
		d.Fail(429, `{"error":{"message":"Rate limit reached (MARKER).","type":"requests","param":null,"code":"rate_limit_exceeded"}}`)
		d.Header.Set("Retry-After", "1")
	},
	Shows: func(s *seen) bool { return s.Status == 429 && !s.errorHolds("insufficient_quota") },
}, {
	Name:  "quota-429",
	Edit:  refuse(429, `{"error":{"message":"The quota is used up (MARKER).","type":"insufficient_quota","param":null,"code":"insufficient_quota"}}`),
	Shows: func(s *seen) bool { return s.Status == 429 && s.errorHolds("insufficient_quota") },
}, {
	Name:  "http-500",
	Edit:  refuse(500, `{"error":{"message":"The server failed (MARKER).","type":"server_error","param":null,"code":null}}`),
	Shows: func(s *seen) bool { return s.Status == 500 },
}, {
	Name: "context-overflow",
	Edit: refuse(400, `{"error":{"message":"The maximum context length is 4096 tokens (MARKER).",`+
		`"type":"invalid_request_error","param":null,"code":"invalid_request_error"}}`),
	Shows: func(s *seen) bool {
		return s.Failed(record.Errored) && aboutContext.MatchString(s.Said.Failure.Message)
	},
}, {
	Name: "error-array",
	Edit: refuse(400, `[{"error":{"code":400,"message":"The request is not valid (MARKER).","status":"INVALID_ARGUMENT"}}]`),
	Shows: func(s *seen) bool {
		return s.Failed(record.Errored) && strings.HasPrefix(strings.TrimSpace(s.Reply), "[")
	},
}, {
	Name:  "error-top-level",
	Edit:  refuse(400, `{"object":"error","message":"The request is not valid (MARKER).","type":"invalid_request_error","param":null,"code":null}`),
	Shows: errorBody(func(body fields) bool { return !body.Has("error") && body.Has("message") }),
}, {
	Name:  "error-string",
	Edit:  refuse(400, `{"error":"The request is not valid (MARKER)."}`),
	Shows: errorBody(func(body fields) bool { return body.Text("error") != "" }),
}, {
	Name: "error-in-200-body", Only: wire.Whole, Edit: refuse(http.StatusOK, upstreamError),
	Shows: func(s *seen) bool { return s.errorWithGoodStatus() && !s.labelledStream() },
}, {
	Name: "error-body-as-stream", Only: wire.Streamed,
	Edit: func(d *draft) {
		d.Fail(http.StatusOK, upstreamError)
		d.Header.Set("Content-Type", "text/event-stream")
	},
	Shows: func(s *seen) bool { return s.errorWithGoodStatus() && s.labelledStream() },
}, {
	Name: "error-in-stream", Only: wire.Streamed, Plan: (*draft).Shorten, Edit: errorMidStream("data: " + upstreamError),
	Shows: func(s *seen) bool {
		return s.stream && s.Failed(record.Errored) && !s.HasLine("error:") && !s.errorHolds(`"tool_use_failed"`) && !finishesInError(s)
	},
}, {
	Name: "error-field-in-stream", Only: wire.Streamed, Plan: (*draft).Shorten,
	Edit: func(d *draft) {
		errorMidStream(`error: {"message":"The provider failed (MARKER).","code":500}`)(d)
		// The SSE standard tells a reader to ignore this field, so noticing the cut is enough.
		d.Said.Failure = wire.Cut(noEnd + ", after an error field")
	},
	Shows: func(s *seen) bool { return s.HasLine("error:") },
}, {
	Name: "error-with-finish", Only: wire.Streamed, Plan: (*draft).Shorten,
	Edit: errorMidStream(`data: {"id":"REPLY","object":"chat.completion.chunk","created":1767225600,"model":"stub",` +
		`"error":{"message":"The provider failed (MARKER).","code":502},"choices":[{"index":0,"delta":{"content":""},"finish_reason":"error"}]}`),
	Shows: finishesInError,
}, {
	Name: "tool-use-failed", Plan: (*draft).SayNothing,
	Edit: func(d *draft) {
		if d.Stream {
			errorMidStream("event: error\ndata: " + toolUseFailed)(d)
		} else {
			d.Fail(http.StatusBadRequest, toolUseFailed)
		}
	},
	Shows: func(s *seen) bool { return s.errorHolds(`"tool_use_failed"`) },
}, {
	Name: "cut-cleanly", Only: wire.Streamed, Plan: (*draft).Shorten,
	Edit:  func(d *draft) { d.BreakOff(wire.Cut(noEnd), "") },
	Shows: func(s *seen) bool { return s.stream && s.Failed(record.Cut) && !s.closed && s.Break == "" },
}, {
	Name: "only-done", Only: wire.Streamed, Plan: (*draft).SayNothing,
	Edit:  func(d *draft) { d.Events, d.Said.Finish, d.Said.Failure = nil, "", wire.Cut(onlyDone) },
	Shows: func(s *seen) bool { return s.closed && len(s.events) == 0 },
}}

func refuse(status int, body string) func(*draft) {
	return func(d *draft) { d.Fail(status, body) }
}

func errorMidStream(event string) func(*draft) {
	return func(d *draft) {
		marked := strings.NewReplacer("MARKER", d.Marker, "REPLY", d.id).Replace(event)
		d.BreakOff(&record.Failure{Kind: record.Errored, Message: "in the stream: " + marked, Signs: []string{d.Marker}}, marked)
	}
}

var finishesInError = anyChoice(func(choice fields) bool { return choice["finish_reason"] == "error" })

func errorBody(matches func(body fields) bool) func(*seen) bool {
	return func(s *seen) bool { return s.Failed(record.Errored) && matches(jsontext.FieldsOf([]byte(s.Reply))) }
}

func (s *seen) errorHolds(text string) bool {
	return s.Failed(record.Errored) && strings.Contains(s.Reply, text)
}

func (s *seen) errorWithGoodStatus() bool {
	return s.Failed(record.Errored) && s.Status/100 == 2 && !s.stream
}

func (s *seen) labelledStream() bool {
	return s.Streamed() || strings.HasPrefix(s.ContentType, "text/event-stream")
}
