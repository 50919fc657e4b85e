package main

import (
	"context"
	"embed"

	"github.com/relay/relay/framework/langchaingo/messages"
	plumbing "github.com/relay/relay/framework/plumbing/go"
)

//go:embed *.go messages/*.go
var sources embed.FS

func buildOnAPI(_ context.Context, job plumbing.Job) (plumbing.Ask, error) {
	if job.API == plumbing.Messages {
		return messages.Build(job)
	}
	return build(job)
}

func main() {
	plumbing.Main(plumbing.Path{
		Name:        "langchaingo",
		Build:       buildOnAPI,
		Module:      "github.com/tmc/langchaingo",
		Constructor: "agents.NewOpenAIFunctionsAgent",
		Adapter:     "llms/openai",
		Adapters:    map[string]plumbing.Adapter{plumbing.Messages: {Name: "llms/anthropic"}},
		Note: "A tool takes one string, so its schema goes in its description. " +
			"The agent cannot send max_tokens or extra fields, and exposes no stop reason. " +
			"Its streaming function gets the pieces of calls, as JSON, among those of the text. " +
			"It offers an Anthropic model no tools, so on Messages the loop is relay's, after LangChainGo's example, " +
			"and sends whole schemas.",
		NoMemory: "its executor hands memory to an agent only as one text, " +
			"for which the functions agent's prompt has no place",
		Streaming: "WithStreamingFunc",
		Features:  map[plumbing.Feature]string{plumbing.Overlap: "one executor for all; on Messages, one model"},
		Lacks: map[plumbing.Feature]string{
			plumbing.Approval:       "its executor cannot pause",
			plumbing.Restart:        "its functions agent takes no history",
			plumbing.Handoff:        "its executor runs one agent",
			plumbing.AgentTool:      "neither its docs nor its examples teach one",
			plumbing.NestedApproval: "it has neither approvals nor agent tools",
		},
		Sources: sources,
	})
}
