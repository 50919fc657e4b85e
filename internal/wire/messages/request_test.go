package messages_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/chat"
	"github.com/relay/relay/internal/wire/messages"
	"github.com/relay/relay/spec"
)

func TestParseFlattensAHistory(t *testing.T) {
	request := parse(`{"system":[{"type":"text","text":"Be brief."}],
		"tools":[{"name":"f","input_schema":{}},{"type":"web_search_20250305","name":"web_search"}],"messages":[
		{"role":"user","content":"Go."},
		{"role":"assistant","content":[{"type":"thinking","thinking":"Hm.","signature":"s"},
		{"type":"text","text":"One "},
			{"type":"server_tool_use","id":"s","name":"web_search","input":{}},
			{"type":"web_search_tool_result","tool_use_id":"s","content":{}},
			{"type":"text","text":"moment."},` + call + `]},
		{"role":"user","content":[{"type":"tool_result","tool_use_id":"a","content":[{"type":"text","text":"1"}]},
			{"type":"tool_result","tool_use_id":"b"},{"type":"tool_result","tool_use_id":"c","content":[{"n":2}]},
			{"type":"text","text":"Hurry."}]}]}`)
	require.NoError(t, request.Err)
	assert.Equal(t, []string{"f"}, wire.ToolNames(request.Tools))
	assert.Equal(t, []wire.Item{
		{Kind: wire.System, Text: "Be brief."}, {Kind: wire.User, Text: "Go."}, {Kind: wire.Text, Text: "One moment."},
		{Kind: wire.Served, Call: spec.Call{ID: "s", Name: "web_search"}},
		{Kind: wire.Served, Call: spec.Call{ID: "s"}},
		{Kind: wire.Call, Call: spec.Call{ID: "a", Name: "f", Arguments: "{}"}},
		{Kind: wire.Result, Text: "1", Call: spec.Call{ID: "a"}}, {Kind: wire.Result, Call: spec.Call{ID: "b"}},
		{Kind: wire.Result, Text: `[{"n":2}]`, Call: spec.Call{ID: "c"}}, {Kind: wire.User, Text: "Hurry."},
	}, request.Items)
}

func TestParseSaysWhatIsWrong(t *testing.T) {
	for body, want := range map[string]string{
		`{"messages":[]}`: "no messages",
		`{"messages":[{"role":"user","content":1}]}`: "not Messages JSON",
		`{` + question + `,{"role":"tool"}]}`:        `messages.1 has the role "tool"`,
	} {
		assert.ErrorContains(t, parse(body).Err, want)
	}
}

func TestTheStubCountsTheSameTokensAsInChat(t *testing.T) {
	const inChat = `{"messages":[{"role":"system","content":"Be brief."},{"role":"user","content":"Go."},
		{"role":"assistant","tool_calls":[
		{"id":"a","function":{"name":"f","arguments":"{}"}},{"id":"a","function":{"name":"f","arguments":"{}"}}]},
		{"role":"tool","tool_call_id":"a","content":"1"},{"role":"tool","tool_call_id":"a","content":"1"}]}`
	here := `{"system":"Be brief.",` + history(call+","+call, result+","+result)[1:]
	assert.Equal(t, script.InputTokens(wire.Parse(chat.API{}, []byte(inChat))), script.InputTokens(parse(here)))
}

func TestFacetsLeaveOutHowARequestIsSpelled(t *testing.T) {
	api := messages.API{}
	plain := parse(`{"system":"S","top_k":1,"tools":[{"name":"f","input_schema":{"a":1}}],` + question + `]}`)
	inBlocks := parse(`{"stream":false,"max_tokens":9,"top_k":1.0,"system":[{"type":"text","text":"S"}],
		"tools":[{"type":"custom","name":"f","input_schema":{ "a": 1 }}],
		"messages":[{"role":"user","content":[{"type":"text","text":"Go."}]}]}`)
	want := map[string]string{
		"max_tokens": "9", "top_k": "1", "system message": "S", "user message": "Go.", "tool order": "f",
		"f input_schema": `{"a":1}`,
	}
	assert.Equal(t, want, api.Facets(plain))
	assert.Equal(t, want, api.Facets(inBlocks))
	assert.Equal(t, []string{"max_tokens", "top_k"}, api.Settings(plain))
}
