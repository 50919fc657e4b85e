package main

import (
	"encoding/json" // Held equal
	"strings"

	"charm.land/fantasy"
	"charm.land/fantasy/providers/google"

	plumbing "github.com/relay/relay/framework/plumbing/go"
)

func geminiProvider(job plumbing.Job) (fantasy.Provider, fantasy.ProviderOptions, error) {
	provider, err := google.New(
		google.WithBaseURL(strings.TrimSuffix(job.BaseURL, "/v1")),
		google.WithGeminiAPIKey(job.APIKey),
		google.WithHTTPClient(job.HTTPClient),
	)
	extra := fantasy.ProviderOptions{google.Name: geminiThinking(job)} // Held equal
	return provider, extra, err
}

// Held equal: the provider takes neither a seed nor extra fields, but it has options for thinking.
func geminiThinking(job plumbing.Job) *google.ProviderOptions {
	var extra struct {
		GenerationConfig struct {
			ThinkingConfig *struct {
				ThinkingBudget  *int64
				IncludeThoughts *bool
				ThinkingLevel   *string
			}
		}
	}
	text, _ := json.Marshal(job.Extra) // It was decoded from JSON.
	_ = json.Unmarshal(text, &extra)   // What does not fit is not sent, and so shows as unequal.
	return &google.ProviderOptions{ThinkingConfig: (*google.ThinkingConfig)(extra.GenerationConfig.ThinkingConfig)}
}
