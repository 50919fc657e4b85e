package chat

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

type (
	object = rawjson.Object
	list   = rawjson.List
	fields = rawjson.Fields
)

// A draft starts as OpenAI would send it. It remembers where things stand, for dialects to find them.
type draft struct {
	wire.Draft
	// id differs from reply to reply, as a real one does: some frameworks merge messages that share it.
	id string
	// head holds the fields that open every event.
	head object
	// wholeCalls sends each call in one chunk.
	wholeCalls bool
	entries    []entry
	// usage is the event with the usage, if any.
	usage *object
}

// An entry is one element of a tool_calls array in a draft. Piece 0 opens its call.
type entry struct {
	call, piece             int
	event, fields, function *object
}

// Spell implements [wire.API].
func (API) Spell(request *wire.Request, cue wire.Cue) wire.Reply {
	d := &draft{Draft: wire.NewDraft(request, cue), id: "chatcmpl-relay" + strconv.Itoa(cue.Number)}
	if broken, ok := table.Broken(request, cue.Demands); ok {
		d.Reject(broken, wire.OpenAIEnvelope)
		return d.Reply()
	}
	table.Apply(d, cue, d.Stream, func() {
		if d.Stream {
			d.spellStream(request.WantsUsage)
		} else {
			d.spellWhole()
		}
	})
	if d.usage == nil {
		d.Said.Usage = nil
	}
	return d.Reply()
}

func (d *draft) spellWhole() {
	d.head = object{{"id", d.id}, {"object", "chat.completion"}, {"created", wire.Created}, {"model", d.Model}}
	message := &object{{"role", "assistant"}, {"content", d.Said.Text}, {"refusal", nil}}
	event := d.event(list{{{"index", 0}, {"message", message}, {"logprobs", nil}, {"finish_reason", d.Said.Finish}}})
	var calls list
	for i, call := range d.Said.Calls {
		function := &object{{"name", call.Name}, {"arguments", call.Arguments}}
		calls = append(calls, &object{{"id", call.ID}, {"type", "function"}, {"function", function}})
		d.entries = append(d.entries, entry{i, 0, event, calls[i], function})
	}
	if calls != nil {
		message.Set("tool_calls", calls)
		if d.Said.Text == "" {
			message.Set("content", nil)
		}
	}
	event.Set("usage", usageObject(*d.Said.Usage))
	d.Events, d.Finish, d.usage = list{event}, event, event
}

func (d *draft) spellStream(withUsage bool) {
	d.head = object{{"id", d.id}, {"object", "chat.completion.chunk"}, {"created", wire.Created}, {"model", d.Model}}
	opening := &object{{"role", "assistant"}, {"content", ""}}
	if d.Said.Text == "" && len(d.Said.Calls) > 0 {
		opening.Set("content", nil)
	}
	text := d.Delivery.Pieces(d.Said.Text)
	d.Events, d.Closing = make(list, 0, len(text)+16), wire.Done
	d.addChunk(opening)
	for _, piece := range text {
		d.addChunk(&object{{"content", piece}})
	}
	for i, call := range d.Said.Calls {
		pieces := []string{call.Arguments}
		if !d.wholeCalls {
			pieces = append([]string{""}, d.Delivery.Pieces(call.Arguments)...)
		}
		for n, piece := range pieces {
			function := &object{{"arguments", piece}}
			element := &object{{"index", i}, {"function", function}}
			if n == 0 {
				function = &object{{"name", call.Name}, {"arguments", piece}}
				element = &object{{"index", i}, {"id", call.ID}, {"type", "function"}, {"function", function}}
			}
			d.entries = append(d.entries, entry{
				i, n, d.addChunk(&object{{"tool_calls", list{element}}}), element, function,
			})
		}
	}
	d.Finish = d.addChunk(&object{})
	choice(d.Finish).Set("finish_reason", d.Said.Finish)
	if withUsage {
		d.usage = d.event(list{})
		d.usage.Set("usage", usageObject(*d.Said.Usage))
		d.Events = append(d.Events, d.usage)
	}
}

func (d *draft) event(choices list) *object {
	return new(append(append(make(object, 0, 6), d.head...), rawjson.Field{"choices", choices}))
}

// chunk returns an event that holds delta.
// It takes one allocation for all its parts, since a long stream has very many.
func (d *draft) chunk(delta *object) *object {
	parts := &struct {
		event, choice object
		eventFields   [5]rawjson.Field
		choiceFields  [3]rawjson.Field
		choices       [1]*object
	}{choiceFields: [3]rawjson.Field{{"index", 0}, {"delta", delta}, {"finish_reason", nil}}}
	parts.choice, parts.choices[0] = parts.choiceFields[:], &parts.choice
	parts.event = append(append(parts.eventFields[:0], d.head...), rawjson.Field{"choices", list(parts.choices[:])})
	return &parts.event
}

func (d *draft) addChunk(delta *object) *object {
	d.Events = append(d.Events, d.chunk(delta))
	return d.Events[len(d.Events)-1]
}

func usageObject(usage spec.Usage) *object {
	return &object{
		{"prompt_tokens", usage.Input}, {"completion_tokens", usage.Output},
		{"total_tokens", usage.Input + usage.Output},
	}
}

// choice returns an event's first choice, or nil.
func choice(event *object) *object {
	if choices, _ := event.Get("choices").(list); len(choices) > 0 {
		return choices[0]
	}
	return nil
}

// delta returns an event's delta or message, or nil.
func delta(event *object) *object {
	if first := choice(event); first != nil {
		return cmp.Or(first.Child("delta"), first.Child("message"))
	}
	return nil
}

func (d *draft) drop(event *object) {
	d.Events = slices.DeleteFunc(d.Events, func(other *object) bool { return other == event })
}

func (d *draft) insertBefore(event, added *object) {
	d.Events = slices.Insert(d.Events, max(0, slices.Index(d.Events, event)), added)
}

// addUpFront puts a field before the reply's text and calls: in a chunk of its own, or in the message.
func (d *draft) addUpFront(key string, value any) {
	if !d.Stream {
		delta(d.Events[0]).Set(key, value)
		return
	}
	opening := slices.IndexFunc(d.Events, func(event *object) bool { return delta(event) != nil })
	d.Events = slices.Insert(d.Events, opening+1, d.chunk(&object{{key, value}}))
}

func eachEntry(edit func(entry)) func(*draft) {
	return func(d *draft) {
		for _, e := range d.entries {
			edit(e)
		}
	}
}

// eachContinuation edits every entry but the first of each call.
func eachContinuation(edit func(entry, spec.Call)) func(*draft) {
	return func(d *draft) {
		for _, e := range d.entries {
			if e.piece > 0 {
				edit(e, d.Said.Calls[e.call])
			}
		}
	}
}
