package converse_test

import (
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

func TestOddFramesAreReadByWhatTheyHold(t *testing.T) {
	reordered := encode("{\n\"delta\":{\"text\":\"!\"}}", ":message-type", "event", ":event-type", "contentBlockDelta")
	assert.Equal(t, record.Said{Text: "Grüße!", Finish: wire.FinishStop},
		read(opening, hello, reordered, event("unknown", "?"), closing))
}

func TestAStreamThatLosesOnlyItsUsageIsWhole(t *testing.T) {
	usage := event("metadata", `{"usage":{"inputTokens":1,"cacheReadInputTokens":20,"outputTokens":3}}`)
	assert.Equal(t, &spec.Usage{Input: 21, Output: 3}, read(hello, closing, usage).Usage)
	assert.Equal(t, record.Said{Text: "Grüße", Finish: wire.FinishStop}, read(hello, closing, usage[:30]))
}

func TestFailuresInAStream(t *testing.T) {
	damaged := slices.Clone(hello)
	damaged[len(damaged)-8]++
	for _, c := range []struct {
		last    []byte
		kind    record.FailureKind
		message string
	}{
		{nil, record.Cut, "no messageStop"},
		{closing[:5], record.Cut, "inside a frame"},
		{closing[:len(closing)-1], record.Cut, "inside a frame"},
		{slices.Concat(damaged, closing), record.Cut, "damaged"},
		{[]byte("<html>Bad Gateway</html>"), record.Cut, "damaged"},
		{slices.Concat(closing, exception("lateException", `{"message":"No."}`)), record.Errored, "lateException: No."},
		{encode(`{"Message":"No."}`, ":message-type", "exception", ":exception-type", "e"), record.Errored, "e: No."},
		{encode("", ":message-type", "error", ":error-code", "E", ":error-message", "No."), record.Errored, "E: No."},
		{event("messageStop", `{"stopReason":"malformed_model_output"}`), record.Errored, "malformed_model_output"},
		{event("contentBlockDelta", `{"delta":`), record.Unreadable, "not Converse JSON"},
		{event("contentBlockDelta", `{"delta":{"toolUse":{"input":"{}"}}}`), record.Unreadable, "never started"},
	} {
		said := read(opening, hello, c.last)
		require.NotNil(t, said.Failure, c.message)
		assert.Equal(t, c.kind, said.Failure.Kind, c.message)
		assert.Contains(t, said.Failure.Message, c.message)
		assert.Equal(t, "Grüße", said.Text, c.message)
	}
}

func TestAnErrorsMessageMayHaveACapital(t *testing.T) {
	body := []byte(`{"Message":"Not allowed."}`)
	assert.Equal(t, "HTTP 403: Not allowed.", api.Read(http.StatusForbidden, body).Failure.Message)
	assert.Equal(t, wire.ErrorBody, api.Classify(body))
}
