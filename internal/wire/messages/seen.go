package messages

import (
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/wire"
)

// A seen is a reply taken apart, with every field as it was spelled, for each quirk to look for itself in.
type seen struct {
	wire.Exchange
	earlier []wire.Exchange
	// stream is true for an event stream, and closed if that has its message_stop.
	stream, closed bool
	events         []fields
	// messages holds the JSON reply, or the message of each message_start. Closing is the last message_delta.
	messages []fields
	closing  fields
	blocks   []*seenBlock
	// overlapped is true if a call started while another was open, and reused if a block took an open one's index.
	overlapped, reused bool
}

// A seenBlock is a block as it started, and its deltas.
type seenBlock struct {
	fields
	deltas []fields
}

// Shows implements [wire.API].
func (API) Shows(reply wire.Exchange, earlier []wire.Exchange) []string {
	s := &seen{Exchange: reply, earlier: earlier, stream: reply.IsStream()}
	if s.stream {
		s.addEvents()
	} else if reply.Status/100 == 2 {
		s.addMessage(rawjson.FieldsOf([]byte(reply.Reply)))
	}
	return table.Shows(s)
}

func (s *seen) addMessage(message fields) {
	s.messages = append(s.messages, message)
	for _, b := range message.List("content") {
		s.blocks = append(s.blocks, &seenBlock{fields: b})
	}
}

func (s *seen) addEvents() {
	open, openCalls := map[float64]*seenBlock{}, map[float64]bool{}
	for raw := range wire.Events([]byte(s.Reply)) {
		event := rawjson.FieldsOf(raw.Data)
		index, _ := event["index"].(float64)
		s.events = append(s.events, event)
		switch event.Text("type") {
		case "message_start":
			clear(open)
			clear(openCalls)
			s.addMessage(event.Child("message"))
		case "content_block_start":
			b := &seenBlock{fields: event.Child("content_block")}
			s.reused = s.reused || open[index] != nil
			if b.is("tool_use") {
				s.overlapped, openCalls[index] = s.overlapped || len(openCalls) > 0, true
			}
			s.blocks, open[index] = append(s.blocks, b), b
		case "content_block_delta":
			if b := open[index]; b != nil {
				b.deltas = append(b.deltas, event.Child("delta"))
			}
		case "content_block_stop":
			delete(open, index)
			delete(openCalls, index)
		case "message_delta":
			s.closing = event
		case "message_stop":
			s.closed = true
		}
	}
}

// whole reports whether the reply is no failure. Only then does what it lacks say anything.
func (s *seen) whole() bool { return s.Said.Failure == nil }

// message returns the first message, or nil.
func (s *seen) message() fields { return slice.First(s.messages) }

func (s *seen) stopReason() string {
	return s.message().Text("stop_reason") + s.closing.Child("delta").Text("stop_reason")
}

func (b *seenBlock) is(kind string) bool { return b.Text("type") == kind }

// joined returns a field of the block with all that its deltas add to it.
func (b *seenBlock) joined(key string) string {
	var text strings.Builder
	text.WriteString(b.Text(key))
	for _, delta := range b.deltas {
		text.WriteString(delta.Text(key))
	}
	return text.String()
}

func anyBlock(kind string, matches func(*seenBlock) bool) func(*seen) bool {
	return func(s *seen) bool {
		return slices.ContainsFunc(s.blocks, func(b *seenBlock) bool { return b.is(kind) && matches(b) })
	}
}

func hasBlock(kind string) func(*seen) bool {
	return anyBlock(kind, func(*seenBlock) bool { return true })
}

// ifWhole narrows a test to replies that are no failure.
func ifWhole(shows func(*seen) bool) func(*seen) bool {
	return func(s *seen) bool { return s.whole() && shows(s) }
}
