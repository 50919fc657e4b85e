package messages

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

type event struct {
	Type  string          `json:"type"`
	Error json.RawMessage `json:"error"`
	// Message is an object in a message_start, and text in some errors.
	Message json.RawMessage `json:"message"`
	Index   float64         `json:"index"`
	Block   *block          `json:"content_block"`
	Delta   delta           `json:"delta"`
	Usage   *usage          `json:"usage"`
}

type delta struct {
	Type       string `json:"type"`
	Text       string `json:"text"`
	Thinking   string `json:"thinking"`
	Signature  string `json:"signature"`
	JSON       string `json:"partial_json"`
	StopReason string `json:"stop_reason"`
}

// The messages of failures that the stub and the reader both report.
const (
	noEnd     = "the stream ended with no stop reason and no message_stop"
	onlyStop  = "the stream holds nothing but message_stop"
	restarted = "a second message started in the middle of the first"
)

func (r *reader) stream(body []byte) *record.Failure {
	if line := wire.IndentedLine(body); line > 0 {
		return wire.Unreadable(fmt.Sprintf(`line %d has space before its "data:"`, line))
	}
	foreign := false
	for raw := range wire.Events(body) {
		data := bytes.TrimSpace(raw.Data)
		switch {
		case len(data) > limit.Event:
			return &record.Failure{
				Kind: record.OverLimit, Message: "an event is larger than " + limit.Size(limit.Event),
			}
		case raw.Name == "error":
			return wire.BodyFailure(data)
		case raw.Name == "ping", string(data) == "[DONE]": // gateways add chat's ending
			continue
		}
		var e event
		if failure := decode(data, &e); failure != nil {
			if !bytes.HasSuffix(bytes.TrimSpace(body), data) {
				failure.Kind = record.Unreadable // more follows, so the stream was not cut here
			}
			return failure
		}
		switch e.Type = cmp.Or(e.Type, raw.Name); {
		case e.Type == "error", e.Type == "" && e.Error != nil:
			return wire.BodyFailure(data)
		case e.Type == "message_stop":
			return r.end(true)
		}
		foreign = foreign || e.Type != "ping"
		if failure := r.addEvent(e); failure != nil {
			return failure
		}
	}
	if foreign && !r.started && r.blocks == nil && r.stopReason == "" {
		return wire.Unreadable("the stream holds no event of the Messages API")
	}
	return r.end(false)
}

// end says what a stream lacks. A stop reason alone makes it whole, and so does a message_stop after whole blocks.
func (r *reader) end(closed bool) *record.Failure {
	switch {
	case r.restarted:
		return wire.Cut(restarted)
	case r.stopReason != "":
		return nil
	case !closed:
		return wire.Cut(noEnd)
	case !r.started && r.blocks == nil:
		return wire.Cut(onlyStop)
	case slices.ContainsFunc(r.blocks, func(b *partialBlock) bool { return b.open }):
		return wire.Cut("the stream stopped inside a block, with no stop reason")
	}
	return nil
}

// addEvent passes over a type that it does not know, as the API asks of its clients.
func (r *reader) addEvent(e event) *record.Failure {
	switch e.Type {
	case "message_start":
		var reply replyBody
		if failure := decode(e.Message, &reply); failure != nil || r.started && reply.ID == r.id {
			return failure
		}
		if r.started {
			*r = reader{restarted: r.restarted || r.blocks != nil}
		}
		return r.addMessage(reply)
	case "content_block_start":
		if e.Block == nil {
			return wire.Unreadable("a content_block_start has no block")
		}
		return r.addBlock(e.Index, &partialBlock{block: *e.Block, streamed: true, open: true})
	case "content_block_delta":
		return r.addDelta(e.Index, e.Delta)
	case "content_block_stop":
		if b := r.byIndex[e.Index]; b != nil {
			b.open = false
		}
	case "message_delta":
		r.stopReason = cmp.Or(e.Delta.StopReason, r.stopReason)
		r.count(e.Usage)
	}
	return nil
}

// addDelta goes by the delta's type, since some bridges put it into a block of another.
func (r *reader) addDelta(index float64, d delta) *record.Failure {
	b := r.byIndex[index]
	if b == nil {
		return wire.Unreadable(fmt.Sprintf("a delta is for block %v, which never started", index))
	}
	switch d.Type {
	case "text_delta":
		b.text.WriteString(d.Text)
	case "thinking_delta":
		b.thinking.WriteString(d.Thinking)
	case "signature_delta":
		b.Signature = d.Signature
	case "input_json_delta":
		if d.JSON != "" && !b.isCall() && !b.isServed() {
			r.ambiguous = "arguments stand in a block that is no call"
		}
		b.input.WriteString(d.JSON)
	}
	return nil
}
