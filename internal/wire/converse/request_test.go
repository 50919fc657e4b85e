package converse_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

func parse(body string) *wire.Request { return wire.ParseAt(api, "/model/m/converse", []byte(body)) }

func TestTheRouteNamesTheModelAndTheMode(t *testing.T) {
	const arn = "arn:aws:bedrock:us-east-1:1:inference-profile/us.nova-v1:0"
	for spelled, model := range map[string]string{
		"nova-v1:0": "nova-v1:0", "nova-v1%3A0": "nova-v1:0", arn: arn, url.QueryEscape(arn): arn,
		strings.ReplaceAll(arn, ":", "%3a"): arn,
	} {
		for end, stream := range map[string]bool{"/converse": false, "/converse-stream": true} {
			address, err := url.Parse("http://host/model/x/v1/model/" + spelled + end)
			require.NoError(t, err)
			request := wire.ParseAt(api, api.Info().RouteOf(address), []byte(history(question)))
			assert.Equal(t, []any{model, stream}, []any{request.Model, request.Stream}, address)
		}
	}
}

const (
	servedUse    = `{"toolUse":{"toolUseId":"s","name":"code","input":{},"type":"server_tool_use"}}`
	servedResult = `{"toolResult":{"toolUseId":"s","content":[{"text":"2"}]}}`
)

func TestParse(t *testing.T) {
	request := parse(`{"system":[{"text":"Be brief."},{"cachePoint":{"type":"default"}}],` + history(
		from("user", `{"guardContent":{"text":{"text":"Go."}}}`, `{"image":{"format":"png"}}`),
		from("assistant", servedUse, servedResult, `{"text":"As "}`,
			`{"citationsContent":{"content":[{"text":"cited."}]}}`, callA, callB),
		from("user", resultA, resultB),
	)[1:])
	require.NoError(t, request.Err)
	assert.Equal(t, []wire.Item{
		{Kind: wire.System, Text: "Be brief."}, {Kind: wire.User, Text: "Go."},
		{Kind: wire.Served, Call: spec.Call{ID: "s", Name: "code"}}, {Kind: wire.Served, Call: spec.Call{ID: "s"}},
		{Kind: wire.Text, Text: "As cited."},
		{Kind: wire.Call, Call: spec.Call{ID: "a", Name: "f", Arguments: `{}`}},
		{Kind: wire.Call, Call: spec.Call{ID: "b", Name: "f", Arguments: `{"n":1}`}},
		{Kind: wire.Result, Text: "1", Call: spec.Call{ID: "a"}},
		{Kind: wire.Result, Text: `{"n":2}`, Call: spec.Call{ID: "b"}, IsError: true},
	}, request.Items)
	assert.ErrorContains(t, parse(history(from("tool", resultA))).Err, `the role "tool"`)
}

func answer(body string, demands ...string) wire.Reply {
	said := record.Said{Text: "Done.", Finish: wire.FinishStop, Usage: &spec.Usage{}}
	return api.Spell(parse(body), wire.Cue{Said: said, Demands: demands})
}

func TestEachReplyHasItsOwnID(t *testing.T) {
	id := func(body string) string { return answer(body).Header.Get("X-Amzn-Requestid") }
	assert.NotEqual(t, id(history(question)), id(round()))
}

func TestWhatBedrockAlwaysRefuses(t *testing.T) {
	for _, c := range []struct{ sound, wrong, words string }{
		{`[{"text":"Go."}]`, `[]`, "Message object is empty"},
		{`"input":{}`, `"input":"{}"`, "toolUse.input is invalid"},
		{`{"text":"1"}`, `{"json":1}`, "json is invalid"},
		{`,"content":[{"text":"1"}]`, ``, "must not be null"},
		{`{"toolConfig"`, `{"system":[{"text":""}],"toolConfig"`, "system.text"},
		{tools, `"toolConfig":{"tools":[]}`, "toolConfig.tools"},
		{`"inputSchema"`, `"description":"","inputSchema"`, "toolSpec.description"},
		{`{"name":"f"`, `{"name":"f g"`, "toolSpec.name"},
		{`{"type":"object"}`, `"{}"`, "inputSchema.json"},
	} {
		reply := answer(strings.Replace(round(), c.sound, c.wrong, 1))
		assert.Equal(t, http.StatusBadRequest, reply.Status, c.words)
		assert.Contains(t, wire.ErrorMessage(reply.Body), c.words)
		assert.True(t, strings.HasPrefix(reply.Header.Get("X-Amzn-Errortype"), "ValidationException:"), c.words)
	}
}

func TestTheRulesOfHistory(t *testing.T) {
	const unsigned = `{"reasoningContent":{"reasoningText":{"text":"Let me work out what is being asked."}}}`
	const redacted = `{"reasoningContent":{"redactedContent":"Y21Wc1lYa2djMlZoYkdWa0lERT0="}}`
	both, done := from("assistant", callA, callB), from("assistant", `{"text":"Done."}`)
	for name, c := range map[string]struct {
		body    string
		refused bool
	}{
		"results in another order": {history(question, both, from("user", resultB, resultA)), false},
		"an empty result":          {strings.Replace(round(), `"text":"1"`, `"text":""`, 1), false},
		"the provider's own tool":  {round(servedUse, servedResult), false},
		"two questions in a row":   {history(question, question), false},
		"results in two messages":  {history(question, both, from("user", resultA), from("user", resultB)), true},
		"a result twice":           {history(question, both, from("user", resultA, resultB, resultA)), true},
		"a question before them":   {history(question, both, question, from("user", resultA, resultB)), true},
		"no results":               {history(question, both), true},
		"a lost redacted block":    {round(redacted), true},
		"an old lost signature":    {history(question, from("assistant", unsigned), question, done, question), true},
	} {
		assert.Equal(t, c.refused, answer(c.body, api.Info().Demands...).Said.Failure != nil, name)
	}
	finished := history(question, from("assistant", callA), from("user", resultA), done, question)
	assert.Nil(t, answer(finished, "thinking-first").Said.Failure, "a finished turn needs no reasoning")
}

func TestSettings(t *testing.T) {
	shared := spec.Defaults()
	adapted, unsent := api.Adapt(shared)
	assert.Empty(t, adapted.Extra)
	assert.Empty(t, unsent)
	shared.Seed, shared.Extra = new(int64(1)), map[string]any{wire.ReasoningEffort: "high", "own": 1}
	adapted, unsent = api.Adapt(shared)
	assert.Equal(t, map[string]any{"own": 1}, adapted.Extra)
	assert.Len(t, unsent, 2)

	request := parse(`{"inferenceConfig":{"maxTokens":9},"additionalModelRequestFields":{},` + history(question)[1:])
	assert.Equal(t, []string{"maxTokens"}, api.Settings(request))
	assert.Equal(t, map[string]string{
		"model": `"m"`, "maxTokens": "9", "user message": "Go.", "tool order": "f",
		"f inputSchema": `{"json":{"type":"object"}}`,
	}, api.Facets(request))
}
