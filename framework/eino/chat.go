package eino

import (
	"context"
	"maps" // Held equal

	"github.com/cloudwego/eino-ext/components/model/openai"
	"github.com/cloudwego/eino/components/model"

	"github.com/relay/relay/spec"
)

func chatModel(ctx context.Context, job spec.Job) (model.ToolCallingChatModel, error) {
	config := &openai.ChatModelConfig{
		BaseURL:    job.BaseURL,
		APIKey:     job.APIKey,
		Model:      job.Model,
		HTTPClient: job.HTTPClient,
	}

	// Held equal: the shared settings. Eino does not retry unless asked to.
	config.ExtraFields = map[string]any{}
	if !job.StreamUsage {
		config.ExtraFields["stream_options"] = nil // Overriding with nil removes it.
	}
	maps.Copy(config.ExtraFields, job.Extra)
	if job.MaxTokens > 0 && job.MaxTokensField == "max_completion_tokens" {
		config.MaxCompletionTokens = &job.MaxTokens
	} else if job.MaxTokens > 0 {
		config.MaxTokens = &job.MaxTokens
	}
	if job.Temperature != nil {
		config.Temperature = new(float32(*job.Temperature))
	}
	if job.Seed != nil {
		config.Seed = new(int(*job.Seed))
	}

	return openai.NewChatModel(ctx, config)
}
