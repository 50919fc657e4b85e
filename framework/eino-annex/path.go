// This program runs eino or eino-react, as its argument says, on Messages and Gemini.
// It stands apart so that relay need not link Anthropic's and Google's SDKs.
package main

import (
	"context"
	"embed"
	"fmt"
	"log"
	"os"

	"github.com/cloudwego/eino/components/model"

	"github.com/relay/relay/framework/eino"
	einoreact "github.com/relay/relay/framework/eino-react"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/host"
	"github.com/relay/relay/spec"
)

// sources holds what each path adds to its linked ones.
//
//go:embed messages.go gemini.go
var sources embed.FS

func newModel(ctx context.Context, job spec.Job) (model.ToolCallingChatModel, error) {
	if job.API == spec.Gemini {
		return geminiModel(ctx, job)
	}
	return messagesModel(ctx, job)
}

// describe names one of eino-ext's models and the SDK beneath it, with their versions.
func describe(name, sdk string) string {
	adapter := "github.com/cloudwego/eino-ext/components/model/" + name
	return fmt.Sprintf("%s %s on %s %s", adapter, host.Version(adapter), sdk, host.Version(sdk))
}

func buildADK(ctx context.Context, job spec.Job) (spec.Ask, error) {
	return eino.Build(ctx, job, newModel)
}

func buildReAct(ctx context.Context, job spec.Job) (spec.Ask, error) {
	return einoreact.Build(ctx, job, newModel, nil)
}

func main() {
	var path spec.Path
	switch os.Args[len(os.Args)-1] {
	case eino.Path.Name:
		path = spec.Path{Name: eino.Path.Name, Agent: spec.BuildFunc(buildADK), Sources: sources}
	case einoreact.Path.Name:
		path = spec.Path{Name: einoreact.Path.Name, Agent: spec.BuildFunc(buildReAct), Sources: sources}
	default:
		log.Fatal("name the path to serve: eino or eino-react")
	}
	path.Adapters = &spec.Adapters{
		spec.Messages: describe("claude", "github.com/anthropics/anthropic-sdk-go"),
		spec.Gemini:   describe("gemini", "google.golang.org/genai"),
	}
	driver.Main(path)
}
