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

const none = "a plain loop has none"

// Path is the hand-rolled loop.
var Path = spec.Path{
	Name:             "handrolled",
	Agent:            spec.BuildFunc(buildOnAPI),
	Constructor:      "a for loop",
	Adapter:          "net/http",
	ResponsesAdapter: "net/http",
	MessagesAdapter:  "net/http",
	Memory:           "the list of messages",
	Streaming:        "its own reader",
	Lifecycle: &spec.Lifecycle{
		Features: map[spec.Feature]string{spec.Overlap: "a list of messages for each request"},
		Lacks: map[spec.Feature]string{
			spec.Approval: none, spec.Restart: none, spec.Handoff: none, spec.AgentTool: none, spec.NestedApproval: none,
		},
	},
	Sources: sources,
}

// buildOnAPI picks the loop. Each is whole, so that it can be copied alone.
func buildOnAPI(_ context.Context, job spec.Job) (spec.Ask, error) {
	switch job.API {
	case spec.Responses:
		return responses.Converse(job), nil
	case spec.Messages:
		return messages.Converse(job), nil
	}
	return converse(job), nil
}
