package gemini_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

func chunk(parts, reason string) string {
	return `{"candidates":[{"content":` + model(parts) + `,"finishReason":"` + reason + `"}]}`
}

func events(chunks ...string) string {
	return "data: " + strings.Join(chunks, "\r\n\r\ndata: ") + "\r\n\r\n"
}

const hi = `{"text":"Hi."}`

func TestRead(t *testing.T) {
	f := []spec.Call{{Name: "f", Arguments: "{}"}}
	for name, c := range map[string]struct {
		body string
		want record.Said
	}{
		"STOP with a call": {chunk(call, "STOP"), record.Said{Calls: f, Finish: "tool_calls"}},
		"a limit after a call": {
			events(chunk(call, ""), chunk("", "MAX_TOKENS")), record.Said{Calls: f, Finish: "length"},
		},
		"an unknown reason": {chunk(hi, "OTHER"), record.Said{Text: "Hi.", Finish: "OTHER"}},
		"a filter":          {`{"candidates":[{"finishReason":"SPII"}]}`, record.Said{Finish: "content_filter"}},
		"a second candidate": {
			`{"candidates":[{"index":1,"content":` + model(call) + `},{"content":` +
				model(hi) + `,"finishReason":"STOP"}]}`,
			record.Said{Text: "Hi.", Finish: "stop"},
		},
		"counts after the end": {
			events(chunk(hi, "STOP"), `{"usageMetadata":{"promptTokenCount":1,"toolUsePromptTokenCount":2,`+
				`"cachedContentTokenCount":1,"candidatesTokenCount":4,"thoughtsTokenCount":8}}`,
				`{"usageMetadata":{}}`),
			record.Said{Text: "Hi.", Finish: "stop", Usage: &spec.Usage{Input: 3, Output: 12}},
		},
	} {
		assert.Equal(t, c.want, api.Read(http.StatusOK, []byte(c.body)), name)
	}
}

func TestReadFindsEachFailure(t *testing.T) {
	failed := string(api.Error(http.StatusServiceUnavailable, "Busy."))
	for body, want := range map[string]record.FailureKind{
		"":                                       record.Cut,
		events(chunk(hi, "")):                    record.Cut,
		events(chunk(hi, "STOP"), chunk(hi, "")): record.Cut,
		"[" + chunk(hi, "STOP"):                  record.Cut,
		events(chunk(hi, "")) + failed[:20]:      record.Cut,
		events(chunk(hi, "")) + failed:           record.Errored,
		events(chunk(hi, ""), `{"error":{"message":"Busy."}}`):           record.Errored,
		chunk("", "UNEXPECTED_TOOL_CALL"):                                record.Errored,
		`{"choices":[]}`:                                                 record.Unreadable,
		events(`{"candidates":1}`):                                       record.Unreadable,
		chunk(strings.Repeat(call+",", limit.CallsPerTurn)+call, "STOP"): record.OverLimit,
	} {
		if failure := api.Read(http.StatusOK, []byte(body)).Failure; assert.NotNil(t, failure, body) {
			assert.Equal(t, want, failure.Kind, body)
		}
	}
}

func TestReadJoinsArgumentsThatAreStreamed(t *testing.T) {
	piece := func(path, value string) string {
		return chunk(`{"functionCall":{"willContinue":true,"partialArgs":[{"jsonPath":"`+path+`",`+value+`}]}}`, "")
	}
	chunks := []string{
		chunk(`{"functionCall":{"name":"clock"}}`, ""),
		chunk(`{"functionCall":{"name":"f","willContinue":true}}`, ""),
		piece("$.city", `"stringValue":"Kö","willContinue":true`), piece("$.city", `"stringValue":"ln"`),
		piece("$.days[0].n", `"numberValue":1`), piece("$.days[0].dry", `"boolValue":false`),
		piece("$.days[999999999999]", `"nullValue":null`), piece("$['a.b']", `"numberValue":2.5`),
		chunk(`{"functionCall":{}}`, "STOP"),
	}
	const arguments = `{"a.b":2.5,"city":"Köln","days":[{"dry":false,"n":1},null]}`
	assert.Equal(t, []spec.Call{{Name: "clock", Arguments: "{}"}, {Name: "f", Arguments: arguments}},
		api.Read(http.StatusOK, []byte(events(chunks...))).Calls)
	assert.Equal(t, `{"city":"Kö"`, api.Read(http.StatusOK, []byte(events(chunks[:3]...))).Calls[1].Arguments)
}
