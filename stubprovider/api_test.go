package stubprovider_test

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/responses"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/spec"
	"github.com/relay/relay/stubprovider"
)

func TestTheSameRepliesServeEveryAPI(t *testing.T) {
	echo := spec.Tool{
		Name: "echo", Parameters: json.RawMessage(`{"type":"object"}`),
		Call: func(_ context.Context, arguments string) (string, error) { return arguments, nil },
	}
	for _, api := range []string{"", spec.Responses, spec.Messages} {
		for _, stream := range []bool{false, true} {
			server := stubprovider.Start(
				stubprovider.Together(stubprovider.Text("On it."), stubprovider.Call("echo", `{"n":1}`),
					stubprovider.Call("echo", `{"n":2}`)),
				stubprovider.Text("Done."), stubprovider.Error(429, "slow down"))
			job := spec.Job{
				Settings: spec.Settings{System: "Be brief.", MaxModelCalls: 5}, API: api, Stream: stream,
				BaseURL: server.URL, Model: "mine", Prompt: "Hello", Tools: []spec.Tool{echo},
				HTTPClient: http.DefaultClient, Trace: func(spec.Step) {},
			}
			result, err := hardened.Path.Agent.Run(t.Context(), job)
			require.NoError(t, err, api)
			assert.Equal(t, "Done.", result.Answer)
			_, err = hardened.Path.Agent.Run(t.Context(), job)
			assert.ErrorContains(t, err, "slow down")
			require.NoError(t, server.Close())

			got := server.Requests()[1]
			got.Header, got.Body = nil, nil
			assert.Equal(t, stubprovider.Request{API: api, Model: "mine", Stream: stream, Tools: []string{"echo"},
				Messages: []stubprovider.Message{
					{Role: "system", Content: "Be brief."}, {Role: "user", Content: "Hello"},
					{Role: "assistant", Content: "On it."},
					{Role: "tool", Content: `{"n":1}`, ToolCallID: "call_t1n1"},
					{Role: "tool", Content: `{"n":2}`, ToolCallID: "call_t1n2"},
				}}, got)
		}
	}
}

func TestMessagesHoldWhatARequestRefersTo(t *testing.T) {
	server := stubprovider.Start(stubprovider.Text("Hi."), stubprovider.Text("Bye."))
	client := openai.NewClient(option.WithBaseURL(server.URL), option.WithAPIKey("key"))
	params := responses.ResponseNewParams{
		Model: "mine", Input: responses.ResponseNewParamsInputUnion{OfString: openai.String("Hello")},
	}
	first, err := client.Responses.New(t.Context(), params)
	require.NoError(t, err)
	params.PreviousResponseID = openai.String(first.ID)
	second, err := client.Responses.New(t.Context(), params)
	require.NoError(t, err)
	assert.Equal(t, "Bye.", second.OutputText())
	assert.Equal(t, []stubprovider.Message{
		{Role: "user", Content: "Hello"}, {Role: "assistant", Content: "Hi."}, {Role: "user", Content: "Hello"},
	}, server.Requests()[1].Messages)
	assert.NoError(t, server.Close())
}

func TestCountingTokensTakesNoReply(t *testing.T) {
	server := stubprovider.Start()
	response, err := http.Post(server.URL+"/v1/messages/count_tokens", "application/json",
		strings.NewReader(`{"model":"mine","messages":[{"role":"user","content":"Hello"}]}`))
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	assert.Equal(t, http.StatusOK, response.StatusCode)
	assert.Empty(t, server.Requests())
	assert.NoError(t, server.Close())
}
