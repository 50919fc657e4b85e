package messages_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/wire/messages"
	"github.com/relay/relay/internal/wire/wiretest"
)

const (
	question = `"max_tokens":9,"messages":[{"role":"user","content":"Go."}`
	call     = `{"type":"tool_use","id":"a","name":"f","input":{}}`
	result   = `{"type":"tool_result","tool_use_id":"a","content":"1"}`
	whole    = `{` + question + `]}`
	streamed = `{"stream":true,` + question + `]}`
)

// history is a request with one turn of the model's, and the blocks that answer it.
func history(said, answered string) string {
	return `{` + question + `,{"role":"assistant","content":[` + said + `]},{"role":"user","content":[` + answered + `]}]}`
}

func TestAPI(t *testing.T) {
	require.NoError(t, wiretest.TestAPI(messages.API{}, wiretest.Samples{Whole: whole, Streamed: streamed, Breaking: map[string]string{
		"every-call-answered":         history(call, `{"type":"text","text":"Here:"},`+result),
		"thinking-first":              history(call, result),
		"thinking-unchanged":          history(`{"type":"thinking","thinking":"x","signature":"y"},`+call, result),
		"echo-thinking":               history(call, result),
		"id-pattern":                  history(`{"type":"tool_use","id":"f:0","name":"f","input":{}}`, result),
		"id-kept":                     history(call, result),
		"error-result-not-empty":      history(call, `{"type":"tool_result","tool_use_id":"a","is_error":true}`),
		"no-empty-text":               history(`{"type":"text","text":" "},`+call, result),
		"forced-tool-choice-rejected": `{"tool_choice":{"type":"any"},` + question + `]}`,
	}}))
}
