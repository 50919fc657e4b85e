package wire

import (
	"net/http"
	"regexp"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/record"
)

// ErrorBodies are an API's own spellings of the errors that any provider sends.
// In each, MARKER stands for the cue's marker.
type ErrorBodies struct {
	// Frameworks tell Quota and Context by their codes and words, so those must be the provider's own.
	Key, Rate, Quota, Server, Context string
	// Upstream is what a gateway sends with a good status.
	Upstream string
}

// OpenAIErrors returns the errors of one of OpenAI's APIs. They differ in how they say that the context is full:
// in the message, and in the field that they blame.
func OpenAIErrors(contextMessage, field string) ErrorBodies {
	bodies := openAIErrors
	bodies.Context = `{"error":{"message":"` + contextMessage + ` (MARKER)","type":"invalid_request_error",` +
		`"param":"` + field + `","code":"context_length_exceeded"}}`
	return bodies
}

var openAIErrors = ErrorBodies{
	Key: `{"error":{"message":"Incorrect API key provided (MARKER).","type":"invalid_request_error","param":null,` +
		`"code":"invalid_api_key"}}`,
	Rate: `{"error":{"message":"Rate limit reached (MARKER).","type":"requests","param":null,` +
		`"code":"rate_limit_exceeded"}}`,
	Quota: `{"error":{"message":"You exceeded your current quota, please check your plan and billing details ` +
		`(MARKER).","type":"insufficient_quota","param":null,"code":"insufficient_quota"}}`,
	Server:   `{"error":{"message":"The server failed (MARKER).","type":"server_error","param":null,"code":null}}`,
	Upstream: `{"error":{"message":"The provider failed (MARKER).","code":502}}`,
}

var aboutContext = regexp.MustCompile(
	`(?i)context[ _](length|window|size)|(prompt|input) (is )?too long|input tokens? (count \(\d+\) )?exceed`)

// AfterErrorField is the failure of a stream with a line that starts with "error:".
const AfterErrorField = "the stream ended early, after an error field"

// ErrorFaults returns the faults that replace a reply with an error, in the given spellings.
func ErrorFaults(bodies ErrorBodies) []SharedQuirk {
	return []SharedQuirk{{
		Name: "http-401", Edit: refuse(401, bodies.Key),
		Shows: func(e Exchange) bool { return e.Status == 401 },
	}, {
		Name:  "http-429",
		Edit:  func(d *Draft) { d.Fail(429, bodies.Rate); d.Header.Set(retryAfter, "1") },
		Shows: func(e Exchange) bool { return e.Status == 429 && !spentQuota.MatchString(e.Reply) },
	}, {
		Name: "quota-429", Edit: refuse(429, bodies.Quota),
		Shows: func(e Exchange) bool { return e.Status == 429 && spentQuota.MatchString(e.Reply) },
	}, {
		Name: "http-500", Edit: refuse(500, bodies.Server),
		Shows: func(e Exchange) bool { return e.Status == 500 },
	}, {
		Name: "context-overflow", Edit: refuse(400, bodies.Context),
		Shows: func(e Exchange) bool {
			return e.Failed(record.Errored) && aboutContext.MatchString(e.Said.Failure.Message)
		},
	}, {
		Name: "error-array",
		Edit: refuse(400,
			`[{"error":{"code":400,"message":"The request is not valid (MARKER).","status":"INVALID_ARGUMENT"}}]`),
		Shows: func(e Exchange) bool {
			return e.Failed(record.Errored) && strings.HasPrefix(strings.TrimSpace(e.Reply), "[")
		},
	}, {
		Name: "error-top-level",
		Edit: refuse(400, `{"object":"error","message":"The request is not valid (MARKER).",`+
			`"type":"invalid_request_error","param":null,"code":null}`),
		Shows: errorBody(func(body rawjson.Fields) bool { return !body.Has("error") && body.Has("message") }),
	}, {
		Name:  "error-string",
		Edit:  refuse(400, `{"error":"The request is not valid (MARKER)."}`),
		Shows: errorBody(func(body rawjson.Fields) bool { return body.Text("error") != "" }),
	}, {
		Name: "error-in-200-body", Only: Whole, Edit: refuse(http.StatusOK, bodies.Upstream),
		Shows: func(e Exchange) bool { return e.errorWithGoodStatus() && !e.labelledStream() },
	}, {
		Name: "error-body-as-stream", Only: Streamed,
		Edit: func(d *Draft) {
			d.Fail(http.StatusOK, bodies.Upstream)
			d.Header.Set("Content-Type", "text/event-stream")
		},
		Shows: func(e Exchange) bool { return e.errorWithGoodStatus() && e.labelledStream() },
	}, {
		Name: "error-field-in-stream", Only: Streamed, Plan: (*Draft).Shorten,
		Edit: func(d *Draft) {
			closing := d.Closing
			d.FailMidStream(`error: {"message":"The provider failed (MARKER).","code":500}`)
			// The SSE standard has no such field, so any error will do, and none need quote it.
			d.Closing, d.Said.Failure = closing, Cut(AfterErrorField)
		},
		Shows: func(e Exchange) bool { return e.HasLine("error:") },
	}}
}

// FailMidStream sends an error in place of the stream's end.
// The event is its lines, in which MARKER stands for the cue's marker.
func (d *Draft) FailMidStream(event string) {
	marked := strings.ReplaceAll(event, "MARKER", d.Marker)
	d.BreakOff(&record.Failure{
		Kind: record.Errored, Message: "in the stream: " + marked, Signs: []string{d.Marker},
	}, marked)
}

func refuse(status int, body string) func(*Draft) {
	return func(d *Draft) { d.Fail(status, body) }
}

func errorBody(matches func(body rawjson.Fields) bool) func(Exchange) bool {
	return func(e Exchange) bool { return e.Failed(record.Errored) && matches(rawjson.FieldsOf([]byte(e.Reply))) }
}

func (e Exchange) errorWithGoodStatus() bool {
	return e.Failed(record.Errored) && e.Status/100 == 2 && !e.IsStream()
}

func (e Exchange) labelledStream() bool {
	return e.Streamed() || strings.HasPrefix(e.ContentType, "text/event-stream")
}
