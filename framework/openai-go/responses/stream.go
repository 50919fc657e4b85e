package responses

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/responses"
)

// stream returns the response that the closing event holds. The SDK's accumulator is for WebSockets only.
func stream(ctx context.Context, client openai.Client, params responses.ResponseNewParams) (*responses.Response, error) {
	events := client.Responses.NewStreaming(ctx, params)
	defer func() { _ = events.Close() }()
	var response *responses.Response
	for events.Next() {
		switch event := events.Current(); event.Type {
		case "response.completed", "response.incomplete", "response.failed":
			response = &event.Response
		case "error":
			return nil, fmt.Errorf("the stream failed: %s", event.Message)
		}
	}
	if response == nil {
		return nil, cmp.Or(events.Err(), errors.New("the stream ended without a response"))
	}
	return response, events.Err()
}
