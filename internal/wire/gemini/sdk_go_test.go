//go:build full

package gemini_test

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/genai"

	"github.com/relay/relay/spec"
)

func newClient(t *testing.T) *genai.Client {
	client, err := genai.NewClient(t.Context(), &genai.ClientConfig{
		APIKey: "dummy", Backend: genai.BackendGeminiAPI, HTTPOptions: genai.HTTPOptions{BaseURL: serve(t)},
	})
	require.NoError(t, err)
	return client
}

func TestTheGoSDKReadsTheDialects(t *testing.T) {
	t.Parallel()
	client := newClient(t)
	var outcomes []outcome
	for _, model := range models() {
		outcomes = append(outcomes, chat(t.Context(), client, model, false), chat(t.Context(), client, model, true))
	}
	// Google sends none of these. Gateways do send comments: https://github.com/googleapis/go-genai/issues/903
	check(t, outcomes, "sse-bom", "sse-comments", "sse-cr", "sse-multiline")
}

func TestTheGoSDKReadsTheSideCalls(t *testing.T) {
	client := newClient(t)
	count, err := client.Models.CountTokens(t.Context(), "m", genai.Text("Go."), nil)
	require.NoError(t, err)
	assert.EqualValues(t, 7, count.TotalTokens)
	page, err := client.Models.List(t.Context(), nil)
	require.NoError(t, err)
	require.Len(t, page.Items, 1)
	assert.Equal(t, "models/m", page.Items[0].Name)
}

var withTool = &genai.GenerateContentConfig{Tools: []*genai.Tool{{
	FunctionDeclarations: []*genai.FunctionDeclaration{{Name: "f", Parameters: &genai.Schema{Type: genai.TypeObject}}},
}}}

func chat(ctx context.Context, client *genai.Client, model string, stream bool) outcome {
	o := outcome{Model: model, Stream: stream}
	session, err := client.Chats.Create(ctx, model, withTool, nil)
	message := []*genai.Part{{Text: "Go."}}
	for err == nil && len(o.Replies) < len(round) {
		var reply heard
		reply, err = send(ctx, session, stream, message)
		o.Replies, message = append(o.Replies, reply), nil
		for _, call := range reply.Calls {
			message = append(message, &genai.Part{FunctionResponse: &genai.FunctionResponse{
				ID: call.ID, Name: call.Name, Response: map[string]any{"output": "1"},
			}})
		}
	}
	if err != nil {
		o.Error = err.Error()
	}
	return o
}

func send(ctx context.Context, session *genai.Chat, stream bool, message []*genai.Part) (h heard, _ error) {
	chunks := func(yield func(*genai.GenerateContentResponse, error) bool) { yield(session.Send(ctx, message...)) }
	if stream {
		chunks = session.SendStream(ctx, message...)
	}
	for chunk, err := range chunks {
		if err != nil {
			return h, err
		}
		for _, part := range chunk.Candidates[0].Content.Parts { // chunk.Text would log each part that is no text
			if !part.Thought {
				h.Text += part.Text
			}
		}
		for _, call := range chunk.FunctionCalls() {
			arguments, _ := json.Marshal(call.Args) // they came from JSON
			h.Calls = append(h.Calls, spec.Call{ID: call.ID, Name: call.Name, Arguments: string(arguments)})
		}
		usage := chunk.UsageMetadata
		h.Input, h.Output = int(usage.PromptTokenCount), int(usage.CandidatesTokenCount+usage.ThoughtsTokenCount)
	}
	return h, nil
}
