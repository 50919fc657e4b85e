package responses

import (
	"context"
	"fmt"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/responses"
)

// stream returns the response as the last event that holds one has it. The SDK's accumulator is for WebSockets only.
func stream(ctx context.Context, client openai.Client, params responses.ResponseNewParams) (*responses.Response, error) {
	events := client.Responses.NewStreaming(ctx, params)
	defer func() { _ = events.Close() }()
	var response responses.Response
	for events.Next() {
		switch event := events.Current(); {
		case event.Type == "error":
			return nil, fmt.Errorf("the stream failed: %s", event.Message)
		case event.JSON.Response.Valid():
			response = event.Response
		}
	}
	return &response, events.Err()
}
