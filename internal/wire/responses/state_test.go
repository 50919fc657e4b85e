package responses_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

func twoCalls() wire.Cue {
	return wire.Cue{Number: 1, Model: "model", Marker: "marker", Said: record.Said{
		Text: "Let me see.", Finish: wire.FinishCalls, Usage: &spec.Usage{Input: 30, Output: 20},
		Calls: []spec.Call{{ID: "a1", Name: "f", Arguments: `{"n":1}`}, {ID: "a2", Name: "f", Arguments: `{"n":22}`}},
	}}
}

// ask has the store keep a request and its reply. It returns the first ids of that reply that begin with each prefix.
func ask(store *wire.Store, body string, dialects ...string) map[string]string {
	request, cue, ids := store.Parse(api, "", []byte(body)), twoCalls(), map[string]string{}
	cue.Dialects = dialects
	reply := api.Spell(request, cue).Body
	store.Keep(request, reply)
	for _, prefix := range []string{"resp", "rs", "msg", "fc"} {
		ids[prefix] = string(regexp.MustCompile(`\b` + prefix + `_\w+`).Find(reply))
	}
	return ids
}

const (
	bothCalls = `{"type":"function_call","call_id":"a1","name":"f","arguments":"{\"n\":1}"},` +
		`{"type":"function_call","call_id":"a2","name":"f","arguments":"{\"n\":22}"}`
	bothResults = `{"type":"function_call_output","call_id":"a1","output":"1"},` +
		`{"type":"function_call_output","call_id":"a2","output":[{"type":"input_text","text":"2"}]}`
)

func reference(id string) string { return `{"type":"item_reference","id":"` + id + `"}` }

func TestThreeWaysGiveOneHistory(t *testing.T) {
	calls := twoCalls().Said.Calls
	want := []wire.Item{
		{Kind: wire.User, Text: "Go."}, {Kind: wire.Text, Text: "Let me see."}, {Kind: wire.Call, Call: calls[0]},
		{Kind: wire.Call, Call: calls[1]},
		{Kind: wire.Result, Text: "1", Call: spec.Call{ID: "a1"}},
		{Kind: wire.Result, Text: "2", Call: spec.Call{ID: "a2"}},
	}
	for _, dialect := range []string{
		"reasoning-summary", "index-reused", "only-in-completed", "final-output-empty", "ids-rotate",
		"data-only-frames",
	} {
		for _, stream := range []bool{false, true} {
			store := &wire.Store{}
			ids := ask(store, fmt.Sprintf(`{"instructions":"Not inherited.","input":"Go.","stream":%t}`,
				stream), dialect)
			for _, body := range []string{
				withItems(`{"type":"reasoning"},{"role":"assistant","content":[{"type":"output_text",` +
					`"text":"Let me see."}]},` + bothCalls + "," + bothResults),
				withItems(reference(ids["msg"]) + "," + bothCalls + "," + bothResults),
				withItems(`{"id":"` + ids["msg"] + `"},` + bothCalls + "," + bothResults),
				`{"previous_response_id":"` + ids["resp"] + `","input":[` + bothResults + `]}`,
			} {
				request := store.Parse(api, "", []byte(body))
				assert.Equal(t, want, request.Items, "%s, %t: %s", dialect, stream, body)
				assert.Equal(t, 4, request.Messages)
			}
		}
	}
}

func TestAChainHoldsEveryEarlierTurn(t *testing.T) {
	store := &wire.Store{}
	chained := func(ids map[string]string) string {
		return `{"previous_response_id":"` + ids["resp"] + `","input":[` + bothResults + `]}`
	}
	first := ask(store, `{"input":"Go."}`)
	assert.Len(t, store.Parse(api, "", []byte(chained(ask(store, chained(first))))).Items, 11)
	assert.Len(t, store.Parse(api, "", []byte(chained(first))).Items, 6)
	assert.Equal(t, first, ask(store, `{"input":"Go."}`))
	assert.NotEqual(t, first["msg"], ask(store, `{"input":"Stay."}`)["msg"])
}

func TestWhatIsNotStoredIsRefused(t *testing.T) {
	store := &wire.Store{}
	ids := ask(store, `{"input":"Go.","store":false}`)
	for body, status := range map[string]int{
		withItems(reference(ids["msg"])):                               404,
		`{"input":"Go.","previous_response_id":"` + ids["resp"] + `"}`: 400,
		`{"input":"Go.","conversation":{"id":"conv_1"}}`:               404,
	} {
		request := store.Parse(api, "", []byte(body))
		require.Len(t, request.Unresolved, 1, body)
		reply := api.Spell(request, twoCalls())
		assert.Equal(t, status, reply.Status, body)
		assert.Equal(t, record.Rejected, reply.Said.Failure.Kind, body)
	}
}

func TestAResponseThatDidNotEndCannotBeContinued(t *testing.T) {
	for fault, kept := range map[string]bool{
		"connection-reset": false, "cut-cleanly": false, "stall-mid-reply": false, "error-with-finish": false,
		"length": true,
	} {
		store, cue := &wire.Store{}, twoCalls()
		cue.Faults = []string{fault}
		request := store.Parse(api, "", []byte(`{"input":"Go.","stream":true}`))
		reply := api.Spell(request, cue).Body
		store.Keep(request, reply)
		next := store.Parse(api, "", fmt.Appendf(nil, `{"input":"Again.","previous_response_id":%q}`,
			regexp.MustCompile(`resp_\w+`).Find(reply)))
		assert.Equal(t, kept, !strings.Contains(string(api.Spell(next, twoCalls()).Body),
			"previous_response_not_found"), fault)
	}
}

