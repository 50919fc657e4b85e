package responses

import (
	"fmt"
	"slices"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

var callDialects = []quirk{{
	Name: "arguments-only-in-done", Only: wire.Streamed, Slot: "arguments",
	Edit:  func(d *draft) { d.drop(ofType(argumentsDelta)) },
	Shows: anyStreamed(callItem, func(o *partial) bool { return o.deltas.Len() == 0 && o.done.Arguments != "" }),
}, {
	Name: "only-in-completed", Only: wire.Streamed, Slot: "arguments", Conflicts: []string{"final-output-empty"},
	Edit: func(d *draft) {
		d.drop(ofType(argumentsDelta, argumentsDone))
		each(callItem, func(_ *draft, o *output) { o.done.Set("arguments", "") })(d)
	},
	Shows: anyStreamed(callItem, func(o *partial) bool {
		return o.done.Arguments == "" && o.final != nil && o.final.Arguments != ""
	}),
}, {
	// With no id left that holds, the calls of the last event could be further ones.
	Name: "call-id-changes", Only: wire.Streamed, Slot: "call id", Conflicts: []string{"ids-rotate", "item-id-missing"},
	Edit: each(callItem, func(d *draft, o *output) {
		o.final.Set("call_id", fmt.Sprintf("call_final%dn%d", d.Number, o.index))
	}),
	Shows: anyStreamed(callItem, func(o *partial) bool { return o.final != nil && o.final.CallID != o.done.CallID }),
}, {
	Name: "call-id-per-reply", Slot: "call id",
	Plan: func(d *draft) {
		for i := range d.Said.Calls {
			d.Said.Calls[i].ID = fmt.Sprint("call_", i)
		}
	},
	Shows: func(s *seen) bool {
		return s.whole() && len(s.Said.Calls) > 0 && slices.ContainsFunc(s.earlier, func(e wire.Exchange) bool {
			return slices.ContainsFunc(e.Said.Calls, func(call spec.Call) bool {
				return call.ID != "" && call.ID == s.Said.Calls[0].ID
			})
		})
	},
}, {
	Name: "item-id-missing", Slot: "item id",
	Edit: each(callItem, func(_ *draft, o *output) {
		for _, stated := range (list{o.added, o.done, o.final}) {
			stated.Remove("id")
		}
		for _, event := range o.events {
			if event.Get("item_id") != nil {
				event.Set("item_id", o.added.Get("call_id"))
			}
		}
	}),
	Shows: func(s *seen) bool {
		return slices.ContainsFunc(s.outputs, func(o *partial) bool {
			return o.kind == callItem && o.name != "" && o.ids == nil
		})
	},
}, {
	// Without an index, only the ids say which call an event is about.
	Name: "calls-overlap", Only: wire.Streamed, Slot: "order", Conflicts: []string{"ids-rotate"}, Edit: overlapCalls,
	Shows: func(s *seen) bool {
		open := 0
		return slices.ContainsFunc(s.events, func(event fields) bool {
			if event.Child("item")["type"] == callItem {
				open += map[string]int{itemAdded: 1, itemDone: -1}[event.Text("type")]
			}
			return open > 1
		})
	},
}, {
	Name: "index-reused", Only: wire.Streamed, Slot: "order", Edit: reuseIndex,
	Shows: func(s *seen) bool {
		used := map[float64]bool{}
		return slices.ContainsFunc(s.events, func(event fields) bool {
			index, ok := event["output_index"].(float64)
			if !ok || event["type"] != itemAdded {
				return false
			}
			defer func() { used[index] = true }()
			return used[index]
		})
	},
}}

// overlapCalls follows llama.cpp: no event has an index, and the calls are done only at the end.
func overlapCalls(d *draft) {
	var held list
	each(callItem, func(_ *draft, o *output) { held = append(held, o.events[len(o.events)-1]) })(d)
	d.holdBack(held)
	d.drop(ofType(argumentsDone))
	for _, event := range d.Events {
		event.Remove("output_index")
	}
}

// holdBack moves events to just before the last.
func (d *draft) holdBack(events list) {
	held := map[*object]bool{}
	for _, event := range events {
		held[event] = true
	}
	finishHeld := held[d.Finish]
	d.drop(func(event *object) bool { return held[event] })
	if last := d.Events[len(d.Events)-1]; d.Finish == last && finishHeld {
		d.Finish = events[0]
	}
	d.Events = slices.Insert(d.Events, len(d.Events)-1, events...)
}

// reuseIndex follows Ollama: a message before calls never closes, gives its index up, and is not in the last event.
func reuseIndex(d *draft) {
	at := slices.IndexFunc(d.outputs, func(o *output) bool { return o.kind == messageItem })
	if at < 0 || len(d.Said.Calls) == 0 {
		return
	}
	message, closes := d.outputs[at], ofType(textPart.textEvent+".done", textPart.partEvent+".done", itemDone)
	d.drop(func(event *object) bool { return closes(event) && slices.Contains(message.events, event) })
	each(callItem, func(_ *draft, o *output) {
		for _, event := range o.events {
			event.Set("output_index", o.index-1)
		}
	})(d)
	output, _ := d.last.Get("output").(list)
	d.last.Set("output", slices.DeleteFunc(output, func(final *object) bool { return final == message.final }))
}
