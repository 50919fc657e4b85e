package openaigo

import (
	"context"
	"embed"

	"github.com/openai/openai-go/v3/option"

	"github.com/relay/relay/framework/openai-go/responses"
	"github.com/relay/relay/spec"
)

//go:embed *.go responses/*.go
var sources embed.FS

const noAgent = "the SDK is a client, and has no agent"

// Path is the agent on OpenAI's Go SDK.
var Path = spec.Path{
	Name:             "openai-go",
	Agent:            spec.BuildFunc(buildOnAPI),
	Module:           "github.com/openai/openai-go/v3",
	Constructor:      "openai.NewClient",
	Adapter:          "Chat.Completions",
	ResponsesAdapter: "Responses",
	DefaultAPI:       spec.Responses,
	Memory:           "the list of messages; on Responses, previous_response_id",
	Streaming:        "NewStreaming",
	Note: "The SDK has no loop, so this one follows its tool-calling example, and checks no more than that does. " +
		"On Responses it shows the deltas of output text alone. The README's example, which has no tools, " +
		"prints every event's Delta, and so would print a call's arguments too.",
	Lifecycle: &spec.Lifecycle{
		Features: map[spec.Feature]string{spec.Overlap: "one client for all, and parameters for each request"},
		Lacks: map[spec.Feature]string{
			spec.Approval: noAgent, spec.Restart: noAgent, spec.Handoff: noAgent,
			spec.AgentTool: noAgent, spec.NestedApproval: noAgent,
		},
	},
	Sources: sources,
}

func buildOnAPI(_ context.Context, job spec.Job) (spec.Ask, error) {
	if job.API == spec.Responses {
		return responses.Build(job)
	}
	return build(job)
}

// retriesOff is the option that turns the SDK's retries off, or one that does nothing if they are to stay on.
func retriesOff(job spec.Job) option.RequestOption {
	if job.Retries {
		return option.WithMiddleware()
	}
	return option.WithMaxRetries(0)
}
