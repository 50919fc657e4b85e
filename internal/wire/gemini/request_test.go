package gemini_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

func TestRoutes(t *testing.T) {
	type read struct {
		route, model string
		stream       bool
	}
	const vertex = "/v1beta1/projects/p/locations/l"
	for address, want := range map[string]read{
		"/v1beta/models/m-1.5:generateContent?key=k": {"/models/m-1.5:generateContent", "m-1.5", false},
		"/v1/models/m%3AstreamGenerateContent?key=k&alt=sse": {
			"/models/m%3AstreamGenerateContent?alt=sse", "m", true,
		},
		"/v1beta/tunedModels/t:streamGenerateContent": {"/tunedModels/t:streamGenerateContent", "t", true},
		vertex + "/publishers/google/models/m@1:generateContent": {
			"/publishers/google/models/m@1:generateContent", "m@1", false,
		},
		vertex + "/endpoints/123:generateContent": {"/endpoints/123:generateContent", "123", false},
		"/v1beta/models/m:countTokens":            {},
		"/v1beta/models/m:embedContent":           {},
	} {
		parsed, err := url.Parse(address)
		require.NoError(t, err)
		request := wire.ParseAt(api, api.Info().RouteOf(parsed), []byte(plain))
		assert.Equal(t, want, read{request.Route, request.Model, request.Stream}, address)
	}
}

func TestParseTakesSnakeCaseAndAnElementForItsList(t *testing.T) {
	request := parse(`{"system_instruction":{"parts":{"text":"Be brief."}},"tool_config":null,
		"tools":{"function_declarations":{"name":"f","parameters_json_schema":{"my_key":1}}},
		"contents":[{"parts":{"text":"Go."}},
		{"role":"model","parts":[{"text":"Hm.","thought":true},{"text":"I "}]},
		{"role":"model","parts":[{"text":"will."},{"function_call":{"name":"f","args":{"my_key":1}}}]},
		{"role":"function","parts":[{"text":"Note."},{"function_response":{"name":"f","response":{"my_key":2}}}]}]}`)
	require.NoError(t, request.Err)
	assert.Equal(t, []spec.Tool{{Name: "f", Parameters: []byte(`{"my_key":1}`)}}, request.Tools)
	assert.Equal(t, []wire.Item{
		{Kind: wire.System, Text: "Be brief."}, {Kind: wire.User, Text: "Go."}, {Kind: wire.Text, Text: "I will."},
		{Kind: wire.Call, Call: spec.Call{ID: "f #1", Name: "f", Arguments: `{"my_key":1}`}},
		{Kind: wire.Result, Text: `{"my_key":2}`, Wrapped: `{"my_key":2}`, Call: spec.Call{ID: "f #1"}},
		{Kind: wire.User, Text: "Note."},
	}, request.Items)
}

func TestParseRefusesWhatIsNoRequest(t *testing.T) {
	for body, want := range map[string]string{
		`[]`: "not Gemini JSON", `{"contents":"Go."}`: "not Gemini JSON",
		`{"messages":[]}`: "contents is not specified",
		history(`{"role":"system","parts":[{"text":"Be brief."}]}`): "valid role",
	} {
		assert.ErrorContains(t, parse(body).Err, want, body)
	}
	assert.NoError(t, parse(`{"generateContentRequest":`+plain+`}`).Err, "its tokens may be counted so")
}

func answer(response string) string {
	return `{"functionResponse":{"name":"f","response":` + response + `}}`
}

func TestAResultIsReadOutOfItsWrapping(t *testing.T) {
	for response, want := range map[string]string{
		`{"output":"a\n\"b\""}`:                       "a\n\"b\"",
		`{"name":"f","content":"a"}`:                  "a",
		`{"output":[{"text":"a"}]}`:                   "a",
		`{"result":{"content":""}}`:                   "",
		`{"result":"\"a\""}`:                          `"a"`,
		`{"result": 408.0}`:                           `{"result":408}`,
		`{"city":"K\u00f6ln"}`:                        `{"city":"Köln"}`,
		`{"name":"Ann","content":"a"}`:                `{"content":"a","name":"Ann"}`,
		`{"output":[{"text":"a"},{"text":"b"}]}`:      `{"output":[{"text":"a"},{"text":"b"}]}`,
		`{"output":[{"text":"a","author":"Ann"}]}`:    `{"output":[{"author":"Ann","text":"a"}]}`,
		`{"error":null,"result":"a"}`:                 `{"error":null,"result":"a"}`,
		`{"error":"no"}`:                              "failed: no",
		`{"error":{"code":1}}`:                        `failed: {"error":{"code":1}}`,
		`{"output":"a","error":"only a warning"}`:     `{"error":"only a warning","output":"a"}`,
		`{"name":{"first":"Ann"},"error":["no way"]}`: `failed: {"error":["no way"],"name":{"first":"Ann"}}`,
	} {
		got := parse(history(model(call), user(answer(response)))).Items[2]
		if got.IsError {
			got.Text = "failed: " + got.Text
		}
		assert.Equal(t, want, got.Text, response)
	}
}

