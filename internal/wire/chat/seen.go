package chat

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
)

// A seen is a reply taken apart, with every field as it was spelled, for each quirk to look for itself in.
type seen struct {
	wire.Exchange
	earlier []wire.Exchange
	// stream is true for an event stream, and closed if that has its [DONE].
	stream, closed bool
	// events holds a stream's events, or the one object of a JSON reply.
	// Choices, deltas and entries hold what stands in them, in order; a message counts as a delta.
	events, choices, deltas, entries []fields
	// calls holds the entries of each call.
	calls [][]fields
	// interleaved is true if a call went on after another had begun.
	interleaved bool
}

// Shows implements [wire.API].
func (API) Shows(reply wire.Exchange, earlier []wire.Exchange) []string {
	return table.Shows(see(reply, earlier))
}

func see(reply wire.Exchange, earlier []wire.Exchange) *seen {
	s := &seen{Exchange: reply, earlier: earlier, stream: reply.IsStream()}
	if s.stream {
		for event := range wire.Events([]byte(reply.Reply)) {
			if string(bytes.TrimSpace(event.Data)) == wire.Done {
				s.closed = true
				break
			}
			s.add(rawjson.FieldsOf(event.Data))
		}
	} else if reply.Status/100 == 2 {
		s.add(rawjson.FieldsOf([]byte(reply.Reply)))
	}
	s.groupEntries()
	return s
}

func (s *seen) add(event fields) {
	s.events = append(s.events, event)
	for _, choice := range event.List("choices") {
		delta := choice.Child("message")
		if s.stream {
			delta = choice.Child("delta")
		}
		s.choices = append(s.choices, choice)
		s.deltas = append(s.deltas, delta)
		s.entries = append(s.entries, delta.List("tool_calls")...)
	}
}

// groupEntries asks the reader's own assembly which call each entry belongs to.
func (s *seen) groupEntries() {
	var calls assembly
	number, latest := map[*partialCall]int{}, 0
	for _, entry := range s.entries {
		var piece fragment
		text, _ := json.Marshal(entry) // it came from JSON
		_ = json.Unmarshal(text, &piece)
		call := calls.add(piece, s.stream)
		at, known := number[call]
		if !known {
			at, number[call] = len(s.calls), len(s.calls)
			s.calls = append(s.calls, nil)
		}
		s.interleaved = s.interleaved || known && at != latest
		s.calls[at], latest = append(s.calls[at], entry), at
	}
}

// whole reports whether the reply is no failure. Only then does what it lacks say anything.
func (s *seen) whole() bool { return s.Said.Failure == nil }

func count(all []fields, matches func(fields) bool) (n int) {
	for _, item := range all {
		if matches(item) {
			n++
		}
	}
	return n
}

func anyEvent(matches func(fields) bool) func(*seen) bool {
	return func(s *seen) bool { return slices.ContainsFunc(s.events, matches) }
}

func anyChoice(matches func(fields) bool) func(*seen) bool {
	return func(s *seen) bool { return slices.ContainsFunc(s.choices, matches) }
}

func anyDelta(matches func(fields) bool) func(*seen) bool {
	return func(s *seen) bool { return slices.ContainsFunc(s.deltas, matches) }
}

func anyCall(matches func(entries []fields) bool) func(*seen) bool {
	return func(s *seen) bool { return slices.ContainsFunc(s.calls, matches) }
}

// anyOpening looks at the first entry of each call.
func anyOpening(matches func(fields) bool) func(*seen) bool {
	return anyCall(func(entries []fields) bool { return matches(entries[0]) })
}

// anyContinuation looks at each further entry of a call, beside the first.
func anyContinuation(matches func(first, next fields) bool) func(*seen) bool {
	return anyCall(func(entries []fields) bool {
		return slices.ContainsFunc(entries[1:], func(next fields) bool { return matches(entries[0], next) })
	})
}

// inStream narrows a test to streams.
func inStream(shows func(*seen) bool) func(*seen) bool {
	return func(s *seen) bool { return s.stream && shows(s) }
}

func nameOf(entry fields) string { return entry.Child("function").Text("name") }

func finished(choice fields) bool { return choice.Text("finish_reason") != "" }
