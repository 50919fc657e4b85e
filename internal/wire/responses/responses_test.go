package responses_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/responses"
	"github.com/relay/relay/internal/wire/wiretest"
)

var api = responses.API{}

const (
	question = `{"role":"user","content":"Go."}`
	call     = `{"type":"function_call","call_id":"a","name":"f","arguments":"{}"}`
	result   = `{"type":"function_call_output","call_id":"a","output":"1"}`
)

func withItems(items string) string { return `{"input":[` + question + `,` + items + `]}` }

func samples() wiretest.Samples {
	return wiretest.Samples{Whole: `{"input":"Go."}`, Streamed: `{"stream":true,"input":[` + question + `]}`,
		Breaking: map[string]string{
			"every-call-answered":         withItems(call),
			"calls-adjacent":              withItems(call + `,{"role":"assistant","content":"And"},` + result),
			"reasoning-paired":            withItems(`{"type":"reasoning","id":"rs_1","summary":[]},` + question),
			"echo-reasoning-text":         withItems(call + `,` + result),
			"encrypted-content-intact":    withItems(`{"type":"reasoning","summary":[],"encrypted_content":"gAAAA"}`),
			"item-ids-checked":            withItems(`{"type":"function_call","id":"call_a","call_id":"a","name":"f"}`),
			"nothing-stored":              withItems(`{"type":"reasoning","id":"rs_1","summary":[]}`),
			"no-previous-response":        `{"input":"Go.","previous_response_id":"resp_1"}`,
			"forced-tool-choice-rejected": `{"input":"Go.","tool_choice":"required"}`,
		}}
}

// stocked has one response in store, so that a sample can refer to it.
type stocked struct{ responses.API }

func (s stocked) Parse(route string, body []byte, _ *wire.Store) (wire.Request, error) {
	store := &wire.Store{}
	store.Keep(wire.Parse(api, []byte(samples().Whole)), []byte(`{"id":"resp_1","output":[]}`))
	return s.API.Parse(route, body, store)
}

func TestAPI(t *testing.T) { require.NoError(t, wiretest.TestAPI(stocked{}, samples())) }

func TestWhatTheSchemaRequiresIsAlwaysDemanded(t *testing.T) {
	for body, want := range map[string]string{
		`{"input":"Go.","max_tokens":9}`:                                        "max_output_tokens",
		`{"input":"Go.","max_completion_tokens":9}`:                             "max_output_tokens",
		`{"input":"Go.","tools":[{"type":"function","function":{"name":"f"}}]}`: "needs its name",
		`{"input":"Go.","conversation":"c","previous_response_id":"r"}`:         "together",
		withItems(`{"type":"reasoning"}`):                                       "needs a summary",
		withItems(`{"type":"reasoning","summary":null}`):                        "needs a summary",
	} {
		failure := api.Spell(wire.Parse(api, []byte(body)), twoCalls()).Said.Failure
		require.NotNil(t, failure, body)
		assert.Contains(t, failure.Message, want)
	}
	sound := `{"max_output_tokens":9,"tools":[{"type":"web_search"}],"input":[{"type":"reasoning","summary":[]},` +
		question + `]}`
	assert.Nil(t, api.Spell(wire.Parse(api, []byte(sound)), twoCalls()).Said.Failure)
}

func TestAnOutputMayAnswerAToolSearch(t *testing.T) {
	for id, want := range map[string][]string{"a": nil, "other": {"1"}} {
		search := `{"type":"tool_search_call","execution":"client","call_id":"` + id + `","arguments":{}},`
		_, orphans := wire.Echoes(wire.Parse(api, []byte(withItems(search+result))).Items)
		assert.Equal(t, want, orphans)
	}
}
