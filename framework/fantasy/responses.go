package main

import (
	"charm.land/fantasy"
	"charm.land/fantasy/providers/openai"
	"github.com/charmbracelet/openai-go/option" // Held equal

	plumbing "github.com/relay/relay/framework/plumbing/go"
)

func responsesProvider(job plumbing.Job) (fantasy.Provider, fantasy.ProviderOptions, error) {
	// Held equal: Fantasy leaves further fields to the SDK beneath it.
	var extra []option.RequestOption
	for name, value := range job.Extra {
		extra = append(extra, option.WithJSONSet(name, value))
	}

	provider, err := openai.New(
		openai.WithBaseURL(job.BaseURL),
		openai.WithAPIKey(job.APIKey),
		openai.WithHTTPClient(job.HTTPClient),
		openai.WithUseResponsesAPI(),
		// A model whose name Fantasy does not know would stay on chat completions.
		openai.WithResponsesAPIFunc(func(string) bool { return true }),
		openai.WithSDKOptions(extra...), // Held equal
	)
	return provider, nil, err
}
