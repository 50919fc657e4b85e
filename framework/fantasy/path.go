package main

import (
	"context"
	"embed"
	"log"
	"os"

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
	}
	return build(ctx, job, chatProvider)
}

func main() {
	// Without this, Anthropic's SDK would load the user's own credentials from their home folder. A job's key overrides it.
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
		},
		Note: "A tool takes only the properties and required names of its schema. " +
			"The program also links the Anthropic provider, which with its AWS and Google clients is most of its size.",
		Sources: sources,
	})
}
