package handrolled

import (
	"context"
	"embed"

	"github.com/relay/relay/handrolled/messages"
	"github.com/relay/relay/handrolled/responses"
	"github.com/relay/relay/spec"
)

//go:embed *.go responses/*.go messages/*.go
var sources embed.FS

// Path is the hand-rolled loop.
var Path = spec.Path{
	Name:             "handrolled",
	Agent:            spec.AgentFunc(runInAPI),
	Constructor:      "a for loop",
	Adapter:          "net/http",
	ResponsesAdapter: "net/http",
	MessagesAdapter:  "net/http",
	Sources:          sources,
}

// runInAPI picks the loop. Each is whole, so that it can be copied alone.
func runInAPI(ctx context.Context, job spec.Job) (spec.Result, error) {
	switch job.API {
	case spec.Responses:
		return responses.Run(ctx, job)
	case spec.Messages:
		return messages.Run(ctx, job)
	}
	return run(ctx, job)
}
