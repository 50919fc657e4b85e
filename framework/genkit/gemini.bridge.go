package main

import (
	"github.com/firebase/genkit/go/ai"

	plumbing "github.com/relay/relay/framework/plumbing/go"
)

// thoughtsApart returns the tokens that OutputTokens leaves out. The other plugins have them inside.
func thoughtsApart(api string, usage *ai.GenerationUsage) int {
	if api == plumbing.Gemini {
		return usage.ThoughtsTokens
	}
	return 0
}
