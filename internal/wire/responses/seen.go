package responses

import (
	"bytes"
	"slices"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
)

// A seen is a reply taken apart, with every field as it was spelled, for each quirk to look for itself in.
type seen struct {
	wire.Exchange
	earlier []wire.Exchange
	// stream is true for an event stream, unnamed if an event of it has no name, and closed if it has a [DONE].
	stream, unnamed, closed bool
	events                  []fields
	// last is the response as it ended, if it did.
	last fields
	// outputs holds the items, as the reader puts them together.
	outputs []*partial
}

// Shows implements [wire.API].
func (API) Shows(reply wire.Exchange, earlier []wire.Exchange) []string {
	s, body := &seen{Exchange: reply, earlier: earlier, stream: reply.IsStream()}, []byte(reply.Reply)
	if reply.Status/100 != 2 {
		return table.Shows(s)
	}
	var r reader
	r.read(body)
	if s.outputs = r.outputs; !s.stream {
		s.last = rawjson.FieldsOf(body)
		return table.Shows(s)
	}
	for framed := range wire.Events(body) {
		if string(bytes.TrimSpace(framed.Data)) == wire.Done {
			s.closed = true
			continue
		}
		event := rawjson.FieldsOf(framed.Data)
		if s.events, s.unnamed = append(s.events, event), s.unnamed ||
			framed.Name == ""; slices.Contains(lastEvents, event.Text("type")) {
			s.last = event.Child("response")
		}
	}
	return table.Shows(s)
}

// whole reports whether the reply is no failure. Only then does what it lacks say anything.
func (s *seen) whole() bool { return s.Said.Failure == nil }

func (s *seen) has(kind string) bool {
	return slices.ContainsFunc(s.events, func(event fields) bool { return event["type"] == kind })
}

func anyEvent(matches func(fields) bool) func(*seen) bool {
	return func(s *seen) bool { return slices.ContainsFunc(s.events, matches) }
}

// anyFinal looks at each item of the response as it ended.
func anyFinal(matches func(fields) bool) func(*seen) bool {
	return func(s *seen) bool { return slices.ContainsFunc(s.last.List("output"), matches) }
}

// anyStreamed looks at each item of a kind that a whole stream has said is done.
func anyStreamed(kind string, matches func(*partial) bool) func(*seen) bool {
	return func(s *seen) bool {
		return s.whole() && slices.ContainsFunc(s.outputs, func(o *partial) bool {
			return o.kind == kind && o.done != nil && matches(o)
		})
	}
}
