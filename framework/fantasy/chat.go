package main

import (
	"charm.land/fantasy"
	"charm.land/fantasy/providers/openaicompat"
	"github.com/charmbracelet/openai-go/option" // Held equal

	plumbing "github.com/relay/relay/framework/plumbing/go"
)

func chatProvider(job plumbing.Job) (fantasy.Provider, fantasy.ProviderOptions, error) {
	provider, err := openaicompat.New(
		openaicompat.WithBaseURL(job.BaseURL),
		openaicompat.WithAPIKey(job.APIKey),
		openaicompat.WithHTTPClient(job.HTTPClient),
		openaicompat.WithSDKOptions(chatSettings(job)...), // Held equal
	)
	extra := fantasy.ProviderOptions{openaicompat.Name: &openaicompat.ProviderOptions{ExtraBody: job.Extra}} // Held equal
	return provider, extra, err
}

// Held equal: the settings that Fantasy leaves to the SDK beneath it.
func chatSettings(job plumbing.Job) (options []option.RequestOption) {
	if job.MaxTokens > 0 && job.MaxTokensField == "max_completion_tokens" {
		options = append(options, option.WithJSONSet("max_completion_tokens", job.MaxTokens))
	}
	if job.Seed != nil {
		options = append(options, option.WithJSONSet("seed", *job.Seed))
	}
	if !job.StreamUsage {
		options = append(options, option.WithJSONDel("stream_options"))
	}
	return options
}
