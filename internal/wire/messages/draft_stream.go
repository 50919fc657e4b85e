package messages

import (
	"encoding/json"
	"slices"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
)

func (d *draft) spellStream() {
	d.openingUsage, d.closingUsage = d.messageUsage(min(1, d.Said.Usage.Output)), d.counts(d.Said.Usage.Output)
	d.message.Set("usage", d.openingUsage)
	d.Events = list{{{"type", "message_start"}, {"message", d.message}}}
	for index, b := range d.blocks {
		s := d.spanOf(index, b)
		d.spans, d.Events = append(d.spans, s), append(d.Events, s.start)
		if index == 0 {
			d.Events = append(d.Events, &object{{"type", "ping"}})
		}
		d.Events = append(append(d.Events, s.deltas...), s.stop)
	}
	stop := &object{
		{"stop_reason", d.stopReason}, {"stop_sequence", nil}, {"stop_details", d.stopDetails()}, {"container", nil},
	}
	d.Finish = &object{{"type", "message_delta"}, {"delta", stop}, {"usage", d.closingUsage}}
	d.Events = append(d.Events, d.Finish, &object{{"type", "message_stop"}})
	if len(d.spans) > 0 {
		d.Finish = d.spans[len(d.spans)-1].stop // A stream that breaks off does so inside a block.
	}
}

// spanOf opens a block empty, and sends what it holds in deltas.
func (d *draft) spanOf(index int, whole *object) span {
	opening := new(slices.Clone(*whole))
	s := span{
		start: &object{{"type", "content_block_start"}, {"index", index}, {"content_block", opening}},
		stop:  &object{{"type", "content_block_stop"}, {"index", index}},
	}
	send := func(kind, key string, pieces ...string) {
		for _, piece := range pieces {
			s.deltas = append(s.deltas, deltaEvent(index, kind, key, piece))
		}
	}
	if text, ok := whole.Get("text").(string); ok {
		opening.Set("text", "")
		send("text_delta", "text", d.Delivery.Pieces(text)...)
	}
	if thinking, ok := whole.Get("thinking").(string); ok {
		opening.Set("thinking", "")
		send("thinking_delta", "thinking", d.Delivery.Pieces(thinking)...)
	}
	if signature, _ := whole.Get("signature").(string); signature != "" {
		opening.Set("signature", "")
		send("signature_delta", "signature", signature)
	}
	if input, ok := whole.Get("input").(string); ok && d.inputInStart && rawjson.IsObject(input) &&
		!d.stoppedIn(index) {
		opening.Set("input", json.RawMessage(wholeMembers(input)))
	} else if ok {
		opening.Set("input", &object{})
		send("input_json_delta", "partial_json", append([]string{""}, d.Delivery.Pieces(input)...)...)
	}
	return s
}

// stoppedIn reports whether the model is stopped in the block at index.
func (d *draft) stoppedIn(index int) bool { return wire.CutShort(d.Said) && index == len(d.blocks)-1 }

// deltaEvent takes one allocation for all its parts, since a long stream has very many.
func deltaEvent(index int, kind, key, piece string) *object {
	parts := &struct {
		event, delta object
		eventFields  [3]rawjson.Field
		deltaFields  [2]rawjson.Field
	}{deltaFields: [2]rawjson.Field{{"type", kind}, {key, piece}}}
	parts.eventFields = [3]rawjson.Field{{"type", "content_block_delta"}, {"index", index}, {"delta", &parts.delta}}
	parts.event, parts.delta = parts.eventFields[:], parts.deltaFields[:]
	return &parts.event
}

func (d *draft) drop(event *object) {
	d.Events = slices.DeleteFunc(d.Events, func(other *object) bool { return other == event })
}

// insertAfter does nothing if a dialect has taken the event out.
func (d *draft) insertAfter(event *object, added ...*object) {
	if at := slices.Index(d.Events, event); at >= 0 {
		d.Events = slices.Insert(d.Events, at+1, added...)
	}
}
