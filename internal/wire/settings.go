package wire

import "maps"

// The names of the shared settings that users choose between or give as extra fields.
// Each API's Adapt spells them in its own.
const (
	MaxTokens           = "max_tokens"
	MaxCompletionTokens = "max_completion_tokens"
	StreamOptions       = "stream_options"
	ReasoningEffort     = "reasoning_effort"
)

// OwnFields belong to the loop or to a setting, so no extra field may have their names.
var OwnFields = []string{
	"model", "messages", "tools", "stream", StreamOptions, MaxTokens, MaxCompletionTokens, "temperature", "seed",
}

// WithDefault returns a copy of some fields in which key has a value: its own, or else the given one.
func WithDefault(given map[string]any, key string, value any) map[string]any {
	all := map[string]any{key: value}
	maps.Copy(all, given)
	return all
}
