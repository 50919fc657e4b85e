// Package spec holds all that relay's paths share: the settings that are held
// equal, the tools, the tasks, and what a path must implement.
//
//	job := spec.Job{Settings: spec.Defaults(), BaseURL: url, Model: model,
//		HTTPClient: http.DefaultClient, Prompt: "What is 2+2?", Trace: func(spec.Step) {}}
//	result, err := agent.Run(ctx, job)
//
// It uses the standard library alone, so that a loop can be copied with it.
package spec

// Settings are held equal: every path gets the same values. Retries are not
// among them: they are off, unless the [Job] says otherwise.
type Settings struct {
	// System is the system prompt. When empty, no system message is sent.
	System string `json:"system"`
	// MaxModelCalls is the most requests that one run may send. Zero lifts the
	// limit, and a path is then handed a very large one.
	MaxModelCalls int `json:"max_model_calls"`
	// MaxTokens limits each reply. When zero, it is not sent.
	MaxTokens int `json:"max_tokens"`
	// MaxTokensField is "max_tokens" or "max_completion_tokens". In a job for another API, it is that API's field.
	MaxTokensField string `json:"max_tokens_field"`
	// TimeoutMS limits a whole run, and reaches a path as the end of its
	// context. When zero, there is no limit.
	TimeoutMS int `json:"timeout_ms"`
	// Temperature and Seed are sent when not nil.
	Temperature *float64 `json:"temperature"`
	Seed        *int64   `json:"seed"`
	// StreamUsage asks for usage in a stream, through stream_options.
	StreamUsage bool `json:"stream_usage"`
	// Extra holds further top-level fields of every request.
	Extra map[string]any `json:"extra"`
}

// Defaults returns the settings that apply when a user changes none.
func Defaults() Settings {
	return Settings{
		System: "You are a precise assistant. Use the tools for arithmetic, " +
			"the current time and web pages. Answer briefly from their results.",
		MaxModelCalls:  8,
		MaxTokens:      1024,
		MaxTokensField: "max_tokens",
		TimeoutMS:      120_000,
		StreamUsage:    true,
		// Some reasoning models otherwise think through their whole budget and answer "".
		Extra: map[string]any{"reasoning_effort": "none"},
	}
}
