package responses

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/relay/relay/internal/wire"
)

var (
	nameThenData = regexp.MustCompile(`(event: ?[a-z_.]+(?:\r\n|\r|\n))((?:data:[^\r\n]*(?:\r\n|\r|\n))+)`)
	dataThenName = regexp.MustCompile(`\}(\r\n|\r|\n)event:`)
)

var streamDialects = []quirk{{
	Name: "keepalive-event", Only: wire.Streamed,
	Edit: func(d *draft) {
		for _, at := range []int{slices.Index(d.Events, d.Finish), 2} {
			d.Events = slices.Insert(d.Events, at, &object{{"type", "keepalive"}})
		}
	},
	Shows: func(s *seen) bool { return s.has("keepalive") },
}, {
	Name: "final-output-empty", Only: wire.Streamed,
	Edit:  func(d *draft) { d.last.Set("output", list{}) },
	Shows: func(s *seen) bool { return s.whole() && len(s.outputs) > 0 && s.last.First("output") == nil },
}, {
	Name: "ids-rotate", Only: wire.Streamed, Slot: "item id", Edit: rotateIDs,
	Shows: func(s *seen) bool {
		return slices.ContainsFunc(s.outputs, func(o *partial) bool {
			return o.added != nil && o.done != nil && o.added.ID != o.done.ID
		})
	},
}, {
	Name: "part-never-opened", Only: wire.Streamed,
	Edit: func(d *draft) {
		d.drop(func(event *object) bool {
			return event.Get("type") == textPart.partEvent+".added" && event.Child("part").Get("type") == textPart.name
		})
	},
	Shows: func(s *seen) bool { return s.has(textPart.textEvent+".delta") && !s.has(textPart.partEvent+".added") },
}, {
	Name: "data-only-frames", Only: wire.Streamed, Slot: "frames",
	Edit:  func(d *draft) { d.Named, d.Closing = false, wire.Done },
	Shows: func(s *seen) bool { return s.unnamed },
}, {
	Name: "name-after-data", Only: wire.Streamed, Slot: "frames", Plan: func(d *draft) { d.nameLast = true },
	Shows: func(s *seen) bool { return s.stream && dataThenName.MatchString(s.Reply) },
}}

// rotateIDs follows Copilot, which gives the response and its items a new id in every event.
func rotateIDs(d *draft) {
	rotate := func(holder *object, key string, turn int) {
		if holder != nil && holder.Get(key) != nil {
			holder.Set(key, fmt.Sprint(holder.Get(key), "_", turn))
		}
	}
	for i, event := range d.Events {
		rotate(event, "item_id", i)
		rotate(event.Child("item"), "id", i)
		rotate(event.Child("response"), "id", i)
	}
	for _, o := range d.outputs {
		rotate(o.final, "id", len(d.Events))
	}
}
