package stub_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/conversations"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/responses"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/provider/tap"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
)

var oneCall = script.Script{Replies: []script.Reply{{Calls: []script.Call{{Name: "now", Arguments: `{}`}}}}}

// posted sends a body to the route of Responses, and returns the reply.
func posted(t *testing.T, handler http.Handler, format string, args ...any) rawjson.Fields {
	t.Helper()
	answer := send(handler, http.MethodPost, "/responses", fmt.Sprintf(format, args...))
	require.Equal(t, http.StatusOK, answer.Code, answer.Body.String())
	return rawjson.FieldsOf(answer.Body.Bytes())
}

func resultFor(reply rawjson.Fields) string {
	return fmt.Sprintf(`[{"type":"function_call_output","call_id":%q,"output":"noon"}]`,
		reply.First("output").Text("call_id"))
}

func clientOf(t *testing.T, handler http.Handler) openai.Client {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return openai.NewClient(option.WithBaseURL(server.URL+"/v1"), option.WithAPIKey("x"), option.WithUnsafeAllowHTTP())
}

func TestAConversationHoldsItsOwnHistory(t *testing.T) {
	tapped := tap.New(stub.Always(&oneCall), tap.Options{})
	client := clientOf(t, tapped)
	var ids [2]string
	for i := range ids {
		made, err := client.Conversations.New(t.Context(), conversations.ConversationNewParams{})
		require.NoError(t, err)
		ids[i] = made.ID
	}
	first := posted(t, tapped, `{"conversation":%q,"input":"go"}`, ids[0])
	assert.Equal(t, ids[0], first.Child("conversation").Text("id"))
	posted(t, tapped, `{"conversation":{"id":%q},"input":%s}`, ids[0], resultFor(first))
	again := posted(t, tapped, `{"conversation":%q,"input":"go"}`, ids[0])
	assert.NotEqual(t, first.Text("id"), again.Text("id"))
	posted(t, tapped, `{"conversation":%q,"input":"go"}`, ids[1])

	// A log is read again from its requests to the model alone.
	var store wire.Store
	exchanges := tapped.Close()
	for i, want := range []int{1, 3, 5, 1} {
		asked := exchanges[i].Asked
		assert.Len(t, asked.Items, want)
		reread := store.Parse(asked.API, "", asked.Body)
		store.Keep(reread, []byte(exchanges[i].Reply))
		assert.Equal(t, asked.Items, reread.Items)
	}
}

func TestAStoredResponseCanBeFetched(t *testing.T) {
	for _, stream := range []bool{false, true} {
		for _, stored := range []bool{false, true} {
			handler := playing(script.Script{Answer: "Done."})
			reply := send(handler, http.MethodPost, "/responses",
				fmt.Sprintf(`{"input":"go","stream":%t,"store":%t}`, stream, stored)).Body.String()
			client := clientOf(t, handler)
			got, err := client.Responses.Get(t.Context(), responseID.FindString(reply), responses.ResponseGetParams{})
			if stored {
				require.NoError(t, err)
				assert.Equal(t, "Done.", got.OutputText())
			} else {
				assert.ErrorContains(t, err, "404")
			}
		}
	}
}

var responseID = regexp.MustCompile(`resp_\w+`)

func TestAStoredPromptStandsForTheUsersMessage(t *testing.T) {
	const prompt = `"prompt":{"id":"pmpt_1","variables":{"b":{"type":"input_text","text":"now"},"a":"go"}}`
	tapped := tap.New(stub.Always(&oneCall), tap.Options{})
	first := posted(t, tapped, `{%s}`, prompt)
	posted(t, tapped, `{%s,"previous_response_id":%q,"input":%s}`, prompt, first.Text("id"), resultFor(first))
	posted(t, tapped, `{%s,"input":"mine"}`, prompt)
	exchanges := tapped.Close()
	for i, want := range []string{"pmpt_1\na: go\nb: now", "pmpt_1\na: go\nb: now", "mine"} {
		assert.Equal(t, []string{want}, exchanges[i].Asked.Texts(wire.User))
	}
}

func TestStateThatIsNotServedIsRefusedByName(t *testing.T) {
	for route, want := range map[string]string{
		"/conversations": "only empty conversations", "/responses/compact": "has no POST /v1/responses/compact",
		"/conversations/conv_1/items": "has no POST /v1/conversations/conv_1/items",
	} {
		answer := send(playing(oneCall), http.MethodPost, route, `{"items":[{"role":"user","content":"go"}]}`)
		assert.GreaterOrEqual(t, answer.Code, http.StatusBadRequest)
		assert.Contains(t, answer.Body.String(), want)
	}
}
