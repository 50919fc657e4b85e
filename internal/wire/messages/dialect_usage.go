package messages

import (
	"slices"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
)

var usageDialects = []quirk{{
	Name: "usage-cached",
	Plan: func(d *draft) { d.cacheRead, d.cacheWritten = d.Said.Usage.Input/2, d.Said.Usage.Input/4 },
	Shows: func(s *seen) bool {
		return slices.ContainsFunc([]fields{s.message(), s.closing}, func(holder fields) bool {
			return tokens(holder, "cache_read_input_tokens")+tokens(holder, "cache_creation_input_tokens") > 0
		})
	},
}, {
	Name: "usage-grows", Only: wire.Streamed, Slot: "usage",
	Edit: func(d *draft) {
		d.openingUsage.Set("input_tokens", (d.Said.Usage.Input-d.cacheRead-d.cacheWritten+1)/2)
	},
	Shows: func(s *seen) bool {
		opening := tokens(s.message(), "input_tokens")
		return opening > 0 && tokens(s.closing, "input_tokens") > opening
	},
}, {
	Name: "usage-only-at-end", Only: wire.Streamed, Slot: "usage",
	Edit: func(d *draft) { *d.openingUsage = object{{"input_tokens", 0}, {"output_tokens", 0}} },
	Shows: func(s *seen) bool {
		return tokens(s.message(), "input_tokens") == 0 && tokens(s.closing, "input_tokens") > 0
	},
}, {
	Name: "usage-input-only-at-start", Only: wire.Streamed, Slot: "usage",
	Edit: func(d *draft) {
		*d.closingUsage = slices.DeleteFunc(*d.closingUsage, func(f rawjson.Field) bool {
			return f.Key != "output_tokens"
		})
	},
	Shows: func(s *seen) bool {
		return s.closing.Child("usage") != nil && s.closing.Child("usage")["input_tokens"] == nil
	},
}}

func tokens(holder fields, key string) float64 {
	count, _ := holder.Child("usage")[key].(float64)
	return count
}
