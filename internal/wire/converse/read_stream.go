package converse

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/aws/smithy-go/eventstream"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// An event is the payload of any of them.
type event struct {
	Index      float64    `json:"contentBlockIndex"`
	Start      block      `json:"start"`
	Delta      eventDelta `json:"delta"`
	StopReason string     `json:"stopReason"`
	Usage      *usage     `json:"usage"`
}

type eventDelta struct {
	Text *string `json:"text"`
	Use  *struct {
		Input string `json:"input"`
	} `json:"toolUse"`
	Reasoning *struct {
		Text      string `json:"text"`
		Signature string `json:"signature"`
		Redacted  string `json:"redactedContent"`
	} `json:"reasoningContent"`
	Citation json.RawMessage `json:"citation"`
}

// The messages of failures that the stub and the reader both report.
const (
	noEnd       = "the stream ended with no messageStop"
	endsInFrame = "the stream ended inside a frame"
	damaged     = "a frame of the stream is damaged"
)

func (r *reader) stream(frames []frame) *record.Failure {
	r.byIndex = map[float64]*partialBlock{}
	for _, f := range frames {
		if len(f.payload)+len(f.odd) > limit.Event {
			return &record.Failure{
				Kind: record.OverLimit, Message: "an event is larger than " + limit.Size(limit.Event),
			}
		}
		if f.header == "" {
			f = r.decodeOdd(f.odd)
		}
		switch {
		case r.cutFrame && r.stopped:
			return nil // only the usage is lost
		case r.cutFrame:
			return wire.Cut(endsInFrame)
		case r.damagedFrame:
			return wire.Cut(damaged)
		case f.header == exceptionType:
			r.exception = f.name
			failure := wire.BodyFailure(lowerMessage(f.payload))
			failure.Message = safe.Clip(f.name, 80) + ": " + failure.Message
			return failure
		}
		if failure := r.addEvent(f); failure != nil {
			return failure
		}
	}
	switch {
	case !r.started:
		return wire.Unreadable("the stream holds no event of the Converse API")
	case !r.stopped:
		return wire.Cut(noEnd)
	}
	return nil
}

// decodeOdd reads a frame that has no usual form, or notes what is wrong with it.
func (r *reader) decodeOdd(raw []byte) frame {
	if size, sound := statedSize(raw); len(raw) < preludeSize || sound && size > uint64(len(raw)) {
		r.cutFrame = true
		return frame{}
	}
	decoded, err := eventstream.NewDecoder().Decode(bytes.NewReader(raw), nil)
	r.damagedFrame = err != nil
	header := func(name string) string {
		value, _ := decoded.Headers.Get(name).(eventstream.StringValue)
		return string(value)
	}
	switch header(messageType) {
	case "exception":
		return frame{header: exceptionType, name: header(exceptionType), payload: decoded.Payload}
	case "error": // one that the service's model does not list
		message := cmp.Or(header(":error-message"), string(decoded.Payload))
		return frame{header: exceptionType, name: header(":error-code"), payload: []byte(errorBody(message))}
	}
	return frame{header: eventType, name: header(eventType), payload: decoded.Payload}
}

// addEvent passes over a type that it does not know, as the SDKs do.
func (r *reader) addEvent(f frame) *record.Failure {
	switch f.name {
	case messageStart, blockStart, blockDelta, blockStop, messageStop, metadata:
		r.started = true
	default:
		return nil
	}
	var e event
	if failure := decode(f.payload, &e); failure != nil {
		failure.Kind = record.Unreadable // the frame is whole, so the stream was not cut here
		return failure
	}
	switch f.name {
	case blockStart:
		return r.open(e.Index, e.Start)
	case blockDelta:
		return r.addDelta(e.Index, e.Delta)
	case blockStop:
		if b := r.byIndex[e.Index]; b != nil {
			b.open = false
		}
	case messageStop:
		r.stopReason, r.stopped = e.StopReason, true
	case metadata:
		r.usage = cmp.Or(e.Usage, r.usage)
	}
	return nil
}

// open starts a new block, also at an index that is in use.
func (r *reader) open(index float64, start block) *record.Failure {
	if start.Use != nil && len(start.Use.Input) > len("null") {
		r.ambiguous = "the arguments of " + safe.Clip(start.Use.Name, 80) + " stand in the start of its block"
	}
	r.byIndex[index] = &partialBlock{block: start, streamed: true, open: true}
	return r.addBlock(r.byIndex[index])
}

func (r *reader) addDelta(index float64, d eventDelta) *record.Failure {
	if b := r.byIndex[index]; d.Use != nil && (b == nil || b.Use == nil) {
		return wire.Unreadable(fmt.Sprintf("arguments are for block %v, which never started as a call", index))
	} else if b == nil {
		_ = r.open(index, block{}) // only a call can be one too many
	}
	b := r.byIndex[index]
	if d.Text != nil {
		r.emptyDelta = r.emptyDelta || *d.Text == "" && b.added.Len() > 0
		b.Text = cmp.Or(b.Text, new(""))
		b.added.WriteString(*d.Text)
	}
	if d.Use != nil {
		b.hadInput = true
		b.input.WriteString(d.Use.Input)
	}
	if d.Reasoning != nil {
		b.Reasoning = cmp.Or(b.Reasoning, &reasoning{})
		b.thought.WriteString(d.Reasoning.Text)
		b.Reasoning.Text.Signature = cmp.Or(d.Reasoning.Signature, b.Reasoning.Text.Signature)
		b.Reasoning.Redacted = cmp.Or(d.Reasoning.Redacted, b.Reasoning.Redacted)
	}
	b.cited = b.cited || d.Citation != nil
	return nil
}
