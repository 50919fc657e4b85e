package eino

import (
	"context"
	"embed"

	"github.com/relay/relay/spec"
)

//go:embed *.go
var sources embed.FS

// Path is the agent on Eino's ADK.
var Path = spec.Path{
	Name:        "eino",
	Agent:       spec.AgentFunc(runOnChat),
	Module:      "github.com/cloudwego/eino",
	Constructor: "adk.NewChatModelAgent",
	Adapter:     "github.com/cloudwego/eino-ext/components/model/openai",
	Note: "The chat adapter, v0.1.7, predates the upstream fix that sends reasoning_content back. " +
		"Messages needs the program eino-claude, which make paths builds; there, no option turns off the SDK's two retries.",
	Sources: sources,
}

func runOnChat(ctx context.Context, job spec.Job) (spec.Result, error) {
	return Run(ctx, job, chatModel)
}
