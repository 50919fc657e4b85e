package einoreact

import (
	"context"
	"embed"

	"github.com/cloudwego/eino/components/model"
	"github.com/cloudwego/eino/schema"

	"github.com/relay/relay/spec"
)

//go:embed *.go
var sources embed.FS

// Path is the agent on Eino's ReAct flow.
var Path = spec.Path{
	Name:        "eino-react",
	Agent:       spec.BuildFunc(buildOnChat),
	Module:      "github.com/cloudwego/eino",
	Constructor: "react.NewAgent",
	Adapter:     "github.com/cloudwego/eino-ext/components/model/openai",
	Note: "It keeps the default StreamToolCallChecker, whose comment warns that it does not suit Claude. " +
		"The chat adapter, v0.1.7, predates the upstream fix that sends reasoning_content back. " +
		"Messages and Gemini need the program eino-annex, which make paths builds. " +
		"On Messages, no option turns off the SDK's two retries. It has no adapter for Converse.",
	Memory:    "react.WithMessageFuture",
	Streaming: "Agent.Stream",
	Lifecycle: &spec.Lifecycle{
		Features: map[spec.Feature]string{
			spec.Restart: "the messages, stored with gob",
			spec.Overlap: "one agent for all",
		},
		Lacks: map[spec.Feature]string{
			spec.Approval:       "react.NewAgent takes no checkpoint store; that needs the ADK or a graph of one's own",
			spec.Handoff:        "in the host flow, the agent that hands over is a bare model without tools",
			spec.AgentTool:      "NewAgentTool takes only an agent of the ADK",
			spec.NestedApproval: "it has neither approvals nor agent tools",
		},
	},
	Sources: sources,
}

func buildOnChat(ctx context.Context, job spec.Job) (spec.Ask, error) {
	return Build(ctx, job, chatModel, nil)
}

// Run is [Build] and one prompt.
func Run(
	ctx context.Context, job spec.Job, newModel func(context.Context, spec.Job) (model.ToolCallingChatModel, error),
	hasCalls func(context.Context, *schema.StreamReader[*schema.Message]) (bool, error),
) (spec.Result, error) {
	ask, err := Build(ctx, job, newModel, hasCalls)
	if err != nil {
		return spec.Result{}, err
	}
	return ask(ctx, job.Prompt)
}
