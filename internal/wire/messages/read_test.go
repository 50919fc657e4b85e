package messages_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/messages"
	"github.com/relay/relay/spec"
)

const (
	opening = `{"type":"message_start","message":{"id":"m","content":[],"usage":{"input_tokens":3,` +
		`"cache_read_input_tokens":4,"output_tokens":1}}}`
	callStart = `{"type":"content_block_start","index":0,"content_block":` + call + `}`
	callDelta = `{"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta",` +
		`"partial_json":"{\"a\":1}"}}`
	blockStop = `{"type":"content_block_stop","index":0}`
	closing   = `{"type":"message_delta","delta":{"stop_reason":"tool_use"},"usage":{"input_tokens":null,` +
		`"output_tokens":5.0}}`
	end = `{"type":"message_stop"}`
)

func stream(events ...string) string { return "data: " + strings.Join(events, "\n\ndata: ") + "\n\n" }

func read(body string) record.Said { return messages.API{}.Read(http.StatusOK, []byte(body)) }

func TestAStopReasonOrAnEndAloneMakesAStreamWhole(t *testing.T) {
	calls := []spec.Call{{ID: "a", Name: "f", Arguments: `{"a":1}`}}
	assert.Equal(t, record.Said{Calls: calls, Finish: wire.FinishCalls, Usage: &spec.Usage{Input: 7, Output: 5}},
		read(stream(opening, callStart, callDelta, closing, "[DONE]")))
	assert.Equal(t, record.Said{
		Calls: calls, Usage: &spec.Usage{Input: 7, Output: 1},
	}, read(stream(opening, callStart, callDelta, blockStop, end)))
}

func TestWhatIsCutIsToldFromWhatCannotBeRead(t *testing.T) {
	for body, want := range map[string]record.FailureKind{
		"":                                       record.Cut,
		`{"content":[{"type":"te`:                record.Cut,
		stream(opening, callStart, `{"type":"c`): record.Cut,
		stream(opening, callStart, end):          record.Cut,
		stream(opening, `{"type":"c`, end):       record.Unreadable,
		stream(opening, callDelta, end):          record.Unreadable,
		stream(`{"choices":[]}`, "[DONE]"):       record.Unreadable,
		`{"choices":[]}`:                         record.Unreadable,
		`{"content":7,"stop_reason":"end_turn"}`: record.Unreadable,
		stream(opening, `{"error":"No."}`):       record.Errored,
		`{"content":[` + strings.Repeat(call+",", limit.CallsPerTurn) + call + `]}`: record.OverLimit,
		stream(strings.Repeat("x", limit.Event+1)):                                  record.OverLimit,
	} {
		failure := read(body).Failure
		require.NotNil(t, failure, "%.200s", body)
		assert.Equal(t, want, failure.Kind, "%.200s", body)
	}
}

func TestACallThatWasCutBeforeItsInputHasNone(t *testing.T) {
	assert.Empty(t, read(stream(opening, callStart)).Calls[0].Arguments)
	assert.Equal(t, "{}", read(stream(opening, callStart, blockStop)).Calls[0].Arguments)
}

func TestTwoReadingsAreAmbiguous(t *testing.T) {
	for _, block := range []string{`{"type":"tool_use","name":"f","input":{"a":2}}`, `{"type":"text","text":""}`} {
		assert.NotEmpty(t,
			read(stream(opening, strings.Replace(callStart, call, block, 1), callDelta, closing)).Ambiguous, block)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(stream(opening, callStart, callDelta, blockStop, closing, end))
	f.Add(`{"content":[` + call + `],"stop_reason":"max_tokens"}`)
	f.Fuzz(func(t *testing.T, body string) {
		said := read(body)
		require.LessOrEqual(t, len(said.Calls), limit.CallsPerTurn)
		messages.API{}.Shows(wire.Exchange{
			Asked: parse(body), Exchange: record.Exchange{Status: http.StatusOK, Reply: body, Said: said},
		}, nil)
	})
}
