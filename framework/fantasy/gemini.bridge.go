package main

import (
	"charm.land/fantasy"

	plumbing "github.com/relay/relay/framework/plumbing/go"
)

// cacheInside returns the cached tokens that InputTokens holds already. The other providers count them apart.
func cacheInside(api string, usage fantasy.Usage) int64 {
	if api == plumbing.Gemini {
		return usage.CacheReadTokens
	}
	return 0
}
