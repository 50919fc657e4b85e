package wire

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/relay/relay/spec"
)

// A backing holds the arrays behind a request's history, with the room at their ends in which the next can go on.
// Each request repeats all before it, so copies of their own would grow with the square of the turns.
type backing struct {
	items   []Item
	history []json.RawMessage
}

// backingOf returns that of a request's own arrays, without any room.
func backingOf(r *Request) backing { return backing{slices.Clip(r.Items), slices.Clip(r.History)} }

// share has a request use its parent's memory for all that the two have in common. It changes no value.
func (n *node) share(parent *node) {
	was, r := parent.backing, n.request
	parent.backing = backingOf(parent.request) // only one request can have the room
	n.backing = backing{
		ShareItems(was.items, r.Items),
		shared(was.history, r.History, sameJSON, func(entry json.RawMessage) string { return string(entry) }),
	}
	r.Items, r.History = slices.Clip(n.backing.items), slices.Clip(n.backing.history)
	if slices.EqualFunc(parent.request.Tools, r.Tools, func(a, b spec.Tool) bool {
		return a.Name == b.Name && a.Description == b.Description && sameJSON(a.Parameters, b.Parameters)
	}) {
		r.Tools = slices.Clip(parent.request.Tools)
	}
}

// ShareItems returns a history equal to later, in the memory of earlier as far as it can. It may use the room at
// the end of earlier.
func ShareItems(earlier, later []Item) []Item {
	return shared(earlier, later, func(a, b Item) bool { return a == b }, func(item Item) Item { return item })
}

func sameJSON(a, b json.RawMessage) bool { return bytes.Equal(a, b) }

// shared returns a list equal to later. That is earlier with more at its end or,
// where the history was trimmed or changed, a list with earlier's copy of each entry that both hold.
func shared[T any, K comparable](earlier, later []T, equal func(a, b T) bool, keyOf func(T) K) []T {
	if len(earlier) == 0 {
		return slices.Clip(later)
	} else if len(later) >= len(earlier) && slices.EqualFunc(earlier, later[:len(earlier)], equal) {
		return append(earlier, later[len(earlier):]...)
	}
	known := make(map[K]T, len(earlier))
	for _, entry := range earlier {
		known[keyOf(entry)] = entry
	}
	later = slices.Clone(later)
	for i, entry := range later {
		if twin, ok := known[keyOf(entry)]; ok {
			later[i] = twin
		}
	}
	return later
}
