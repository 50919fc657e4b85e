package main

import (
	"context"
	"embed"
	"log"
	"os"

	"charm.land/fantasy"

	plumbing "github.com/relay/relay/framework/plumbing/go"
)

//go:embed *.go
var sources embed.FS

func buildOnAPI(ctx context.Context, job plumbing.Job) (plumbing.Ask, error) {
	switch job.API {
	case plumbing.Responses:
		return build(ctx, job, responsesProvider)
	case plumbing.Messages:
		return build(ctx, job, messagesProvider)
	case plumbing.Gemini:
		return build(ctx, job, geminiProvider)
	}
	return build(ctx, job, chatProvider)
}

// retriesOff is the option that turns the agent's retries off, or one that does nothing if they are to stay on.
func retriesOff(job plumbing.Job) fantasy.AgentOption {
	if job.Retries {
		return fantasy.WithTools()
	}
	return fantasy.WithMaxRetries(0)
}

func main() {
	// Without this, Anthropic's SDK would load the user's own credentials from their home folder.
	// A job's key overrides it.
	if err := os.Setenv("ANTHROPIC_API_KEY", "unused"); err != nil {
		log.Fatal(err)
	}

	plumbing.Main(plumbing.Path{
		Name:        "fantasy",
		Build:       buildOnAPI,
		Module:      "charm.land/fantasy",
		Constructor: "fantasy.NewAgent",
		Adapter:     "providers/openaicompat",
		SDK:         "github.com/charmbracelet/openai-go",
		Adapters: map[string]plumbing.Adapter{
			plumbing.Responses: {Name: "providers/openai", SDK: "github.com/charmbracelet/openai-go"},
			plumbing.Messages:  {Name: "providers/anthropic", SDK: "github.com/anthropics/anthropic-sdk-go"},
			plumbing.Gemini:    {Name: "providers/google", SDK: "google.golang.org/genai"},
		},
		Note: "A tool without a Go type takes only the properties and required names of its schema. " +
			"For a model that it takes to reason, it sends no temperature, and on chat max_completion_tokens. " +
			"It reads Retry-After only by chance, and else waits for 5 seconds or more: " +
			"toHeaderMap adds the lower-case names to the map that it is ranging over. " +
			"On Gemini it sends no seed, and raises a thinking budget below 128 to that. " +
			"Its provider for Bedrock speaks Messages, and not Converse. " +
			"The program also links the providers for Anthropic and Google, whose SDKs are most of its size.",
		Memory:    "AgentCall.Messages",
		Streaming: "Agent.Stream, with OnTextDelta",
		Features: map[plumbing.Feature]string{
			plumbing.Restart: "each step's Messages as JSON",
			plumbing.Overlap: "one agent for all",
		},
		Lacks: map[plumbing.Feature]string{
			plumbing.Approval:       "a tool can block or end the turn, but no run can pause",
			plumbing.Handoff:        "it has one agent only",
			plumbing.AgentTool:      "neither its docs nor its examples teach one",
			plumbing.NestedApproval: "it has neither approvals nor agent tools",
		},
		Sources: sources,
	})
}
