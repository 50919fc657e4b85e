package converse_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/wire/converse"
	"github.com/relay/relay/internal/wire/wiretest"
)

var api converse.API

// Parts of requests.
const (
	question = `{"role":"user","content":[{"text":"Go."}]}`
	tools    = `"toolConfig":{"tools":[{"toolSpec":{"name":"f","inputSchema":{"json":{"type":"object"}}}}]}`
	callA    = `{"toolUse":{"toolUseId":"a","name":"f","input":{}}}`
	callB    = `{"toolUse":{"toolUseId":"b","name":"f","input":{"n":1}}}`
	resultA  = `{"toolResult":{"toolUseId":"a","content":[{"text":"1"}]}}`
	resultB  = `{"toolResult":{"toolUseId":"b","content":[{"json":{"n":2}}],"status":"error"}}`
)

func from(role string, blocks ...string) string {
	return `{"role":"` + role + `","content":[` + strings.Join(blocks, ",") + `]}`
}

func history(messages ...string) string {
	return `{` + tools + `,"messages":[` + strings.Join(messages, ",") + `]}`
}

// round is a request in which the model has sent some blocks and callA, and gets its result.
func round(blocks ...string) string {
	return history(question, from("assistant", append(blocks, callA)...), from("user", resultA))
}

func TestAPI(t *testing.T) {
	require.NoError(t, wiretest.TestAPI(api, wiretest.Samples{
		Whole: history(question), Streamed: history(question),
		Breaking: map[string]string{
			"every-call-answered":    round(callB),
			"tool-config-required":   strings.Replace(round(), tools+",", "", 1),
			"user-first":             history(from("assistant", `{"text":"Hello."}`), question),
			"no-empty-text":          round(`{"text":" "}`),
			"error-result-not-empty": strings.Replace(round(), `[{"text":"1"}]`, `[{"text":""}],"status":"error"`, 1),
			"id-pattern":             strings.ReplaceAll(round(), `"a"`, `"a b"`),
			"name-pattern":           strings.Replace(round(), `"f","input"`, `"f.g","input"`, 1),
			"thinking-first":         round(),
			"thinking-unchanged":     round(`{"reasoningContent":{"reasoningText":{"text":"Other.","signature":"x"}}}`),
		},
	}))
}
