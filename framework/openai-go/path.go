package openaigo

import (
	"context"
	"embed"

	"github.com/relay/relay/framework/openai-go/responses"
	"github.com/relay/relay/spec"
)

//go:embed *.go responses/*.go
var sources embed.FS

// Path is the agent on OpenAI's Go SDK.
var Path = spec.Path{
	Name:             "openai-go",
	Agent:            spec.AgentFunc(runOnAPI),
	Module:           "github.com/openai/openai-go/v3",
	Constructor:      "openai.NewClient",
	Adapter:          "Chat.Completions",
	ResponsesAdapter: "Responses",
	DefaultAPI:       spec.Responses,
	Note:             "The SDK has no loop, so this one follows its tool-calling example.",
	Sources:          sources,
}

func runOnAPI(ctx context.Context, job spec.Job) (spec.Result, error) {
	if job.API == spec.Responses {
		return responses.Run(ctx, job)
	}
	return run(ctx, job)
}
