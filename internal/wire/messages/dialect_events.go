package messages

import (
	"slices"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

var eventDialects = []quirk{{
	Name: "input-in-start", Only: wire.Streamed, Slot: "calls", Plan: func(d *draft) { d.inputInStart = true },
	Shows: func(s *seen) bool {
		return s.stream && s.message().First("content") == nil &&
			anyBlock("tool_use", func(b *seenBlock) bool { return len(b.Child("input")) > 0 })(s)
	},
}, {
	Name: "reply-in-start", Only: wire.Streamed, Slot: "calls", Edit: replyInStart,
	Shows: func(s *seen) bool { return s.stream && s.message().First("content") != nil },
}, {
	Name: "blocks-overlap", Only: wire.Streamed, Slot: "calls", Edit: overlapCalls,
	Shows: func(s *seen) bool { return s.overlapped },
}, {
	Name: "start-lacks-fields", Only: wire.Streamed,
	Edit:  func(d *draft) { d.message.Remove("type"); d.message.Remove("role") },
	Shows: func(s *seen) bool { return s.stream && s.message() != nil && !s.message().Has("role") },
}, {
	Name: "start-repeated", Only: wire.Streamed,
	Edit:  func(d *draft) { d.insertAfter(d.Events[0], d.Events[0]) },
	Shows: func(s *seen) bool { return len(s.messages) > 1 && s.messages[0].Text("id") == s.messages[1].Text("id") },
}, {
	Name: "no-event-lines", Only: wire.Streamed, Edit: func(d *draft) { d.Named = false },
	Shows: func(s *seen) bool { return s.stream && s.message() != nil && !s.HasLine("event:") },
}, {
	Name: "unknown-event", Only: wire.Streamed,
	Edit: func(d *draft) { d.insertAfter(d.Events[0], &object{{"type", "relay_notice"}}) },
	Shows: func(s *seen) bool {
		return s.whole() && slices.ContainsFunc(s.events, func(e fields) bool {
			return e.Has("type") && !slices.Contains(eventTypes, e.Text("type"))
		})
	},
}}

// replyInStart sends a reply that is just calls whole in message_start, as Anthropic does with calls from code.
func replyInStart(d *draft) {
	malformed := slices.ContainsFunc(d.Said.Calls, func(call spec.Call) bool {
		return !rawjson.IsObject(call.Arguments)
	})
	if d.Said.Text == "" && len(d.Said.Calls) > 0 && !malformed && len(d.Faults) == 0 && !wire.CutShort(d.Said) {
		d.fillMessage()
		d.Events = list{d.Events[0], d.Events[len(d.Events)-1]}
	}
}

// overlapCalls holds back the stop of each call until the last has had its deltas.
func overlapCalls(d *draft) {
	var stops list
	for i, s := range d.spans {
		if typeOf(d.blocks[i]) == "tool_use" && s.stop != d.Finish {
			d.drop(s.stop)
			stops = append(stops, s.stop)
		}
	}
	if last := slices.Index(d.Events, d.Finish); stops != nil && last >= 0 {
		d.Events, d.Finish = slices.Insert(d.Events, last, stops...), stops[0]
	}
}
