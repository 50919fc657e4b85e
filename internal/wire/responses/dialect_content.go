package responses

import (
	"slices"
	"strings"

	"github.com/relay/relay/internal/wire"
)

// What the model thinks, and the two valid forms in which that is encrypted. Demands ask for these back.
const (
	thought  = "Let me work out what is being asked."
	sealed   = "gAAAAABzZWFsZWQgYnkgcmVsYXk="
	resealed = "gAAAAABzZWFsZWQgb25jZSBtb3Jl"
)

var contentDialects = []quirk{{
	Name: "reasoning-encrypted", Slot: "reasoning", Plan: reasonBy(encryptedReasoning),
	Shows: anyFinal(func(it fields) bool { return it["type"] == reasoningItem && it.Text("encrypted_content") != "" }),
}, {
	Name: "encrypted-content-changes", Only: wire.Streamed, Slot: "reasoning", Plan: reasonBy(encryptedReasoning),
	Edit: each(reasoningItem, func(_ *draft, o *output) {
		o.added.Set("encrypted_content", sealed[:len(sealed)/2])
		o.final.Set("encrypted_content", resealed)
	}),
	Shows: anyStreamed(reasoningItem, func(o *partial) bool {
		return o.added != nil && o.added.Encrypted != "" && o.added.Encrypted != o.done.Encrypted
	}),
}, {
	Name: "reasoning-summary", Slot: "reasoning",
	Plan: reasonBy(func(d *draft) {
		o := d.open(reasoningItem, "rs", object{{"summary", list{}}, {"encrypted_content", sealed}})
		d.close(o, object{{"summary", list{d.addPart(o, summaryPart, 0, thought)}}})
		d.Said.Reasoning = thought
	}),
	Shows: anyFinal(func(it fields) bool { return it["type"] == reasoningItem && it.First("summary") != nil }),
}, {
	Name: "reasoning-text", Slot: "reasoning", Plan: reasonBy(rawReasoning),
	Shows: anyFinal(func(it fields) bool { return it["type"] == reasoningItem && it.First("content") != nil }),
}, {
	Name: "reasoning-closes-late", Only: wire.Streamed, Slot: "reasoning", Plan: reasonBy(rawReasoning),
	Edit: each(reasoningItem, func(d *draft, o *output) {
		const closingEvents = 3 // of the text, the part and the item
		d.holdBack(o.events[max(1, len(o.events)-closingEvents):])
		o.final.Set("id", o.id+"_final")
	}),
	Shows: func(s *seen) bool {
		overtaken := false
		return slices.ContainsFunc(s.events, func(event fields) bool {
			reasons := event.Child("item")["type"] == reasoningItem
			if event["type"] == itemAdded {
				overtaken = !reasons
			}
			return event["type"] == itemDone && reasons && overtaken
		})
	},
}, {
	Name: "message-phases", Slot: "phase", Plan: func(d *draft) { d.phases = true },
	Shows: anyFinal(func(it fields) bool { return it.Text("phase") != "" }),
}, {
	Name: "commentary-before-answer", Slot: "phase",
	Plan: func(d *draft) { d.phases, d.commentary = true, "I will put the answer together now." },
	Shows: func(s *seen) bool {
		return s.Finished(wire.FinishStop) && anyFinal(func(it fields) bool { return it["phase"] == "commentary" })(s)
	},
}, {
	Name: "text-in-two-parts", Slot: "content", Plan: func(d *draft) { d.twoParts = true },
	Shows: anyFinal(func(it fields) bool { return it["type"] == messageItem && len(it.List("content")) > 1 }),
}, {
	Name: "refusal-part", Slot: "content", Plan: func(d *draft) { d.refuses = true },
	Shows: func(s *seen) bool { return s.Finished(wire.FinishRefusal) },
}, {
	Name: "server-tool-items", Slot: "server tool", Plan: func(d *draft) { d.served = webSearch },
	Shows: anyFinal(func(it fields) bool { return isServed(it) && !it.Has("name") }),
}, {
	Name: "server-tool-named", Slot: "server tool", Plan: func(d *draft) { d.served = namedCodeRun },
	Shows: anyFinal(func(it fields) bool { return isServed(it) && it.Has("name") }),
}, {
	Name: "usage-shares",
	Edit: func(d *draft) { d.last.Set("usage", d.usage(d.Said.Usage.Input/2, d.Said.Usage.Output/2)) },
	Shows: func(s *seen) bool {
		cached, _ := s.last.Child("usage").Child("input_tokens_details")["cached_tokens"].(float64)
		reasoned, _ := s.last.Child("usage").Child("output_tokens_details")["reasoning_tokens"].(float64)
		return cached+reasoned > 0
	},
}}

func reasonBy(add func(*draft)) func(*draft) { return func(d *draft) { d.reasoning = add } }

func encryptedReasoning(d *draft) {
	d.close(d.open(reasoningItem, "rs", object{{"summary", list{}}, {"encrypted_content", sealed}}), nil)
}

func rawReasoning(d *draft) {
	o := d.open(reasoningItem, "rs", object{{"status", "in_progress"}, {"summary", list{}}, {"content", list{}}})
	d.close(o, object{{"status", "completed"}, {"content", list{d.addPart(o, reasoningPart, 0, thought)}}})
	d.Said.Reasoning = thought
}

func webSearch(d *draft) {
	o := d.open("web_search_call", "ws", object{
		{"status", "in_progress"}, {"action", &object{{"type", "search"}, {"query", "what is being asked"}}},
	})
	for _, stage := range []string{"in_progress", "searching", "completed"} {
		d.inner(o, "response.web_search_call."+stage)
	}
	d.close(o, object{{"status", "completed"}})
}

// namedCodeRun follows xAI, whose own tools have all the fields of a function call.
func namedCodeRun(d *draft) {
	o := d.open("code_interpreter_call", "fc", object{
		{"status", "in_progress"}, {"call_id", ""}, {"name", "code_execution"}, {"arguments", `{"code":"print(1)"}`},
	})
	d.close(o, object{{"status", "completed"}})
}

func isServed(it fields) bool {
	kind := it.Text("type")
	return strings.HasSuffix(kind, "_call") && kind != callItem && !slices.Contains(clientItems, kind)
}
