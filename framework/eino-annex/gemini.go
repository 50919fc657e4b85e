package main

import (
	"context"
	"maps" // Held equal
	"strings"

	"github.com/cloudwego/eino-ext/components/model/gemini"
	"github.com/cloudwego/eino/components/model"
	"google.golang.org/genai"

	"github.com/relay/relay/spec"
)

func geminiModel(ctx context.Context, job spec.Job) (model.ToolCallingChatModel, error) {
	client, err := genai.NewClient(ctx, &genai.ClientConfig{
		Backend:    genai.BackendGeminiAPI,
		APIKey:     job.APIKey,
		HTTPClient: job.HTTPClient,
		HTTPOptions: genai.HTTPOptions{
			BaseURL:   strings.TrimSuffix(job.BaseURL, "/v1"),
			ExtraBody: geminiExtra(job), // Held equal
		},
	})
	if err != nil {
		return nil, err
	}
	config := &gemini.Config{Client: client, Model: job.Model}

	// Held equal: the other shared settings. The SDK does not retry unless asked to.
	if job.MaxTokens > 0 {
		config.MaxTokens = &job.MaxTokens
	}
	if job.Temperature != nil {
		config.Temperature = new(float32(*job.Temperature))
	}

	return gemini.NewChatModel(ctx, config)
}

// Held equal: the adapter has no option for a seed, so that goes with the extra fields.
func geminiExtra(job spec.Job) map[string]any {
	if job.Seed == nil {
		return job.Extra
	}
	given, _ := job.Extra["generationConfig"].(map[string]any)
	generation, extra := map[string]any{"seed": *job.Seed}, map[string]any{}
	maps.Copy(generation, given)
	maps.Copy(extra, job.Extra)
	extra["generationConfig"] = generation
	return extra
}
