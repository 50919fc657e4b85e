package gemini

import (
	"slices"

	"github.com/relay/relay/internal/wire"
)

var usageDialects = []quirk{{
	Name: "usage-cached", Plan: func(d *draft) { d.cachedTokens = d.Said.Usage.Input / 2 },
	Shows: anyUsage(func(u usage, _ *seen) bool { return u.Cached > 0 }),
}, {
	Name: "usage-thoughts", Plan: func(d *draft) { d.thoughtTokens = d.Said.Usage.Output / 2 },
	Shows: anyUsage(func(u usage, _ *seen) bool { return u.Thoughts > 0 }),
}, {
	// Vertex's earlier chunks have the field, with no count in it.
	Name: "usage-only-at-end", Only: wire.Streamed, Slot: "usage",
	Edit:  beforeTheEnd(func(*draft, int) *object { return &object{{"trafficType", "ON_DEMAND"}} }),
	Shows: anyUsage(func(u usage, s *seen) bool { return u == usage{} && len(s.chunks) > 1 }),
}, {
	Name: "usage-revised", Only: wire.Streamed, Slot: "usage",
	Edit: beforeTheEnd(func(d *draft, n int) *object { return d.usage(2*d.Said.Usage.Input, n, len(d.Events)) }),
	Shows: anyUsage(func(u usage, s *seen) bool {
		return u.Prompt > 0 && s.Said.Usage != nil && u.total().Input != s.Said.Usage.Input
	}),
}}

// beforeTheEnd returns the Edit that replaces the usage in each chunk but the last.
func beforeTheEnd(counts func(d *draft, n int) *object) func(*draft) {
	return func(d *draft) {
		for i, event := range d.Events[:len(d.Events)-1] {
			event.Set("usageMetadata", counts(d, i+1))
		}
	}
}

func anyUsage(matches func(usage, *seen) bool) func(*seen) bool {
	return func(s *seen) bool {
		return slices.ContainsFunc(s.chunks, func(c chunk) bool { return c.Usage != nil && matches(*c.Usage, s) })
	}
}
