package main

import (
	"strings"

	"github.com/firebase/genkit/go/plugins/googlegenai"
	"google.golang.org/genai"

	plumbing "github.com/relay/relay/framework/plumbing/go"
)

// The plugin takes neither an HTTP client nor a base URL, so that goes in each request's config.
func geminiPlugin(job plumbing.Job) *googlegenai.GoogleAI {
	return &googlegenai.GoogleAI{APIKey: job.APIKey}
}

func geminiConfig(job plumbing.Job) *genai.GenerateContentConfig {
	config := &genai.GenerateContentConfig{
		HTTPOptions: &genai.HTTPOptions{BaseURL: strings.TrimSuffix(job.BaseURL, "/v1")},
	}

	// Held equal: the shared settings. The SDK does not retry unless asked to.
	config.HTTPOptions.ExtraBody = job.Extra
	config.MaxOutputTokens = int32(job.MaxTokens)
	if job.Temperature != nil {
		config.Temperature = new(float32(*job.Temperature))
	}
	if job.Seed != nil {
		config.Seed = new(int32(*job.Seed))
	}

	return config
}
