package messages

import (
	"fmt"
	"maps"
	"slices"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

const (
	maxTokens = "max_tokens"
	// defaultMaxTokens stands in for no limit. Every model accepts it, and the SDKs send it without a stream.
	defaultMaxTokens = 4096
)

var efforts = []string{"low", "medium", "high", "xhigh", "max"}

// Adapt implements [wire.API]. An extra field in this API's own spelling wins over the one that it would make.
func (API) Adapt(settings spec.Settings) (_ spec.Settings, unsent []string) {
	settings.MaxTokensField, settings.Extra = maxTokens, maps.Clone(settings.Extra)
	if settings.MaxTokens == 0 {
		settings.MaxTokens = defaultMaxTokens
		unsent = append(unsent, fmt.Sprintf("max_tokens: the Messages API requires a limit, so %d is sent",
			defaultMaxTokens))
	}
	if settings.Seed != nil {
		settings.Seed = nil
		unsent = append(unsent, "seed: the Messages API has no such field")
	}
	effort := settings.Extra[wire.ReasoningEffort]
	delete(settings.Extra, wire.ReasoningEffort)
	switch level, _ := effort.(string); {
	case effort == nil:
	case level == "none":
		settings.Extra = wire.WithDefault(settings.Extra, "thinking", map[string]any{"type": "disabled"})
	case slices.Contains(efforts, level):
		config, _ := settings.Extra["output_config"].(map[string]any)
		settings.Extra["output_config"] = wire.WithDefault(config, "effort", level)
	default:
		unsent = append(unsent, fmt.Sprintf("%s: the Messages API has no effort %v", wire.ReasoningEffort, effort))
	}
	return settings, unsent
}
