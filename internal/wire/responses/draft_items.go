package responses

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/spec"
)

// An output is one item of a draft, in each of the three places that state it.
type output struct {
	kind, id           string
	index              int
	added, done, final *object
	// events holds its own events, from the one that adds it to the one that says it is done.
	events list
}

// reasonedMark ends the key of a reply that begins with reasoning, so that a demand can tell from an id alone.
const reasonedMark = "r"

func (d *draft) addOutputs() {
	if d.reasoning != nil {
		d.key += reasonedMark
		d.reasoning(d)
	}
	if d.served != nil {
		d.served(d)
	}
	switch {
	case d.Said.Text == "":
	case !d.phases:
		d.addMessage(d.Said.Text, "", d.refuses)
	case len(d.Said.Calls) > 0:
		d.addMessage(d.Said.Text, "commentary", false)
	default:
		if d.Said.Reasoning += d.commentary; d.commentary != "" {
			d.addMessage(d.commentary, "commentary", false)
		}
		d.addMessage(d.Said.Text, "final_answer", d.refuses)
	}
	for _, call := range d.Said.Calls {
		d.addCall(call)
	}
}

// open adds an item that starts with the given fields.
func (d *draft) open(kind, prefix string, start object) *output {
	o := &output{kind: kind, id: fmt.Sprintf("%s_%s_%d", prefix, d.key, len(d.outputs)), index: len(d.outputs)}
	o.added = new(append(object{{"id", o.id}, {"type", kind}}, start...))
	d.outputs, d.Finish = append(d.outputs, o), nil
	d.emit(o, &object{{"type", itemAdded}, {"output_index", o.index}, {"item", o.added}})
	return o
}

// close ends an item, with the fields that have changed since it was opened.
func (d *draft) close(o *output, changed object) {
	o.done = new(slices.Clone(*o.added))
	for _, field := range changed {
		o.done.Set(field.Key, field.Value)
	}
	o.final = new(slices.Clone(*o.done))
	d.emit(o, &object{{"type", itemDone}, {"output_index", o.index}, {"item", o.done}})
}

func (d *draft) emit(o *output, event *object) *object {
	if d.Stream {
		d.Events, o.events = append(d.Events, event), append(o.events, event)
	}
	return event
}

// inner adds an event inside an item, with room for its sequence number.
func (d *draft) inner(o *output, kind string, more ...rawjson.Field) *object {
	event := append(make(object, 0, 4+len(more)), object{
		{"type", kind}, {"item_id", o.id}, {"output_index", o.index},
	}...)
	return d.emit(o, new(append(event, more...)))
}

func (d *draft) pieces(text string) []string {
	if !d.Stream {
		return nil
	}
	return d.Delivery.Pieces(text)
}

// A partKind is how one type of content is streamed: the events for the part and for its text, and the keys in them.
type partKind struct{ name, partEvent, textEvent, indexKey, textKey string }

var (
	textPart      = partKind{"output_text", "response.content_part", "response.output_text", "content_index", "text"}
	refusalPart   = partKind{"refusal", "response.content_part", "response.refusal", "content_index", "refusal"}
	reasoningPart = partKind{
		"reasoning_text", "response.content_part", "response.reasoning_text", "content_index", "text",
	}
	summaryPart = partKind{
		"summary_text", "response.reasoning_summary_part", "response.reasoning_summary_text", "summary_index", "text",
	}
)

// addPart streams one part of an item, and returns it. A stream that breaks off does so before the last part's end.
func (d *draft) addPart(o *output, kind partKind, index int, text string) *object {
	var inPart, inEvent object
	if kind == textPart {
		inPart, inEvent = object{{"annotations", list{}}, {"logprobs", list{}}}, object{{"logprobs", list{}}}
	}
	part := func(text string) *object {
		return new(append(object{{"type", kind.name}, {kind.textKey, text}}, inPart...))
	}
	at, whole := rawjson.Field{kind.indexKey, index}, part(text)
	d.inner(o, kind.partEvent+".added", at, rawjson.Field{"part", part("")})
	delta, more := kind.textEvent+".delta", append(object{at, {"delta", nil}}, inEvent...)
	for _, piece := range d.pieces(text) {
		more[1].Value = piece
		d.inner(o, delta, more...)
	}
	d.Finish = d.inner(o, kind.textEvent+".done", append(object{at, {kind.textKey, text}}, inEvent...)...)
	d.inner(o, kind.partEvent+".done", at, rawjson.Field{"part", whole})
	return whole
}

func (d *draft) addMessage(text, phase string, refuses bool) {
	start := object{{"status", "in_progress"}, {"role", "assistant"}, {"content", list{}}}
	if phase != "" {
		start.Set("phase", phase)
	}
	kind, texts := textPart, []string{text}
	if first := strings.ToValidUTF8(text[:len(text)/2], ""); refuses {
		kind = refusalPart
	} else if d.twoParts && first != "" && strings.HasPrefix(text, first) {
		texts = []string{first, text[len(first):]}
	}
	o, parts := d.open(messageItem, "msg", start), list{}
	for i, text := range texts {
		parts = append(parts, d.addPart(o, kind, i, text))
	}
	d.close(o, object{{"status", "completed"}, {"content", parts}})
}

func (d *draft) addCall(call spec.Call) {
	o := d.open(callItem, "fc", object{
		{"status", "in_progress"}, {"call_id", call.ID}, {"name", call.Name}, {"arguments", ""},
	})
	for _, piece := range d.pieces(call.Arguments) {
		d.inner(o, argumentsDelta, rawjson.Field{"delta", piece})
	}
	d.Finish = d.inner(o, argumentsDone, rawjson.Field{"arguments", call.Arguments})
	d.close(o, object{{"status", "completed"}, {"arguments", call.Arguments}})
}

// each edits every item of a kind.
func each(kind string, edit func(*draft, *output)) func(*draft) {
	return func(d *draft) {
		for _, o := range d.outputs {
			if o.kind == kind {
				edit(d, o)
			}
		}
	}
}
