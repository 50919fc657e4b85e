package hardened_test

import (
	"context"
	"encoding/binary"
	"hash/crc32"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/spec"
)

// A provider gives its replies in order, and keeps the last request.
type provider struct {
	replies []string
	asked   string
}

func (p *provider) RoundTrip(r *http.Request) (*http.Response, error) {
	body, err := io.ReadAll(r.Body)
	reply := p.replies[0]
	p.replies, p.asked = p.replies[1:], string(body)
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(reply))}, err
}

func chunk(parts, more string) string {
	return `{"candidates":[{"content":{"parts":[` + parts + `]}` + more + `}]}`
}

func events(parts ...string) (stream string) {
	for _, part := range parts {
		stream += "data: " + chunk(part, "") + "\r\n\r\n"
	}
	return stream + "data: " + chunk("", `,"finishReason":"STOP"`) + "\r\n\r\n"
}

func pieces(values string, closed bool) string {
	parts := []string{
		`{"functionCall":{"name":"echo","willContinue":true}}`,
		`{"functionCall":{"partialArgs":[` + values + `],"willContinue":true}}`,
	}
	if closed {
		parts = append(parts, `{"functionCall":{}}`)
	}
	return events(parts...)
}

func header(name, value string) string {
	return string([]byte{byte(len(name))}) + name + string([]byte{7, 0, byte(len(value))}) + value
}

func frame(headers, payload string) string {
	data := binary.BigEndian.AppendUint32(nil, uint32(16+len(headers)+len(payload)))
	data = binary.BigEndian.AppendUint32(data, uint32(len(headers)))
	data = append(binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), headers+payload...)
	return string(binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data)))
}

// These are the things that providers do and that no scenario plays.
func TestWhatNoScenarioPlays(t *testing.T) {
	const timestamp, truth = "\x01t\x08" + "12345678", "\x01b\x00"
	event := func(name string) string { return header(":event-type", name) + header(":message-type", "event") }
	text := frame(timestamp+truth+event("contentBlockDelta"), `{"delta":{"text":"Done."}}`)
	stop := frame(event("messageStop"), `{"stopReason":"end_turn"}`)
	done := events(`{"text":"Done."}`)
	for name, c := range map[string]struct {
		api     string
		replies []string
		// want stands in the answer or the error, and asked in the last request.
		want, asked string
	}{
		"a continuation": {spec.Gemini, []string{
			"data: " + chunk(`{"text":"Nearly. "}`, `,"finishReason":"CONTINUATION","continuationToken":"abc"`), done,
		}, "Nearly. Done.", `"continuationToken":"abc"`},
		"a stream as an array": {spec.Gemini, []string{
			"[" + chunk(`{"text":"Do"}`, "") + "\n,\r\n" + chunk(`{"text":"ne."}`, `,"finishReason":"STOP"`) + "\n]",
		}, "Done.", ""},
		"a cut after an early STOP": {
			spec.Gemini, []string{done + "data: " + chunk(`{"text":"And"}`, "")}, "no finish reason", "",
		},
		"arguments in pieces": {spec.Gemini, []string{
			pieces(`{"jsonPath":"$.a[0].b","stringValue":"x","willContinue":true},{"jsonPath":"$.a[0].b","stringValue":"y"},`+
				`{"jsonPath":"$.a[1]","boolValue":false},{"jsonPath":"$.c","nullValue":"NULL_VALUE"}`, true), done,
		}, "Done.", `"args":{"a":[{"b":"xy"},false],"c":null}`},
		"paths in brackets": {spec.Gemini, []string{
			pieces(`{"jsonPath":"$['a.\\'b'][0][\"\"]","numberValue":1}`, true), done,
		}, "Done.", `"output":"{\"a.'b\":[{\"\":1}]}"`},
		"a gap in a list": {
			spec.Gemini, []string{pieces(`{"jsonPath":"$.a[9]","numberValue":1}`, true), done}, "Done.", "did not run",
		},
		"a call that is never closed": {
			spec.Gemini, []string{pieces(`{"jsonPath":"$.a","numberValue":1}`, false), done}, "Done.", "did not run",
		},
		"headers of other types": {spec.Converse, []string{text + stop}, "Done.", ""},
		"a header that is cut":   {spec.Converse, []string{frame(timestamp[:6], "{}")}, "malformed", ""},
		"a damaged prelude":      {spec.Converse, []string{text + "\x01" + stop[1:]}, "prelude fails", ""},
		"a cut after a prelude":  {spec.Converse, []string{text + stop + stop[:12]}, "unexpected EOF", ""},
		"an error frame": {spec.Converse, []string{
			text + frame(header(":message-type", "error")+header(":error-message", "It broke."), ""),
		}, "It broke.", ""},
		"a handoff to an agent without tools": {spec.Converse, []string{
			frame(event("contentBlockStart"), `{"start":{"toolUse":{"name":"transfer_to_desk"}}}`) + stop, text + stop,
		}, "Done.", `"toolConfig"`},
	} {
		t.Run(name, func(t *testing.T) {
			p := &provider{replies: slices.Clone(c.replies)}
			echo := func(_ context.Context, arguments string) (string, error) { return arguments, nil }
			result, err := hardened.Path.Agent.Run(t.Context(), spec.Job{
				Settings: spec.Defaults(), API: c.api, BaseURL: "http://127.0.0.1/v1", Prompt: "Go.", Stream: true,
				Tools: []spec.Tool{{Name: "echo", Call: echo}}, Agents: []spec.SubAgent{{Name: "desk", Handoff: true}},
				HTTPClient: &http.Client{Transport: p}, Trace: func(spec.Step) {},
			})
			if err != nil {
				result.Answer = err.Error()
			}
			if !strings.Contains(result.Answer, c.want) || !strings.Contains(p.asked, c.asked) {
				t.Errorf("got %q after the request %s\nwant %q after one with %s", result.Answer, p.asked, c.want, c.asked)
			}
		})
	}
}
