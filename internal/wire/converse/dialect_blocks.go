package converse

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

var blockDialects = []quirk{{
	Name: "empty-text-first", Only: wire.Streamed,
	Plan: reshape(func(d *draft) {
		d.blocks = slices.Insert(d.blocks, 0, draftBlock{whole: &object{}, deltas: list{delta("", "text", "")}})
	}),
	Shows: func(s *seen) bool {
		return len(s.blocks) > 1 && s.blocks[0].Text != nil && s.blocks[0].allText() == ""
	},
}, {
	Name: "empty-text-deltas", Only: wire.Streamed,
	Plan: reshape(func(d *draft) {
		if at := d.firstBlock("text"); at < len(d.blocks) {
			b := &d.blocks[at]
			b.deltas = append(slices.Insert(b.deltas, 1, delta("", "text", "")), delta("", "text", ""))
		}
	}),
	Shows: func(s *seen) bool { return s.emptyDelta },
}, {
	Name: "cited-text", Plan: reshape(cite),
	Shows: anyBlock(func(b *partialBlock) bool { return b.cited || b.Cited != nil }),
}, {
	Name: "args-empty", Only: wire.Streamed, Slot: "arguments", Plan: withoutArguments(delta("toolUse", "input", "")),
	Shows: anyBlock(func(b *partialBlock) bool { return b.isCall() && b.hadInput && b.input.Len() == 0 }),
}, {
	Name: "args-absent", Only: wire.Streamed, Slot: "arguments", Plan: withoutArguments(),
	Shows: anyBlock(func(b *partialBlock) bool { return b.isCall() && b.streamed && !b.hadInput }),
}, {
	Name: "server-tool-blocks", Plan: reshape(serve),
	Shows: anyBlock(func(b *partialBlock) bool { return b.Use != nil && !b.isCall() }),
}, {
	Name: "end-turn-with-calls",
	Plan: func(d *draft) {
		if d.Said.Finish == wire.FinishCalls && len(d.Said.Calls) > 0 {
			d.Said.Finish = wire.FinishStop
		}
	},
	Shows: func(s *seen) bool { return s.Finished(wire.FinishStop) && len(s.Said.Calls) > 0 },
}, {
	Name: "id-with-punctuation",
	Plan: func(d *draft) {
		for i := range d.Said.Calls {
			call := &d.Said.Calls[i]
			// Bedrock takes back no id of more than 64 characters.
			call.ID = fmt.Sprintf("functions.%.40s:%d%03d", notInName.ReplaceAllString(call.Name, "_"), d.Number, i)
		}
	},
	Shows: func(s *seen) bool {
		return slices.ContainsFunc(s.Said.Calls, func(call spec.Call) bool {
			return strings.ContainsAny(call.ID, ".:")
		})
	},
}, {
	Name: "usage-cached",
	Plan: func(d *draft) { d.cacheRead, d.cacheWritten = d.Said.Usage.Input/2, d.Said.Usage.Input/4 },
	Shows: func(s *seen) bool {
		return s.usage != nil && s.usage.CacheRead+s.usage.CacheWritten > 0
	},
}}

// withoutArguments returns the Plan that sends other deltas for each call that has no arguments.
func withoutArguments(deltas ...*object) func(*draft) {
	return reshape(func(d *draft) {
		calls := d.Said.Calls
		if wire.CutShort(d.Said) && len(calls) > 0 {
			calls = calls[:len(calls)-1] // with nothing in it, the last would look cut
		}
		for i, b := range d.blocks {
			if use := b.whole.Child("toolUse"); use != nil && slices.ContainsFunc(calls, func(call spec.Call) bool {
				return call.ID == use.Get("toolUseId") && call.Arguments == "{}"
			}) {
				d.blocks[i].deltas = deltas
			}
		}
	})
}

// cite gives the reply's text a source. In JSON, the text then stands in a block of another kind.
func cite(d *draft) {
	at := d.firstBlock("text")
	if at == len(d.blocks) {
		return
	}
	source := &object{
		{"location", json.RawMessage(`{"documentChar":{"documentIndex":0,"end":9,"start":0}}`)},
		{"sourceContent", list{{{"text", "A source."}}}}, {"title", "Notes"},
	}
	b := &d.blocks[at]
	b.whole = &object{{"citationsContent", &object{{"citations", list{source}}, {"content", list{b.whole}}}}}
	b.deltas = slices.Insert(b.deltas, 0, delta("", "citation", source))
}

// serve puts a tool that the provider has run, and its result, before the reply's text and calls.
func serve(d *draft) {
	at := d.firstBlock("text", "citationsContent", "toolUse")
	if at == len(d.blocks) {
		return
	}
	id := "tooluse_served" + strconv.Itoa(d.Number)
	use := d.callBlock(id, "nova_code_interpreter", `{"snippet":"1 + 1"}`)
	for _, b := range append([]draftBlock{use}, d.blocks...) {
		if b.is("toolUse") {
			kind := map[bool]string{true: serverToolUse, false: "tool_use"}[b.whole == use.whole]
			b.whole.Child("toolUse").Set("type", kind)
			b.start.Child("toolUse").Set("type", kind)
		}
	}
	output := list{{{"json", json.RawMessage(`{"stdOut":"2","stdErr":"","exitCode":0,"isError":false}`)}}}
	result := object{{"status", "success"}, {"toolUseId", id}, {"type", "nova_code_interpreter_result"}}
	d.blocks = slices.Insert(d.blocks, at, use, draftBlock{
		whole: &object{{"toolResult", new(append(object{{"content", output}}, result...))}},
		start: &object{{"toolResult", &result}}, deltas: list{delta("", "toolResult", output)},
	})
}
