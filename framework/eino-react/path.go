package einoreact

import (
	"context"
	"embed"

	"github.com/relay/relay/spec"
)

//go:embed *.go
var sources embed.FS

// Path is the agent on Eino's ReAct flow.
var Path = spec.Path{
	Name:        "eino-react",
	Agent:       spec.AgentFunc(runOnChat),
	Module:      "github.com/cloudwego/eino",
	Constructor: "react.NewAgent",
	Adapter:     "github.com/cloudwego/eino-ext/components/model/openai",
	Note: "The chat adapter, v0.1.7, predates the upstream fix that sends reasoning_content back. " +
		"Messages needs the program eino-claude, which make paths builds; there, no option turns off the SDK's two retries.",
	Sources: sources,
}

func runOnChat(ctx context.Context, job spec.Job) (spec.Result, error) {
	return Run(ctx, job, chatModel, nil)
}
