package stub_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/wire/chat"
	"github.com/relay/relay/internal/wire/reply"
)

var twoCalls = stub.Turn{Text: "Grüße \"🙂\"\n", Calls: []stub.Call{{Name: "add", Arguments: `{"a":"1 + 2"}`}, {Name: "now", Arguments: `{}`}}}

func playing(play stub.Play) http.Handler {
	return stub.Handler(func(*chat.Request) *stub.Play { return &play })
}

func ask(handler http.Handler, body string) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	handler.ServeHTTP(answer, httptest.NewRequest(http.MethodPost, "/v1/chat/completions", strings.NewReader(body)))
	return answer
}

func conversation(messages ...string) string {
	return `{"messages":[` + strings.Join(append([]string{`{"role":"user","content":"go"}`}, messages...), ",") + `]}`
}

func exchange(id, name, result string) string {
	return fmt.Sprintf(`{"role":"assistant","tool_calls":[{"id":%q,"function":{"name":%q,"arguments":"{}"}}]},{"role":"tool","tool_call_id":%[1]q,"content":%[3]q}`, id, name, result)
}

func TestOpenAIsOwnClientReadsOrdinaryReplies(t *testing.T) {
	for _, delivery := range []stub.Delivery{{}, {Piece: 1, ASCII: true, KeyOrder: 3}, {Bytes: 97}} {
		server := httptest.NewServer(playing(stub.Play{Turns: []stub.Turn{twoCalls}, Delivery: delivery}))
		defer server.Close()
		client := openai.NewClient(option.WithBaseURL(server.URL+"/v1"), option.WithAPIKey("x"), option.WithUnsafeAllowHTTP())
		params := openai.ChatCompletionNewParams{Model: "m", Messages: []openai.ChatCompletionMessageParamUnion{openai.UserMessage("go")}}

		whole, err := client.Chat.Completions.New(t.Context(), params)
		require.NoError(t, err)
		params.StreamOptions.IncludeUsage = openai.Bool(true)
		stream := client.Chat.Completions.NewStreaming(t.Context(), params)
		var streamed openai.ChatCompletionAccumulator
		for stream.Next() {
			require.True(t, streamed.AddChunk(stream.Current()))
		}
		require.NoError(t, stream.Err())

		for _, completion := range []openai.ChatCompletion{*whole, streamed.ChatCompletion} {
			choice := completion.Choices[0]
			assert.Equal(t, twoCalls.Text, choice.Message.Content)
			assert.Equal(t, "tool_calls", choice.FinishReason)
			require.Len(t, choice.Message.ToolCalls, 2)
			for i, call := range choice.Message.ToolCalls {
				assert.Equal(t, twoCalls.Calls[i], stub.Call{Name: call.Function.Name, Arguments: call.Function.Arguments})
			}
			assert.Positive(t, completion.Usage.CompletionTokens)
			assert.Equal(t, whole.Usage.TotalTokens, completion.Usage.PromptTokens+completion.Usage.CompletionTokens)
		}
		models, err := client.Models.List(t.Context())
		require.NoError(t, err)
		assert.Equal(t, stub.Model, models.Data[0].ID)
	}
}

func TestFindsItsPlaceFromTheCalls(t *testing.T) {
	handler := playing(stub.Play{Turns: []stub.Turn{twoCalls, {Calls: []stub.Call{{Name: "sum", Arguments: `{"of":"{{numbers}}"}`}}}}})
	for name, c := range map[string]struct{ request, want string }{
		"a split turn":            {conversation(exchange("call_t1n1", "add", "3"), exchange("call_t1n2", "now", "4 and 5")), `{"of":"4 + 5"}`},
		"a split turn, other ids": {conversation(exchange("a", "add", "3"), exchange("b", "now", "6")), `{"of":"6"}`},
		"a lost call":             {conversation(exchange("b", "now", "7"), exchange("c", "sum", "8")), "The tools returned: 7; 8"},
		"a new question":          {conversation(exchange("a", "add", "3"), `{"role":"user","content":"again"}`), twoCalls.Text + `{"a":"1 + 2"}`},
	} {
		said := reply.Read(200, ask(handler, c.request).Body.Bytes())
		if len(said.Calls) > 0 {
			said.Text += said.Calls[0].Arguments
		}
		assert.Equal(t, c.want, said.Text, name)
	}
}

