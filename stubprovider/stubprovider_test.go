package stubprovider_test

import (
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/stubprovider"
)

var hello = openai.ChatCompletionNewParams{
	Model: "mine", Messages: []openai.ChatCompletionMessageParamUnion{openai.UserMessage("Hello")},
	Tools: []openai.ChatCompletionToolUnionParam{
		openai.ChatCompletionFunctionTool(openai.FunctionDefinitionParam{Name: "a"}),
	},
}

func chat(server *stubprovider.Server) *openai.ChatCompletionService {
	client := openai.NewClient(option.WithBaseURL(server.URL), option.WithAPIKey("key"), option.WithMaxRetries(0))
	return &client.Chat.Completions
}

func TestRepliesComeInOrderUntilTheScriptRunsOut(t *testing.T) {
	server := stubprovider.Start(stubprovider.Error(429, "slow down"), stubprovider.Text("{{results}}"))
	_, err := chat(server).New(t.Context(), hello)
	var refusal *openai.Error
	require.ErrorAs(t, err, &refusal)
	assert.Equal(t, []any{429, "slow down"}, []any{refusal.StatusCode, refusal.Message})

	reply, err := chat(server).New(t.Context(), hello)
	require.NoError(t, err)
	assert.Equal(t, "{{results}}", reply.Choices[0].Message.Content)

	_, err = chat(server).New(t.Context(), hello)
	require.ErrorAs(t, err, &refusal)
	assert.Contains(t, refusal.Message, "the script ran out: request 3")
	assert.ErrorContains(t, server.Close(), "the script ran out: request 3")
}

func TestStreamsParallelCallsAndKeepsTheRequest(t *testing.T) {
	both := stubprovider.Together(stubprovider.Text("On it."), stubprovider.Call("a", `{"n":1}`),
		stubprovider.Call("b", `{"broken`))
	server := stubprovider.Start(both, both)
	ids := map[string]bool{}
	for range 2 {
		stream := chat(server).NewStreaming(t.Context(), hello)
		var whole openai.ChatCompletionAccumulator
		for stream.Next() {
			whole.AddChunk(stream.Current())
		}
		require.NoError(t, stream.Err())
		message := whole.Choices[0].Message
		require.Len(t, message.ToolCalls, 2)
		assert.Equal(t, "On it.", message.Content)
		assert.Equal(t, `{"broken`, message.ToolCalls[1].Function.Arguments)
		ids[message.ToolCalls[0].ID], ids[message.ToolCalls[1].ID] = true, true
	}
	assert.Len(t, ids, 4)
	require.NoError(t, server.Close())

	got := server.Requests()[0]
	assert.Equal(t, "Bearer key", got.Header.Get("Authorization"))
	assert.Contains(t, string(got.Body), `"model":"mine"`)
	got.Header, got.Body = nil, nil
	assert.Equal(t, stubprovider.Request{
		Model: "mine", Stream: true, Tools: []string{"a"},
		Messages: []stubprovider.Message{{Role: "user", Content: "Hello"}},
	}, got)
}

func TestScenario(t *testing.T) {
	server, err := stubprovider.StartScenario("finish-stop-with-calls")
	require.NoError(t, err)
	reply, err := chat(server).New(t.Context(), hello)
	require.NoError(t, err)
	assert.Equal(t, "stop", reply.Choices[0].FinishReason)
	assert.Len(t, reply.Choices[0].Message.ToolCalls, 1)
	assert.Len(t, server.Requests(), 1)
	assert.NoError(t, server.Close())

	_, err = stubprovider.StartScenario("http-50")
	assert.ErrorContains(t, err, `did you mean "http-500"`)
}

func TestImpossibleRepliesPanic(t *testing.T) {
	assert.Panics(t, func() { stubprovider.Error(0, "no status") })
	assert.Panics(t, func() { stubprovider.Together(stubprovider.Error(500, "not alone")) })
}
