package main

import (
	"strings"

	sdk "github.com/anthropics/anthropic-sdk-go"
	"github.com/firebase/genkit/go/plugins/anthropic"

	plumbing "github.com/relay/relay/framework/plumbing/go"
)

// The plugin takes no HTTP client, and no option that stops the SDK's retries.
func messagesPlugin(job plumbing.Job) *anthropic.Anthropic {
	return &anthropic.Anthropic{BaseURL: strings.TrimSuffix(job.BaseURL, "/v1"), APIKey: job.APIKey}
}

func messagesConfig(job plumbing.Job) *sdk.MessageNewParams {
	config := &sdk.MessageNewParams{MaxTokens: int64(job.MaxTokens)}

	// Held equal: the other shared settings.
	config.SetExtraFields(job.Extra)
	if job.Temperature != nil {
		config.Temperature = sdk.Float(*job.Temperature)
	}

	return config
}
