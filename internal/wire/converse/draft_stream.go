package converse

import "github.com/relay/relay/internal/base/rawjson"

// The events of a stream.
const (
	messageStart = "messageStart"
	blockStart   = "contentBlockStart"
	blockDelta   = "contentBlockDelta"
	blockStop    = "contentBlockStop"
	messageStop  = "messageStop"
	metadata     = "metadata"
)

func (d *draft) spellStream(reason string) {
	d.send(messageStart, rawjson.Field{"role", "assistant"})
	for i, b := range d.blocks {
		index := rawjson.Field{"contentBlockIndex", i}
		if b.start != nil {
			d.send(blockStart, index, rawjson.Field{"start", b.start})
		}
		for _, delta := range b.deltas {
			d.send(blockDelta, index, rawjson.Field{"delta", delta})
		}
		d.Finish = d.send(blockStop, index) // A stream that breaks off does so inside a block.
	}
	if stop := d.send(messageStop, rawjson.Field{"stopReason", reason}); d.Finish == nil {
		d.Finish = stop
	}
	d.send(metadata, metrics, rawjson.Field{"usage", d.usage()})
}

// Bedrock pads each event to hide the length of its tokens.
const padding = "abcdefghijklmnop"

// send adds an event. Its first field is its name, which [heading] takes off again.
func (d *draft) send(name string, payload ...rawjson.Field) *object {
	event := append(append(make(object, 0, len(payload)+2), rawjson.Field{eventType, name}), payload...)
	event = append(event, rawjson.Field{"p", padding[:1+len(d.Events)*7%len(padding)]})
	d.Events = append(d.Events, &event)
	return &event
}

func heading(event object) (line string, payload object) {
	name, _ := event[0].Value.(string)
	return eventType + " " + name, event[1:]
}
