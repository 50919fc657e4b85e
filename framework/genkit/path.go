package main

import (
	"context"
	"embed"
	"errors"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/openai/openai-go/option"

	plumbing "github.com/relay/relay/framework/plumbing/go"
)

//go:embed *.go
var sources embed.FS

func buildOnAPI(ctx context.Context, job plumbing.Job) (plumbing.Ask, error) {
	switch job.API {
	case plumbing.Messages:
		return build(ctx, job, messagesPlugin(job), messagesConfig(job))
	case plumbing.Gemini:
		return build(ctx, job, geminiPlugin(job), geminiConfig(job))
	}
	return build(ctx, job, chatPlugin(job), chatConfig(job))
}

// retriesOff is the option that turns the SDK's retries off, or one that does nothing if they are to stay on.
func retriesOff(job plumbing.Job) option.RequestOption {
	if job.Retries {
		return option.WithMiddleware()
	}
	return option.WithMaxRetries(0)
}

func main() {
	// Genkit would take a dev server and telemetry from the environment, and
	// prompt files from the working directory.
	if err := errors.Join(os.Unsetenv("GENKIT_ENV"), os.Unsetenv("GENKIT_TELEMETRY_SERVER"),
		os.Chdir("/")); err != nil {
		log.Fatal(err)
	}

	// genkit.Init catches these signals and never lets go of them.
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		os.Exit(1)
	}()

	plumbing.Main(plumbing.Path{
		Name:        "genkit",
		Build:       buildOnAPI,
		Module:      "github.com/firebase/genkit/go",
		Constructor: "genkit.Generate",
		Adapter:     "plugins/compat_oai",
		SDK:         "github.com/openai/openai-go",
		Adapters: map[string]plumbing.Adapter{
			plumbing.Messages: {Name: "plugins/anthropic", SDK: "github.com/anthropics/anthropic-sdk-go"},
			plumbing.Gemini:   {Name: "plugins/googlegenai", SDK: "google.golang.org/genai"},
		},
		Note: "The program links all three plugins; Genkit has none for Converse. " +
			"On Messages, no option turns off the SDK's two retries. " +
			"A gated tool returns a string, since a refusal fails validation where the output's type is any. " +
			"On chat, two first requests race as the SDK adds a slash to its base URL (option/requestoption.go:36).",
		Memory:    "ModelResponse.History",
		Streaming: "genkit.GenerateStream, and each chunk's Text",
		Features: map[plumbing.Feature]string{
			plumbing.Approval: "ToolContext.Interrupt, RestartWith and RespondWith; relay's code gates and refuses",
			plumbing.Restart:  "ModelResponse.History as JSON",
			plumbing.Overlap:  "one Genkit, with its tools, for all",
		},
		Lacks: map[plumbing.Feature]string{
			plumbing.Handoff:        "Genkit for Go has none",
			plumbing.AgentTool:      "the middleware Agents, which its docs teach, is not in this release",
			plumbing.NestedApproval: "it has no agent tools",
		},
		Sources: sources,
	})
}
