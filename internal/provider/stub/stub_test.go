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

	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/provider/tap"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

var twoCalls = script.Reply{
	Text: "Grüße \"🙂\"\n", Calls: []script.Call{
		{Name: "add", Arguments: `{"a":"1 + 2"}`}, {Name: "now", Arguments: `{}`},
	},
}

func playing(play script.Script) http.Handler {
	return provider.Handler(stub.Always(&play))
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
	return fmt.Sprintf(`{"role":"assistant","tool_calls":[{"id":%q,"function":{"name":%q,"arguments":"{}"}}]},`+
		`{"role":"tool","tool_call_id":%[1]q,"content":%[3]q}`, id, name, result)
}

func TestOpenAIsOwnClientReadsOrdinaryReplies(t *testing.T) {
	for _, delivery := range []wire.Delivery{{}, {Piece: 1, ASCII: true, KeyOrder: 3}, {Bytes: 97}} {
		server := httptest.NewServer(playing(script.Script{Replies: []script.Reply{twoCalls}, Delivery: delivery}))
		defer server.Close()
		client := openai.NewClient(option.WithBaseURL(server.URL+"/v1"), option.WithAPIKey("x"),
			option.WithUnsafeAllowHTTP())
		params := openai.ChatCompletionNewParams{
			Model: "m", Messages: []openai.ChatCompletionMessageParamUnion{openai.UserMessage("go")},
		}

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
				assert.Equal(t, twoCalls.Calls[i], script.Call{
					Name: call.Function.Name, Arguments: call.Function.Arguments,
				})
			}
			assert.Positive(t, completion.Usage.CompletionTokens)
			assert.Equal(t, whole.Usage.TotalTokens, completion.Usage.PromptTokens+completion.Usage.CompletionTokens)
		}
		models, err := client.Models.List(t.Context())
		require.NoError(t, err)
		assert.Equal(t, script.Model, models.Data[0].ID)
	}
}

func TestFindsItsPlaceFromTheCalls(t *testing.T) {
	handler := playing(script.Script{
		Replies: []script.Reply{twoCalls, {Calls: []script.Call{{Name: "sum", Arguments: `{"of":"{{numbers}}"}`}}}},
	})
	for name, c := range map[string]struct{ request, want string }{
		"a split turn": {
			conversation(exchange("call_t1n1", "add", "3"), exchange("call_t1n2", "now", "4 and 5")), `{"of":"4 + 5"}`,
		},
		"a split turn, other ids": {conversation(exchange("a", "add", "3"), exchange("b", "now", "6")), `{"of":"6"}`},
		"a lost call": {
			conversation(exchange("b", "now", "7"), exchange("c", "sum", "8")), "The tools returned: 7; 8",
		},
		"a new question": {
			conversation(exchange("a", "add", "3"), `{"role":"user","content":"again"}`),
			twoCalls.Text + `{"a":"1 + 2"}`,
		},
	} {
		said := apis.Default.Read(200, ask(handler, c.request).Body.Bytes())
		if len(said.Calls) > 0 {
			said.Text += said.Calls[0].Arguments
		}
		assert.Equal(t, c.want, said.Text, name)
	}
}

func TestASessionGivesARetryTheSameTurnAndEachTurnItsOwnID(t *testing.T) {
	session := tap.New(stub.NewSession(&script.Script{Replies: []script.Reply{twoCalls}}, nil), tap.Options{})
	first, retry := ask(session, conversation()).Body.Bytes(), ask(session, conversation()).Body.Bytes()
	next := ask(session, conversation(exchange("a", "add", "3"))).Body.Bytes()
	assert.Equal(t, first, retry)
	assert.Equal(t, "The tools returned: 3", apis.Default.Read(200, next).Text)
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
		session := stub.NewSession(&script.Script{Dialects: []string{"usage-every-chunk"}}, nil)
		ask(tap.New(session, tap.Options{}), request)
		assert.Equal(t, want, session.Reached(), request)
	}
}

func TestBadRequestsAreToldWhy(t *testing.T) {
	handler := playing(script.Script{})
	assert.Contains(t, ask(handler, "{").Body.String(), "not chat-completions JSON")
	assert.Contains(t, ask(handler, "{}").Body.String(), "no messages")
	assert.Contains(t, ask(handler, strings.Repeat("[", 20_000)).Body.String(), "max depth")
	assert.Equal(t, http.StatusRequestEntityTooLarge, ask(handler, strings.Repeat(" ", 33<<20)).Code)
	answer := httptest.NewRecorder()
	handler.ServeHTTP(answer, httptest.NewRequest(http.MethodPost, "/v1/embeddings", nil))
	assert.Equal(t, http.StatusNotFound, answer.Code)
	assert.Contains(t, answer.Body.String(), "/v1/chat/completions")
}

func TestAFaultClearsForEachConversation(t *testing.T) {
	handler := playing(script.Script{Retries: true, Faults: []script.Fault{{Name: "http-500", Times: 2}}})
	var statuses []int
	for range 6 {
		statuses = append(statuses, ask(handler, conversation()).Code)
	}
	assert.Equal(t, []int{500, 500, 200, 500, 500, 200}, statuses)
}

func TestOnlyAnErrorThatMayPassAllowsAQuickRetry(t *testing.T) {
	for fault, want := range map[script.Fault][]string{
		{Name: "http-500"}: {"", "20"}, {Name: "http-429"}: {"1", "20"}, {Name: "http-429", RetryAfter: 3}: {"3", ""},
		{Name: "http-401"}: {"", ""}, {Name: "quota-429"}: {"", ""},
	} {
		header := ask(playing(script.Script{Retries: true, Faults: []script.Fault{fault}}), conversation()).Header()
		assert.Equal(t, want, []string{header.Get("Retry-After"), header.Get("Retry-After-Ms")}, fault)
	}
}

func TestAFollowUpIsFoundFromTheRequestAlone(t *testing.T) {
	handler := playing(script.Script{Answer: "First.", Then: []script.FollowUp{
		{Prompt: "more", Replies: []script.Reply{twoCalls}, Answer: "Second."}, {Prompt: "more", Answer: "Third."},
	}})
	more := `{"role":"assistant","content":"Yes."},{"role":"user","content":"more"}`
	assert.Contains(t, ask(handler, conversation()).Body.String(), "First.")
	assert.Contains(t, ask(handler, conversation(more)).Body.String(), "call_t2n1")
	assert.Contains(t, ask(handler, conversation(more, exchange("call_t2n1", "add", "3"))).Body.String(), "Second.")
	assert.Contains(t, ask(handler,
		conversation(more, exchange("call_t2n1", "add", "3"), more)).Body.String(), "Third.")
}
