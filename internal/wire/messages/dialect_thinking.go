package messages

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"

	"github.com/relay/relay/internal/wire"
)

// What the model thinks before its first call, and before each further one.
const (
	thought      = "Let me work out what is being asked."
	afterthought = " There is more to find out."
)

var thinkingDialects = []quirk{{
	Name: "thinking-signed", Slot: "thinking", Plan: think(func(d *draft) { d.addThinking(0, thought) }, signed),
	Shows: anyBlock("thinking", func(b *seenBlock) bool {
		return b.joined("thinking") != "" && b.joined("signature") != ""
	}),
}, {
	Name: "thinking-empty", Slot: "thinking", Plan: think(func(d *draft) { d.addThinking(0, "") }, signed),
	Shows: anyBlock("thinking", func(b *seenBlock) bool {
		return b.joined("thinking") == "" && b.joined("signature") != ""
	}),
}, {
	Name: "thinking-unsigned", Slot: "thinking", Plan: think(func(d *draft) { d.addThinking(0, thought) }, unsigned),
	Shows: ifWhole(anyBlock("thinking", func(b *seenBlock) bool { return b.joined("signature") == "" })),
}, {
	Name: "redacted-thinking", Slot: "thinking", Shows: hasBlock("redacted_thinking"),
	Plan: think(func(d *draft) {
		d.blocks = slices.Insert(d.blocks, 0, &object{{"type", "redacted_thinking"}},
			&object{{"type", "redacted_thinking"}})
		d.addThinking(0, thought)
	}, signed),
}, {
	Name: "thinking-interleaved", Slot: "thinking",
	Plan: think(func(d *draft) {
		d.addThinking(0, thought)
		for at := d.firstBlock("tool_use") + 1; at < len(d.blocks); at += 2 {
			d.addThinking(at, afterthought)
		}
	}, signed),
	Shows: func(s *seen) bool {
		at := slices.IndexFunc(s.blocks, func(b *seenBlock) bool { return b.is("tool_use") })
		return at >= 0 && slices.ContainsFunc(s.blocks[at:], func(b *seenBlock) bool { return b.is("thinking") })
	},
}, {
	Name: "index-reused", Only: wire.Streamed, Slot: "thinking",
	Plan: think(func(d *draft) {
		if at := d.firstBlock("tool_use"); at > 0 && typeOf(d.blocks[at-1]) == "text" {
			d.addThinking(at, thought)
		}
	}, unsigned),
	Edit: reuseIndex, Shows: func(s *seen) bool { return s.reused },
}, {
	Name: "delta-in-wrong-block", Only: wire.Streamed, Slot: "thinking",
	Edit: func(d *draft) {
		if at := d.firstBlock("text"); at < len(d.blocks) {
			d.insertAfter(d.spans[at].start, deltaEvent(at, "thinking_delta", "thinking", thought))
			d.Said.Reasoning = thought
		}
	},
	Shows: func(s *seen) bool {
		return slices.ContainsFunc(s.blocks, func(b *seenBlock) bool {
			return !b.is("thinking") && b.joined("thinking") != "" || b.is("tool_use") && b.joined("text") != ""
		})
	},
}}

const signed, unsigned = true, false

// think returns the Plan that adds thinking to a reply. A paused one gets none: a client may join it to the next.
func think(add func(*draft), sign bool) func(*draft) {
	return reshape(func(d *draft) {
		if d.Said.Finish == wire.FinishPaused {
			return
		}
		if add(d); !sign {
			return
		}
		shape := make(content, len(d.blocks))
		for i, b := range d.blocks {
			text, _ := b.Get("thinking").(string)
			shape[i] = block{Type: typeOf(b), Thinking: &text}
		}
		for i, seal := range seals(shape) {
			if shape[i].Type == "thinking" {
				d.blocks[i].Set("signature", seal)
			} else {
				d.blocks[i].Set("data", seal)
			}
		}
	})
}

func (d *draft) addThinking(at int, text string) {
	d.blocks = slices.Insert(d.blocks, at, &object{{"type", "thinking"}, {"thinking", text}, {"signature", ""}})
	d.Said.Reasoning += text
}

// seals returns the signature of each block of thinking in a turn, by its place. It covers the text, the other thinking
// and the number of calls before it, so that a demand can tell from a request alone whether thinking was changed,
// moved or partly dropped.
func seals(turn content) map[int]string {
	all, calls := map[int]string{}, 0
	for i, b := range turn {
		if b.isCall() {
			calls++
		} else if b.isThought() {
			all[i] = fmt.Sprint(b.Type, len(all), calls)
		}
	}
	for i, place := range all {
		text := ""
		if turn[i].Thinking != nil {
			text = *turn[i].Thinking
		}
		sum := sha256.Sum256(fmt.Appendf(nil, "%s of %d: %s", place, len(all), text))
		all[i] = base64.StdEncoding.EncodeToString(sum[:18])
	}
	return all
}

// reuseIndex leaves the text before the thinking open, and gives the thinking its index.
func reuseIndex(d *draft) {
	at := d.firstBlock("thinking")
	if at == 0 || at == len(d.blocks) {
		return
	}
	d.drop(d.spans[at-1].stop)
	for _, event := range d.Events {
		if index, ok := event.Get("index").(int); ok && index >= at {
			event.Set("index", index-1)
		}
	}
}