func TestReferencesCannotBlowARequestUp(t *testing.T) {
	store := &wire.Store{}
	store.Keep(wire.Parse(api, []byte(`{"input":"Go."}`)), []byte(`{"output":[{"type":"item_reference","id":"self"},`+
		`{"type":"x","id":"big"`+strings.Repeat(" ", 4<<20)+`}]}`))
	assert.Len(t, store.Parse(api, "", []byte(withItems(reference("self")))).Items, 1)
	tooMuch := withItems(strings.Repeat(reference("big")+",", 99) + question)
	assert.ErrorContains(t, store.Parse(api, "", []byte(tooMuch)).Err, "larger than")
}

func TestOnlyFunctionsAreToolsAndCalls(t *testing.T) {
	request := wire.Parse(api,
		[]byte(`{"tools":[{"type":"web_search"},{"type":"custom","name":"c"},{"type":"function","name":"f"}],"input":[
		{"type":"additional_tools","role":"developer","tools":[
			{"type":"namespace","name":"functions","tools":[{"type":"function","name":"g"}]},
			{"type":"namespace","name":"other","tools":[{"type":"function","name":"h"}]}]},
		{"type":"code_interpreter_call","name":"f","call_id":"","arguments":{}}]}`))
	assert.Equal(t, []string{"f", "g"}, wire.ToolNames(request.Tools))
	assert.Equal(t, []wire.Item{{Kind: wire.Served}}, request.Items)
}

func TestBadRequestsNameTheCause(t *testing.T) {
	for body, want := range map[string]string{
		`{"input":5}`: "not Responses JSON", `{"messages":[]}`: "no input", `{"input":[null]}`: "not an object",
		`{"previous_response_id":"x"}`: "not stored",
	} {
		assert.ErrorContains(t, wire.Parse(api, []byte(body)).Err, want, body)
	}
}

func TestReasoningMayComeBackInAnySoundWay(t *testing.T) {
	store := &wire.Store{}
	ids := ask(store, `{"input":"Go."}`, "reasoning-encrypted")
	withID := `{"type":"function_call","id":"` + ids["fc"] + `","call_id":"a","name":"f"}`
	const text = `"role":"assistant","content":"Let me see."},`
	bareText, textWithID := `{`+text, `{"id":"`+ids["msg"]+`",`+text
	for items, sound := range map[string]bool{
		reference(ids["rs"]) + "," + textWithID + call: true, bareText + call: true,
		reference(ids["rs"]) + "," + bareText + call: false, textWithID + call: false,
		reference(ids["rs"]) + "," + withID: true, reference(ids["rs"]) + "," + call: true,
		`{"type":"reasoning","summary":[]},` + withID: true, call: true, withID: false,
		call + "," + reference(ids["rs"]): false,
	} {
		cue := twoCalls()
		cue.Demands = []string{"reasoning-paired"}
		assert.Equal(t, sound,
			api.Spell(store.Parse(api, "", []byte(withItems(items+","+result))), cue).Said.Failure == nil, items)
	}
}

func TestWithoutAStoreTextNeedsNoIDAfterReasoning(t *testing.T) {
	for stored, status := range map[bool]int{true: 400, false: 200} {
		cue := twoCalls()
		cue.Demands = []string{"reasoning-paired"}
		body := fmt.Appendf(nil, `{"store":%t,"input":[{"type":"reasoning","id":"rs_1","summary":[]},`+
			`{"role":"assistant","content":"Done."},%s]}`, stored, question)
		assert.Equal(t, status, api.Spell(wire.Parse(api, body), cue).Status)
	}
}

func TestSettingsAreSpelledInItsOwnFields(t *testing.T) {
	shared := spec.Defaults()
	shared.Seed, shared.Extra["reasoning"] = new(int64(1)), map[string]any{"summary": "auto"}
	adapted, unsent := api.Adapt(shared)
	assert.Equal(t, map[string]any{"reasoning": map[string]any{"effort": "none", "summary": "auto"}}, adapted.Extra)
	assert.Equal(t, "max_output_tokens", adapted.MaxTokensField)
	assert.Nil(t, adapted.Seed)
	assert.Len(t, unsent, 1)
	assert.Contains(t, shared.Extra, "reasoning_effort")
}

func TestFacetsIgnoreWhereThePromptStands(t *testing.T) {
	facets := func(body string) map[string]string { return api.Facets(wire.Parse(api, []byte(body))) }
	plain := facets(
		`{"instructions":"Be brief.","input":"Go.","tools":[{"type":"function","name":"f","strict":false}]}`)
	assert.Equal(t, map[string]string{
		"system message": "Be brief.", "user message": "Go.", "tool order": "f", "f strict": "false",
	}, plain)
	assert.Equal(t, plain, facets(`{"input":[{"role":"developer","content":"Be brief."},`+question+
		`],"tools":[{"strict":false,"name":"f","type":"function"}]}`))
}
