package chat

import (
	"slices"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

var documentedFinishes = []string{
	"", wire.FinishStop, wire.FinishLength, wire.FinishCalls, wire.FinishFiltered, wire.FinishRefusal, "function_call",
}

var finishDialects = []quirk{{
	Name: "finish-stop-with-calls", Slot: "finish", Plan: renameFinish(wire.FinishCalls, wire.FinishStop),
	Shows: func(s *seen) bool { return s.Finished(wire.FinishStop) && len(s.Said.Calls) > 0 },
}, {
	Name: "finish-unknown-value", Slot: "finish", Plan: renameFinish(wire.FinishStop, "eos"),
	Shows: func(s *seen) bool { return s.whole() && !slices.Contains(documentedFinishes, s.Said.Finish) },
}, {
	Name: "finish-empty-string", Only: wire.Streamed, Slot: "finish",
	Edit: func(d *draft) {
		for _, event := range d.Events {
			if first := choice(event); first != nil && first.Get("finish_reason") == nil {
				first.Set("finish_reason", "")
			}
		}
	},
	Shows: inStream(anyChoice(func(choice fields) bool { return choice["finish_reason"] == "" })),
}, {
	Name: "finish-repeated", Only: wire.Streamed, Slot: "finish",
	Edit: func(d *draft) {
		again := d.chunk(&object{{"role", "assistant"}, {"content", ""}})
		choice(again).Set("finish_reason", d.Said.Finish)
		if d.usage != nil && d.usage != d.Finish {
			d.usage.Set("choices", again.Get("choices"))
		} else {
			d.Events = append(d.Events, again)
		}
	},
	Shows: func(s *seen) bool { return s.stream && s.whole() && count(s.events, hasFinish) > 1 },
}, {
	// With no [DONE] either, a whole reply looks like a cut one.
	Name: "finish-missing", Only: wire.Streamed, Slot: "finish", Conflicts: []string{"sse-no-done"},
	Edit: func(d *draft) {
		choice(d.Finish).Set("finish_reason", nil)
		if d.Said.Finish != wire.FinishRefusal { // a field of its own says that
			d.Said.Finish = ""
		}
	},
	Shows: func(s *seen) bool { return s.stream && s.whole() && count(s.events, hasFinish) == 0 },
}, {
	Name: "sse-no-done", Only: wire.Streamed,
	Edit:  func(d *draft) { d.Closing = "" },
	Shows: func(s *seen) bool { return s.stream && s.whole() && !s.closed },
}, {
	Name: "usage-with-finish", Only: wire.Streamed, Slot: "usage",
	Edit:  moveUsage(func(finish, usage *object) { finish.Set("usage", usage) }),
	Shows: inStream(anyEvent(func(event fields) bool { return hasUsage(event) && hasFinish(event) })),
}, {
	Name: "usage-in-x-groq", Only: wire.Streamed, Slot: "usage",
	Edit: moveUsage(func(finish, usage *object) {
		finish.Set("x_groq", &object{{"id", "req_relay"}, {"usage", usage}})
	}),
	Shows: anyEvent(func(event fields) bool { return hasUsage(event.Child("x_groq")) }),
}, {
	Name: "usage-in-choice", Only: wire.Streamed, Slot: "usage",
	Edit:  moveUsage(func(finish, usage *object) { choice(finish).Set("usage", usage) }),
	Shows: anyChoice(hasUsage),
}, {
	Name: "usage-every-chunk", Only: wire.Streamed, Slot: "usage",
	Edit: func(d *draft) {
		for i, event := range d.Events {
			if d.usage != nil {
				soFar := d.Said.Usage.Output * (i + 1) / len(d.Events)
				event.Set("usage", usageObject(spec.Usage{Input: d.Said.Usage.Input, Output: soFar}))
			}
		}
	},
	Shows: func(s *seen) bool { return s.whole() && count(s.events, hasUsage) > 2 },
}, {
	Name: "usage-without-choices", Only: wire.Streamed, Slot: "usage",
	Edit: func(d *draft) {
		if d.usage != nil && choice(d.usage) == nil {
			d.usage.Remove("choices")
		}
	},
	Shows: inStream(anyEvent(func(event fields) bool { return hasUsage(event) && !event.Has("choices") })),
}, {
	Name: "usage-missing", Slot: "usage",
	Edit: func(d *draft) {
		if d.usage != nil && choice(d.usage) == nil {
			d.drop(d.usage)
		} else if d.usage != nil {
			d.usage.Remove("usage")
		}
		d.usage = nil
	},
	// A stream owes usage only to a request that asked for it.
	Shows: func(s *seen) bool { return s.whole() && s.Said.Usage == nil && (s.Asked.WantsUsage || !s.Streamed()) },
}}

func hasFinish(event fields) bool { return finished(event.First("choices")) }

func hasUsage(holder fields) bool { return holder.Child("usage") != nil }

func renameFinish(from, to string) func(*draft) {
	return func(d *draft) {
		if d.Said.Finish == from {
			d.Said.Finish = to
		}
	}
}

// moveUsage takes the usage out of its own event, for put to place in the one with the finish reason.
func moveUsage(put func(finish, usage *object)) func(*draft) {
	return func(d *draft) {
		if d.usage != nil && d.usage != d.Finish {
			d.drop(d.usage)
			put(d.Finish, d.usage.Child("usage"))
			d.usage = d.Finish
		}
	}
}
