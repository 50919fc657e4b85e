package stub

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/relay/relay/internal/record"
)

// In each body, MARKER stands for the play's marker, and REPLY for the reply's id.
var faults = map[string]quirk{
	"http-401": refuse(401, `{"error":{"message":"Incorrect API key provided (MARKER).","type":"invalid_request_error","param":null,"code":"invalid_api_key"}}`),
	"http-429": {edit: func(d *draft) {
		d.fail(429, `{"error":{"message":"Rate limit reached (MARKER).","type":"requests","param":null,"code":"rate_limit_exceeded"}}`)
		d.header = map[string]string{"Retry-After": "1"}
	}},
	"http-500":         refuse(500, `{"error":{"message":"The server failed (MARKER).","type":"server_error","param":null,"code":null}}`),
	"quota-429":        refuse(429, `{"error":{"message":"The quota is used up (MARKER).","type":"insufficient_quota","param":null,"code":"insufficient_quota"}}`),
	"context-overflow": refuse(400, `{"error":{"message":"The maximum context length is 4096 tokens (MARKER).","type":"invalid_request_error","param":null,"code":"invalid_request_error"}}`),
	"error-array":      refuse(400, `[{"error":{"code":400,"message":"The request is not valid (MARKER).","status":"INVALID_ARGUMENT"}}]`),
	"error-top-level":  refuse(400, `{"object":"error","message":"The request is not valid (MARKER).","type":"invalid_request_error","param":null,"code":null}`),
	"error-string":     refuse(400, `{"error":"The request is not valid (MARKER)."}`),
	"error-html": {edit: func(d *draft) {
		d.fail(http.StatusBadGateway, "<html><head><title>Bad Gateway (MARKER)</title></head><body>No upstream.</body></html>")
		d.contentType = "text/html"
		d.said.Failure.Signs = append(d.said.Failure.Signs, "502", "Bad Gateway")
	}},
	"error-in-200-body": {only: Whole, edit: func(d *draft) { d.fail(http.StatusOK, upstreamError) }},
	"error-body-as-stream": {only: Streamed, edit: func(d *draft) {
		d.fail(http.StatusOK, upstreamError)
		d.contentType = "text/event-stream"
	}},
	"error-in-stream": errorMidStream("data: " + upstreamError),
	"error-field-in-stream": {only: Streamed, plan: shorten, edit: func(d *draft) {
		errorMidStream(`error: {"message":"The provider failed (MARKER).","code":500}`).edit(d)
		// The SSE standard tells a reader to ignore this field, so noticing the cut is enough.
		d.said.Failure.Kind, d.said.Failure.Signs = record.Cut, nil
		d.said.Failure.Message = "the stream ended with no finish reason and no [DONE], after an error field"
	}},
	"error-with-finish": errorMidStream(`data: {"id":"REPLY","object":"chat.completion.chunk","created":1767225600,"model":"stub",` +
		`"error":{"message":"The provider failed (MARKER).","code":502},"choices":[{"index":0,"delta":{"content":""},"finish_reason":"error"}]}`),
	"tool-use-failed": {edit: func(d *draft) {
		const body = `{"error":{"message":"The tool call did not match its schema (MARKER).","type":"invalid_request_error","code":"tool_use_failed","failed_generation":"{}"}}`
		if d.streamed() {
			errorMidStream("event: error\ndata: " + body).edit(d)
		} else {
			d.fail(http.StatusBadRequest, body)
		}
	}, plan: sayNothing},

	"cut-cleanly":      {only: Streamed, plan: shorten, edit: breakOff(endCleanly, record.Cut, "the stream ended with no finish reason and no [DONE]")},
	"connection-reset": {plan: shorten, edit: breakOff(endByReset, record.Cut, "the connection broke in the middle of the reply")},
	"stall-mid-reply":  {plan: shorten, edit: breakOff(endNever, record.Stalled, "the reply stalled half-way")},
	"stall":            {plan: sayNothing, edit: breakOff(startNever, record.Stalled, "no reply came")},
	"only-done": {only: Streamed, plan: sayNothing, edit: func(d *draft) {
		d.events, d.said.Finish = nil, ""
		d.said.Failure = &record.Failure{Kind: record.Cut, Message: "the stream holds nothing but [DONE]"}
	}},
	"length":             {plan: func(d *draft) { shorten(d); d.said.Finish = "length" }},
	"length-mislabelled": {plan: shorten},
	"content-filter":     {plan: func(d *draft) { shorten(d); d.said.Finish = "content_filter" }},
}

const upstreamError = `{"error":{"message":"The provider failed (MARKER).","code":502}}`

func refuse(status int, body string) quirk {
	return quirk{edit: func(d *draft) { d.fail(status, body) }}
}

// fail replaces the whole reply with an error.
func (d *draft) fail(status int, body string) {
	body = strings.ReplaceAll(body, "MARKER", d.marker)
	d.status, d.raw, d.contentType, d.lead = status, &body, "application/json", ""
	d.said = record.Said{Failure: &record.Failure{
		Kind: record.Errored, Message: fmt.Sprintf("HTTP %d: %s", status, body), Signs: []string{d.marker},
	}}
}

func errorMidStream(event string) quirk {
	return quirk{only: Streamed, plan: shorten, edit: func(d *draft) {
		marked := strings.NewReplacer("MARKER", d.marker, "REPLY", d.id).Replace(event)
		breakOff(endCleanly, record.Errored, "in the stream: "+marked)(d)
		d.trailer = strings.ReplaceAll(marked+"\n\n", "\n", d.eol)
		d.said.Failure.Signs = []string{d.marker}
	}}
}

// breakOff drops the end of a reply: a stream's from its finish reason on, a JSON body's second half.
func breakOff(how ending, kind record.FailureKind, message string) func(*draft) {
	return func(d *draft) {
		if d.streamed() {
			if finish := slices.Index(d.events, d.finish); finish >= 0 {
				d.events = d.events[:finish]
			}
		} else if d.raw == nil {
			body := encoder{}.object(nil, *d.events[0])
			half := string(body[:len(body)/2])
			d.raw = &half
			sayNothing(d)
		}
		d.done, d.ending, d.said.Finish = false, how, ""
		d.said.Failure = &record.Failure{Kind: kind, Message: message}
	}
}

func sayNothing(d *draft) { d.said.Text, d.said.Calls = "", nil }

// shorten makes the model stop early: half-way through its text, or inside the
// last value of its last call, so that a repair gives a wrong value that parses.
func shorten(d *draft) {
	if len(d.said.Calls) == 0 {
		d.said.Text = strings.ToValidUTF8(d.said.Text[:len(d.said.Text)/2], "")
		return
	}
	call := &d.said.Calls[len(d.said.Calls)-1]
	open := strings.TrimRight(call.Arguments, "}]\" \n")
	if _, size := utf8.DecodeLastRuneInString(open); len(open) > size {
		open = open[:len(open)-size]
	}
	call.Arguments = open
}
