package web

import (
	"net/http"

	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/wire"
)

// wordsFor returns the names that the controls have for whoever sent a request: the page, or a caller of the API.
func wordsFor(r *http.Request) endpoint.Words {
	if wantsHTML(r) {
		return pageWords
	}
	words := endpoint.CommandLine
	words.GiveKey, words.CheckKey, words.KeyPlace = "Give one as api_key", "Check it", "as api_key"
	words.API = "api"
	words.ListModels = func(string) string { return "with POST /models." }
	return words
}

const tokenLimit = "“Token limit” under Shared settings"

var pageWords = endpoint.Words{
	GiveKey: "Enter one under “API key”", CheckKey: "Check “API key”", KeyPlace: "under “API key”",
	ListModels: func(string) string { return "with “List models”." },
	Timeout:    "“Time limit” under Shared settings", MaxTokens: tokenLimit,
	NoReasoning: `"` + wire.ReasoningEffort + `": "none" in “Extra fields”`,
	Isolate:     "tick “One path at a time”", Streaming: "“Stream replies”", API: "“API”",
	Fixes: map[string]string{
		wire.MaxTokens: "Use " + wire.MaxCompletionTokens + " as “Token limit's field”, or change " +
			tokenLimit + " (0 sends none).",
		wire.MaxCompletionTokens: "Use " + wire.MaxTokens + " as “Token limit's field”, or change " + tokenLimit +
			" (0 sends none).",
		wire.StreamOptions: "Untick “Ask for usage in a stream” under Shared settings.",
		"temperature":      "Empty “Temperature” under Shared settings.",
		"seed":             "Empty “Seed” under Shared settings.",
	},
	FixExtra: func(string) string { return "Remove or change it in “Extra fields” under Shared settings." },
}