func TestResultsWithoutIDsPairInOrder(t *testing.T) {
	calls := `{"functionCall":{"name":"f","args":{"n":1}}},{"functionCall":{"name":"f","args":{"n":2}}}`
	swapped := answer(`{"output":"two"}`) + "," + answer(`{"output":"one"}`)
	echoes := parse(history(model(calls), user(swapped))).LastEchoes()
	require.Len(t, echoes, 2)
	assert.JSONEq(t, `{"n":1}`, echoes[0].Arguments)
	assert.Equal(t, []string{"two"}, echoes[0].Results)
}

func offering(declaration string) string {
	return `{"tools":[{"functionDeclarations":[{"name":"f",` + declaration + `}]}],"contents":[` + question + `]}`
}

func TestParametersReachTheJudgeAsJSONSchema(t *testing.T) {
	request := parse(offering(`"parameters":{"type":"OBJECT","property_ordering":["type"],"properties":{
		"type":{"type":"STRING","nullable":true,"enum":["1"]},"max_items":{"type":3,"enum":["1"],"format":null},
		"list":{"type":"ARRAY","min_items":"1","items":{"any_of":[{"ref":"#/defs/d"},{"type":"NULL"}]}}},
		"defs":{"d":{"type":"TYPE_UNSPECIFIED"}}}`))
	assert.JSONEq(t, `{"type":"object","properties":{
		"type":{"type":["string","null"],"enum":["1"]},"max_items":{"type":"integer","enum":[1]},
		"list":{"type":"array","minItems":1,"items":{"anyOf":[{"$ref":"#/$defs/d"},{"type":"null"}]}}},
		"$defs":{"d":{}}}`, string(request.Tools[0].Parameters))
}

func TestWhatGoogleCannotReadIsAlwaysRefused(t *testing.T) {
	const closed = `{"type":"object","properties":{"a":{"items":{"additional_properties":false}}}}`
	for body, want := range map[string]string{
		offering(`"parameters":` + closed):                        "Unknown name 'additionalProperties'",
		offering(`"parameters":{"$schema":"s"}`):                  "Unknown name '$schema'",
		offering(`"parameters":{"type":["string","null"]}`):       "cannot start list",
		offering(`"parameters":{},"parametersJsonSchema":{}`):     "cannot both be set",
		`{"max_tokens":9,"contents":[` + question + `]}`:          "Unknown name 'max_tokens'",
		history(model(""), question):                              "contents.parts must not be empty",
		history(model(call), user(answer(`[1]`))):                 "Unknown name 'response'",
		history(model(call), user(answer(`"1"`))):                 "function_response.response",
		history(model(call), user(`{"functionResponse":{}}`)):     "function_response.name",
		history(model(`{"functionCall":{"args":{}}}`)):            "function_call.name",
		history(model(`{"functionCall":{"name":"f","args":""}}`)): "function_call.args",
		history(model(`{"text":"a","thoughtSignature":"b'x'"}`)):  "Base64 decoding failed",
	} {
		reply := twoCalls().Spell(parse(body), 1)
		require.Equal(t, http.StatusBadRequest, reply.Status, body)
		assert.Contains(t, wire.ErrorMessage(reply.Body), want)
		assert.Contains(t, string(reply.Body), "INVALID_ARGUMENT")
	}
	for _, request := range []*wire.Request{
		parse(offering(`"parametersJsonSchema":` + closed)),
		parse(offering(`"parameters":{"properties":{"const":{"default":{"$ref":1}}}}`)),
		wire.ParseAt(api, "/publishers/google/models/m:generateContent", []byte(offering(`"parameters":`+closed))),
	} {
		assert.Nil(t, twoCalls().Spell(request, 1).Said.Failure, "%s", request.Body)
	}
}