func TestASessionGivesARetryTheSameTurnAndEachTurnItsOwnID(t *testing.T) {
	session := &stub.Session{Play: stub.Play{Turns: []stub.Turn{twoCalls}}}
	first, retry := ask(session, conversation()).Body.Bytes(), ask(session, conversation()).Body.Bytes()
	next := ask(session, conversation(exchange("a", "add", "3"))).Body.Bytes()
	assert.Equal(t, first, retry)
	assert.Equal(t, "The tools returned: 3", reply.Read(200, next).Text)
	var one, other struct{ ID string }
	require.NoError(t, json.Unmarshal(first, &one))
	require.NoError(t, json.Unmarshal(next, &other))
	assert.NotEqual(t, one.ID, other.ID)
}

func TestADialectThatChangesNothingHasNotReachedTheAgent(t *testing.T) {
	for request, want := range map[string]bool{
		`{"stream":true,"stream_options":{"include_usage":true},"messages":[{"role":"user"}]}`: true,
		`{"stream":true,"messages":[{"role":"user"}]}`:                                         false,
	} {
		session := &stub.Session{Play: stub.Play{Dialects: []string{"usage-every-chunk"}}}
		ask(session, request)
		assert.Equal(t, want, session.Reached(), request)
	}
}

func TestEveryDemandRejectsARequestThatBreaksIt(t *testing.T) {
	withTurn := func(fields string) string {
		return conversation(`{"role":"assistant",`+fields+`"tool_calls":[{"id":"a","function":{"name":"f","arguments":"{"}}]}`, `{"role":"tool","tool_call_id":"b","content":[]}`)
	}
	withField := func(field string) string { return `{"stream":true,` + field + conversation()[1:] }
	breaking := map[string]string{
		"reject-extra-message-fields":    withTurn(`"reasoning_content":"x",`),
		"content-null-rejected":          withTurn(`"content":null,`),
		"content-empty-rejected":         withTurn(`"content":"",`),
		"empty-tool-calls-rejected":      conversation(`{"role":"assistant","tool_calls":[]}`),
		"max-tokens-rejected":            withField(`"max_tokens":1,`),
		"max-completion-tokens-rejected": withField(`"max_completion_tokens":1,`),
		"reasoning-effort-rejected":      withField(`"reasoning_effort":"none",`),
		"stream-options-rejected":        withField(`"stream_options":{},`),
		"forced-tool-choice-rejected":    withField(`"tool_choice":"required",`),
	}
	for _, name := range stub.Demands() {
		request, ok := breaking[name]
		if !ok {
			request = withTurn("")
		}
		assert.Contains(t, []int{400, 422}, ask(playing(stub.Play{Demands: []string{name}}), request).Code, name)
		assert.Equal(t, 200, ask(playing(stub.Play{}), request).Code, "without %s", name)
	}
}

// A scenario file may combine anything.
func TestAnyTwoQuirksCombine(t *testing.T) {
	for _, request := range []string{conversation(), `{"stream":true,"stream_options":{"include_usage":true},` + conversation()[1:]} {
		for _, turn := range []stub.Turn{twoCalls, {Text: "Hello"}, {}} {
			for _, first := range stub.Dialects() {
				var plays []stub.Play
				for _, second := range stub.Dialects() {
					plays = append(plays, stub.Play{Turns: []stub.Turn{turn}, Dialects: []string{first, second}})
				}
				for _, fault := range stub.Faults() {
					plays = append(plays, stub.Play{Turns: []stub.Turn{turn}, Dialects: []string{first}, Faults: []stub.Fault{{Name: fault}}})
				}
				for _, play := range plays {
					require.NotPanics(t, func() {
						_, err := play.Render([]byte(request), 0)
						require.NoError(t, err)
					}, "%v %v", play.Dialects, play.Faults)
				}
			}
		}
	}
}

func TestBadRequestsAreToldWhy(t *testing.T) {
	handler := playing(stub.Play{})
	assert.Contains(t, ask(handler, "{").Body.String(), "not chat-completions JSON")
	assert.Contains(t, ask(handler, "{}").Body.String(), "no messages")
	assert.Contains(t, ask(handler, strings.Repeat("[", 20_000)).Body.String(), "max depth")
	assert.Equal(t, http.StatusRequestEntityTooLarge, ask(handler, strings.Repeat(" ", 33<<20)).Code)
	answer := httptest.NewRecorder()
	handler.ServeHTTP(answer, httptest.NewRequest(http.MethodPost, "/v1/responses", nil))
	assert.Equal(t, http.StatusNotFound, answer.Code)
	assert.Contains(t, answer.Body.String(), "/v1/chat/completions")
}
