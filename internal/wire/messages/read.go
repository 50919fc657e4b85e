package messages

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A replyBody is a JSON reply, or the message that opens a stream.
type replyBody struct {
	ID         string  `json:"id"`
	Content    content `json:"content"`
	StopReason string  `json:"stop_reason"`
	Usage      *usage  `json:"usage"`
}

// Each count is a running total, and one that is absent stays as it was. Some servers write 12.0.
type usage struct {
	Input        *float64 `json:"input_tokens"`
	CacheRead    *float64 `json:"cache_read_input_tokens"`
	CacheWritten *float64 `json:"cache_creation_input_tokens"`
	Output       *float64 `json:"output_tokens"`
}

// A partialBlock is a block as it started, and what its deltas have added.
type partialBlock struct {
	block
	text, thinking, input strings.Builder
	// streamed is true if it had a start event, and open until its stop event.
	streamed, open bool
}

type reader struct {
	id, stopReason, ambiguous string
	blocks                    []*partialBlock
	byIndex                   map[float64]*partialBlock
	calls                     int
	usage                     *usage
	started, restarted        bool
}

// Read implements [wire.API]. It shares no code with the hardened loop, so that one checks the other.
func (API) Read(status int, body []byte) record.Said {
	if status < 200 || status > 299 {
		return record.Said{Failure: wire.StatusFailure(status, body)}
	}
	return new(reader).read(body)
}

func (r *reader) read(body []byte) record.Said {
	if wire.IsStream(body) {
		return r.said(r.stream(body))
	}
	return r.said(r.whole(body))
}

func (r *reader) whole(body []byte) *record.Failure {
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte(wire.ByteOrderMark)))
	if len(body) == 0 {
		return wire.Cut("the reply is empty")
	}
	var reply replyBody
	failure := decode(body, &reply)
	switch {
	case failure == nil && (reply.Content != nil || reply.StopReason != ""):
		return r.addMessage(reply)
	case wire.ErrorMessage(body) != "":
		return wire.BodyFailure(body)
	}
	return cmp.Or(failure,
		wire.Unreadable("the reply has neither content nor a stop reason: "+wire.Excerpt(string(body))))
}

func decode(data []byte, into any) *record.Failure {
	err := json.Unmarshal(data, into)
	if err == nil {
		return nil
	}
	failure := wire.Unreadable(fmt.Sprintf("the reply is not Messages JSON (%v): %s", err, wire.Excerpt(string(data))))
	if rawjson.EndsEarly(string(data)) {
		failure.Kind = record.Cut
	}
	return failure
}

func (r *reader) addMessage(reply replyBody) *record.Failure {
	r.id, r.stopReason, r.started = reply.ID, reply.StopReason, true
	r.count(reply.Usage)
	for i, b := range reply.Content {
		if failure := r.addBlock(float64(i), &partialBlock{block: b}); failure != nil {
			return failure
		}
	}
	return nil
}

// addBlock starts a new block, also at an index that is in use.
func (r *reader) addBlock(index float64, b *partialBlock) *record.Failure {
	if b.isCall() {
		r.calls++
	}
	if r.calls > limit.CallsPerTurn {
		r.blocks = nil
		return &record.Failure{
			Kind: record.OverLimit, Message: fmt.Sprintf("a reply asks for more than %d calls", limit.CallsPerTurn),
		}
	}
	if r.byIndex == nil {
		r.byIndex = map[float64]*partialBlock{}
	}
	r.blocks, r.byIndex[index] = append(r.blocks, b), b
	return nil
}

func (r *reader) count(later *usage) {
	if later != nil {
		earlier := cmp.Or(r.usage, later)
		r.usage = &usage{
			cmp.Or(later.Input, earlier.Input), cmp.Or(later.CacheRead, earlier.CacheRead),
			cmp.Or(later.CacheWritten, earlier.CacheWritten), cmp.Or(later.Output, earlier.Output),
		}
	}
}

func (r *reader) said(failure *record.Failure) record.Said {
	said := record.Said{Failure: failure}
	stopped := wire.CutShort(record.Said{Finish: finishes[r.stopReason]})
	var text, reasoning strings.Builder
	for i, b := range r.blocks {
		if b.Type == "text" {
			text.WriteString(b.Text)
		} else if b.Thinking != nil {
			reasoning.WriteString(*b.Thinking)
		}
		text.WriteString(b.text.String())
		reasoning.WriteString(b.thinking.String())
		if b.isCall() {
			cut := stopped && i == len(r.blocks)-1 || failure != nil && b.open
			said.Calls = append(said.Calls, spec.Call{ID: b.ID, Name: b.Name, Arguments: r.arguments(b, cut)})
		}
	}
	said.Text, said.Reasoning, said.Ambiguous = text.String(), reasoning.String(), r.ambiguous
	if u := r.usage; u != nil {
		tokens := func(count *float64) int { return int(*cmp.Or(count, new(0.0))) }
		said.Usage = &spec.Usage{
			Input: tokens(u.Input) + tokens(u.CacheRead) + tokens(u.CacheWritten), Output: tokens(u.Output),
		}
	}
	stopWith(&said, r.stopReason)
	return said
}

// arguments returns a call's deltas, or without any the input that it started with.
func (r *reader) arguments(b *partialBlock, cut bool) string {
	input := wire.OrEmpty(string(b.Input))
	empty := strings.Join(strings.Fields(input), "") == "{}"
	switch {
	case b.input.Len() > 0 && !empty:
		r.ambiguous = "the arguments of " + safe.Clip(b.Name, 80) +
			" stand both in the start of its block and in deltas"
		return b.input.String()
	case b.input.Len() > 0:
		return b.input.String()
	case cut && empty && b.streamed:
		return ""
	case cut:
		return unclosed(input)
	}
	return input
}
