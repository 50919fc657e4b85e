package hardened

import (
	"context"
	"embed"

	bedrock "github.com/relay/relay/handrolled/hardened/converse"
	"github.com/relay/relay/handrolled/hardened/gemini"
	"github.com/relay/relay/handrolled/hardened/messages"
	"github.com/relay/relay/handrolled/hardened/responses"
	"github.com/relay/relay/spec"
)

//go:embed *.go responses/*.go messages/*.go gemini/*.go converse/*.go
var sources embed.FS

// Path is the hardened loop.
var Path = spec.Path{
	Name:        "hardened",
	Agent:       spec.BuildFunc(buildOnAPI),
	Constructor: "a for loop",
	Adapter:     "net/http",
	Adapters: &spec.Adapters{
		spec.Responses: "net/http", spec.Messages: "net/http", spec.Gemini: "net/http", spec.Converse: "net/http",
	},
	Note: "Written with the scenarios in hand: " +
		"it shows that each can be passed and at what size, and is no rival to the frameworks.",
	Memory:    "the list of messages",
	Streaming: "its own reader",
	Lifecycle: &spec.Lifecycle{
		Features: map[spec.Feature]string{
			spec.Approval:       "its own gate",
			spec.Restart:        "the conversation as a JSON file",
			spec.Handoff:        "a tool transfer_to_NAME",
			spec.AgentTool:      "the same loop, inside a tool",
			spec.NestedApproval: "the call keeps the paused conversation",
			spec.Overlap:        "a conversation for each request",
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
	case spec.Gemini:
		return gemini.Converse(job), nil
	case spec.Converse:
		return bedrock.Converse(job), nil
	}
	return converse(job), nil
}
