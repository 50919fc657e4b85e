package main

import (
	"strings"

	"charm.land/fantasy"
	"charm.land/fantasy/providers/anthropic"

	plumbing "github.com/relay/relay/framework/plumbing/go"
)

func messagesProvider(job plumbing.Job) (fantasy.Provider, fantasy.ProviderOptions, error) {
	provider, err := anthropic.New(
		anthropic.WithBaseURL(strings.TrimSuffix(job.BaseURL, "/v1")),
		anthropic.WithAPIKey(job.APIKey),
		anthropic.WithHTTPClient(job.HTTPClient),
	)
	extra := fantasy.ProviderOptions{anthropic.Name: &anthropic.ProviderOptions{ExtraBody: job.Extra}} // Held equal
	return provider, extra, err
}
