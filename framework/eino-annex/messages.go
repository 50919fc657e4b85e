package main

import (
	"context"
	"strings"

	"github.com/cloudwego/eino-ext/components/model/claude"
	"github.com/cloudwego/eino/components/model"

	"github.com/relay/relay/spec"
)

func messagesModel(ctx context.Context, job spec.Job) (model.ToolCallingChatModel, error) {
	config := &claude.Config{
		BaseURL:    new(strings.TrimSuffix(job.BaseURL, "/v1")),
		APIKey:     job.APIKey,
		Model:      job.Model,
		MaxTokens:  job.MaxTokens,
		HTTPClient: job.HTTPClient,
	}

	// Held equal: the other shared settings. No option stops the SDK's retries.
	config.AdditionalRequestFields = job.Extra
	if job.Temperature != nil {
		config.Temperature = new(float32(*job.Temperature))
	}

	return claude.NewChatModel(ctx, config)
}
