package main

import (
	"github.com/firebase/genkit/go/plugins/compat_oai"
	"github.com/openai/openai-go" // Held equal
	"github.com/openai/openai-go/option"

	plumbing "github.com/relay/relay/framework/plumbing/go"
)

func chatPlugin(job plumbing.Job) *compat_oai.OpenAICompatible {
	return &compat_oai.OpenAICompatible{
		Provider: "provider",
		BaseURL:  job.BaseURL,
		APIKey:   job.APIKey,
		Opts: []option.RequestOption{
			option.WithHTTPClient(job.HTTPClient),
			retriesOff(job), // Held equal
		},
	}
}

// Held equal: the shared settings.
func chatConfig(job plumbing.Job) *openai.ChatCompletionNewParams {
	var config openai.ChatCompletionNewParams
	config.SetExtraFields(job.Extra)
	if job.MaxTokens > 0 && job.MaxTokensField == "max_completion_tokens" {
		config.MaxCompletionTokens = openai.Int(int64(job.MaxTokens))
	} else if job.MaxTokens > 0 {
		config.MaxTokens = openai.Int(int64(job.MaxTokens))
	}
	if job.Temperature != nil {
		config.Temperature = openai.Float(*job.Temperature)
	}
	if job.Seed != nil {
		config.Seed = openai.Int(*job.Seed)
	}
	if job.Stream && job.StreamUsage {
		config.StreamOptions.IncludeUsage = openai.Bool(true)
	}
	return &config
}
