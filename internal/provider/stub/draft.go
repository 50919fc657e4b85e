package stub

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/chat"
	"github.com/relay/relay/spec"
)

// A draft is a reply being made. It starts as OpenAI would send it; dialects
// and faults then edit it.
type draft struct {
	Delivery
	request *chat.Request
	said    record.Said
	marker  string
	// id differs from reply to reply, as a real one does: some frameworks merge messages that share it.
	id string
	// head holds the fields that open every event.
	head object
	// wholeCalls sends each call in one chunk.
	wholeCalls bool

	// events holds the chunks of a stream, or the one object of a JSON reply.
	events    []*object
	fragments []fragment
	// finish is the event with the finish reason; usage the one with the usage, if any.
	finish, usage *object

	status      int
	header      map[string]string
	contentType string
	// raw, if set, is sent instead of the events.
	raw                        *string
	lead, prefix, eol, between string
	trailer                    string
	done, multiline            bool
	// splitAt says whether the body is cut before its byte i.
	splitAt func(body []byte, i int) bool
	ending  ending
}

// A fragment is one entry of a tool_calls array. Part 0 opens its call.
type fragment struct {
	call, part      int
	event           *object
	entry, function *object
}

type ending int

const (
	endCleanly ending = iota
	endByReset
	endNever
	startNever
)

func (d *draft) streamed() bool { return d.request.Stream }

func (d *draft) spell() {
	d.status, d.prefix, d.eol, d.done = http.StatusOK, "data: ", "\n", true
	if d.streamed() {
		d.contentType = "text/event-stream"
		d.spellStream()
	} else {
		d.contentType = "application/json"
		d.spellWhole()
	}
}

func (d *draft) envelope(choices list) *object {
	return new(d.appendEnvelope(make(object, 0, 6), choices))
}

func (d *draft) appendEnvelope(fields object, choices list) object {
	if d.head == nil {
		kind := "chat.completion"
		if d.streamed() {
			kind = "chat.completion.chunk"
		}
		d.head = object{{"id", d.id}, {"object", kind}, {"created", 1767225600}, {"model", cmp.Or(d.request.Model, Model)}}
	}
	return append(append(fields, d.head...), field{"choices", choices})
}

// chunk takes one allocation for all its parts, since a long stream has very many.
func (d *draft) chunk(delta *object) *object {
	parts := &struct {
		event, choice object
		eventFields   [5]field
		choiceFields  [3]field
		choices       [1]*object
	}{choiceFields: [3]field{{"index", 0}, {"delta", delta}, {"finish_reason", nil}}}
	parts.choice, parts.choices[0] = parts.choiceFields[:], &parts.choice
	parts.event = d.appendEnvelope(parts.eventFields[:0], parts.choices[:])
	return &parts.event
}

func (d *draft) addChunk(delta *object) *object {
	d.events = append(d.events, d.chunk(delta))
	return d.events[len(d.events)-1]
}

func (d *draft) spellWhole() {
	message := &object{{"role", "assistant"}, {"content", d.said.Text}}
	event := d.envelope(list{{{"index", 0}, {"message", message}, {"finish_reason", d.said.Finish}}})
	var entries list
	for i, call := range d.said.Calls {
		function := &object{{"name", call.Name}, {"arguments", call.Arguments}}
		entries = append(entries, &object{{"id", call.ID}, {"type", "function"}, {"function", function}})
		d.fragments = append(d.fragments, fragment{call: i, event: event, entry: entries[i], function: function})
	}
	if entries != nil {
		message.set("tool_calls", entries)
		if d.said.Text == "" {
			message.set("content", nil)
		}
	}
	event.set("usage", usageObject(*d.said.Usage))
	d.events, d.finish, d.usage = []*object{event}, event, event
}

func (d *draft) spellStream() {
	opening := &object{{"role", "assistant"}, {"content", ""}}
	if d.said.Text == "" && len(d.said.Calls) > 0 {
		opening.set("content", nil)
	}
	text := d.pieces(d.said.Text)
	d.events = make([]*object, 0, len(text)+16)
	d.addChunk(opening)
	for _, piece := range text {
		d.addChunk(&object{{"content", piece}})
	}
	for i, call := range d.said.Calls {
		pieces := []string{call.Arguments}
		if !d.wholeCalls {
			pieces = append([]string{""}, d.pieces(call.Arguments)...)
		}
		for part, piece := range pieces {
			function := &object{{"arguments", piece}}
			entry := &object{{"index", i}, {"function", function}}
			if part == 0 {
				function = &object{{"name", call.Name}, {"arguments", piece}}
				entry = &object{{"index", i}, {"id", call.ID}, {"type", "function"}, {"function", function}}
			}
			event := d.addChunk(&object{{"tool_calls", list{entry}}})
			d.fragments = append(d.fragments, fragment{i, part, event, entry, function})
		}
	}
	d.finish = d.addChunk(&object{})
	choice(d.finish).set("finish_reason", d.said.Finish)
	if !d.request.StreamOptions.IncludeUsage {
		return
	}
	d.usage = d.envelope(list{})
	d.usage.set("usage", usageObject(*d.said.Usage))
	d.events = append(d.events, d.usage)
}

func (d *draft) pieces(text string) []string {
	size := cmp.Or(d.Piece, 8)
	pieces := make([]string, 0, len(text)/max(size, 1)+1)
	start, count := 0, 0
	for i := range text {
		if count == size {
			pieces, start, count = append(pieces, text[start:i]), i, 0
		}
		count++
	}
	if start < len(text) {
		pieces = append(pieces, text[start:])
	}
	return pieces
}

func usageObject(usage spec.Usage) *object {
	return &object{
		{"prompt_tokens", usage.Input}, {"completion_tokens", usage.Output}, {"total_tokens", usage.Input + usage.Output},
	}
}

// choice returns an event's first choice, or nil.
func choice(event *object) *object {
	if choices, _ := event.get("choices").(list); len(choices) > 0 {
		return choices[0]
	}
	return nil
}

// content returns an event's delta or message, or nil.
func content(event *object) *object {
	if first := choice(event); first != nil {
		return cmp.Or(first.child("delta"), first.child("message"))
	}
	return nil
}

func (d *draft) drop(event *object) {
	d.events = slices.DeleteFunc(d.events, func(other *object) bool { return other == event })
}

func (d *draft) insertBefore(event *object, added ...*object) {
	d.events = slices.Insert(d.events, max(0, slices.Index(d.events, event)), added...)
}

// addUpFront puts a field before the reply's text and calls: in a chunk of its
// own, or in the message.
func (d *draft) addUpFront(key string, value any) {
	if !d.streamed() {
		content(d.events[0]).set(key, value)
		return
	}
	opening := slices.IndexFunc(d.events, func(event *object) bool { return content(event) != nil })
	d.events = slices.Insert(d.events, opening+1, d.chunk(&object{{key, value}}))
}

// truth is what the reply, as sent, means.
func (d *draft) truth() record.Said {
	said := d.said
	if d.usage == nil || said.Failure != nil {
		said.Usage = nil
	}
	return said
}
