package eino

import (
	"context"
	"embed"

	"github.com/cloudwego/eino/components/model"

	"github.com/relay/relay/spec"
)

//go:embed *.go
var sources embed.FS

// Path is the agent on Eino's ADK.
var Path = spec.Path{
	Name:        "eino",
	Agent:       spec.BuildFunc(buildOnChat),
	Module:      "github.com/cloudwego/eino",
	Constructor: "adk.NewChatModelAgent",
	Adapter:     "github.com/cloudwego/eino-ext/components/model/openai",
	Note: "The chat adapter, v0.1.7, predates the upstream fix that sends reasoning_content back. " +
		"Messages and Gemini need the program eino-annex, which make paths builds. " +
		"On Messages, no option turns off the SDK's two retries. It has no adapter for Converse. " +
		"Two runs of one agent race: each writes its cancel context to a shared config (adk/chatmodel.go:1146).",
	Memory:    "the messages of the runner's events",
	Streaming: "RunnerConfig.EnableStreaming, and each event's MessageStream",
	Lifecycle: &spec.Lifecycle{
		Features: map[spec.Feature]string{
			spec.Approval:       "tool.StatefulInterrupt and ResumeWithParams; relay's middleware enforces the decision",
			spec.Restart:        "a CheckPointStore of files, and the messages as JSON",
			spec.Handoff:        "adk.SetSubAgents, which its docs do not recommend",
			spec.AgentTool:      "adk.NewAgentTool",
			spec.NestedApproval: "the agent tool passes the interrupt on",
			spec.Overlap:        "one agent and runner for all",
		},
	},
	Sources: sources,
}

func buildOnChat(ctx context.Context, job spec.Job) (spec.Ask, error) {
	return Build(ctx, job, chatModel)
}

// Run is [Build] and one prompt.
func Run(
	ctx context.Context, job spec.Job, newModel func(context.Context, spec.Job) (model.ToolCallingChatModel, error),
) (spec.Result, error) {
	ask, err := Build(ctx, job, newModel)
	if err != nil {
		return spec.Result{}, err
	}
	return ask(ctx, job.Prompt)
}