func TestASignatureIsDemandedOnTheFirstCallOfEachStepSinceTheUserSpoke(t *testing.T) {
	play := twoCalls("thought-signature")
	_, rest, _ := strings.Cut(string(play.Spell(parse(plain), 1).Body), `"thoughtSignature":"`)
	signature, _, _ := strings.Cut(rest, `"`)
	require.Regexp(t, `[+/].*=$`, signature)
	signed := func(signature string) string {
		return `{"functionCall":{"name":"f"},"thought_signature":"` + signature + `"}`
	}
	forURLs := strings.NewReplacer("+", "-", "/", "_", "=", "").Replace(signature)
	one, two := user(result), user(result+","+result)
	play.Demands = []string{"echo-thought-signature", "signature-intact", "every-call-answered"}
	for name, c := range map[string]struct {
		body    string
		refused bool
	}{
		"as it came":           {history(model(signed(signature)+","+call), two), false},
		"a content for each":   {history(model(signed(signature)), model(call), two), false},
		"in the URL alphabet":  {history(model(signed(forURLs)), one), false},
		"waived":               {history(model(signed("skip_thought_signature_validator")), one), false},
		"waived in base64":     {history(model(signed("c2tpcF90aG91Z2h0X3NpZ25hdHVyZV92YWxpZGF0b3I=")), one), false},
		"lost in an old turn":  {history(model(call), one, model(`{"text":"Done."}`), question), false},
		"on the second call":   {history(model(call+","+signed(signature)), two), true},
		"a step for each call": {history(model(signed(signature)), one, model(call), one), true},
		"lost in an old step":  {history(model(call), one, model(signed(signature)), one), true},
		"changed":              {history(model(signed("AAAA"+signature)), one, question), true},
	} {
		assert.Equal(t, c.refused, play.Spell(parse(c.body), 2).Said.Failure != nil, name)
	}
}

func TestAdapt(t *testing.T) {
	type extra = map[string]any
	given := spec.Defaults()
	adapted, unsent := api.Adapt(given)
	assert.Equal(t, extra{"generationConfig": extra{"thinkingConfig": extra{"thinkingBudget": 0}}}, adapted.Extra)
	assert.Empty(t, unsent)
	assert.Equal(t, spec.Defaults(), given)

	adapted, _ = api.Adapt(spec.Settings{Extra: extra{"reasoning_effort": "low", "generationConfig": extra{"topK": 1}}})
	assert.Equal(t, extra{"topK": 1, "thinkingConfig": extra{"thinkingLevel": "LOW"}},
		adapted.Extra["generationConfig"])

	mine := extra{"thinkingConfig": "mine"}
	adapted, _ = api.Adapt(spec.Settings{Extra: extra{"reasoning_effort": "none", "generationConfig": mine}})
	assert.Equal(t, extra{"generationConfig": mine}, adapted.Extra)

	adapted, unsent = api.Adapt(spec.Settings{Extra: extra{"reasoning_effort": "max"}})
	assert.Empty(t, adapted.Extra)
	assert.Equal(t, []string{"reasoning_effort: the Gemini API has no thinking level max"}, unsent)
}

func TestFacetsDoNotDependOnSpelling(t *testing.T) {
	with := func(fields, declaration string) *wire.Request {
		return parse(`{` + fields + "," + offering(declaration)[1:])
	}
	camel := with(`"generationConfig":{"temperature":0,"thinkingConfig":{"thinkingBudget":0}}`,
		`"parametersJsonSchema":{"type":"object"}`)
	snake := with(`"safety_settings":[],`+
		`"generation_config":{"temperature":0.0,"thinking_config":{"thinking_budget":0}}`,
		`"parameters":{"type":"OBJECT"}`)
	assert.Equal(t, map[string]string{
		"model": "m", "temperature": "0", "thinkingConfig.thinkingBudget": "0", "user message": "Go.",
		"f parameters": `{"type":"object"}`, "tool order": "f",
	}, api.Facets(snake))
	assert.Equal(t, api.Facets(snake), api.Facets(camel))
	assert.Equal(t, []string{"temperature", "thinkingConfig"}, api.Settings(camel))
}
