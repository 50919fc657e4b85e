package converse

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

type replyBody struct {
	Output struct {
		Message *message `json:"message"`
	} `json:"output"`
	StopReason string `json:"stopReason"`
	Usage      *usage `json:"usage"`
}

// Input leaves out what the cache accounts for. Some servers write 12.0.
type usage struct {
	Input        float64 `json:"inputTokens"`
	CacheRead    float64 `json:"cacheReadInputTokens"`
	CacheWritten float64 `json:"cacheWriteInputTokens"`
	Output       float64 `json:"outputTokens"`
}

// A partialBlock is a block as it started, and what its deltas have added.
type partialBlock struct {
	block
	added, thought, input strings.Builder
	// streamed is true if it came in events, and open until its stop event.
	streamed, open bool
	// hadInput and cited are true after a delta with arguments, however few, and after one with a citation.
	hadInput, cited bool
}

// A reader keeps a reply's blocks as they were spelled, for [API.Shows] to look at too.
type reader struct {
	blocks                []*partialBlock
	byIndex               map[float64]*partialBlock
	calls                 int
	stopReason, ambiguous string
	usage                 *usage
	// exception is the type of the one that ended a stream.
	exception string
	// started and stopped are true after any event of this API, and after a messageStop.
	started, stopped bool
	// emptyDelta is true if one added nothing to a block that had text already.
	emptyDelta bool
	// cutFrame and damagedFrame say what was wrong with the frame at which reading ended.
	cutFrame, damagedFrame bool
}

// Read implements [wire.API]. It shares no code with the hardened loop, so that one checks the other.
func (API) Read(status int, body []byte) record.Said {
	if status < 200 || status > 299 {
		return record.Said{Failure: wire.StatusFailure(status, lowerMessage(body))}
	}
	return new(reader).read(body)
}

// lowerMessage respells the errors of AWS's front door, whose one field has a capital.
func lowerMessage(body []byte) []byte {
	if message := rawjson.FieldsOf(body).Text("Message"); message != "" {
		return []byte(errorBody(message))
	}
	return body
}

func (r *reader) read(body []byte) record.Said {
	if frames := framesIn(body); frames != nil {
		return r.said(r.stream(frames))
	}
	return r.said(r.whole(body))
}

func (r *reader) whole(body []byte) *record.Failure {
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte(wire.ByteOrderMark)))
	if len(body) == 0 {
		return wire.Cut("the reply is empty")
	}
	var reply replyBody
	if failure := decode(body, &reply); failure != nil || reply.Output.Message == nil && reply.StopReason == "" {
		if stated := lowerMessage(body); wire.ErrorMessage(stated) != "" {
			return wire.BodyFailure(stated)
		}
		return cmp.Or(failure,
			wire.Unreadable("the reply has neither a message nor a stop reason: "+wire.Excerpt(string(body))))
	}
	r.stopReason, r.usage = reply.StopReason, reply.Usage
	for _, b := range orZero(reply.Output.Message).Content {
		if failure := r.addBlock(&partialBlock{block: b}); failure != nil {
			return failure
		}
	}
	return nil
}

func decode(data []byte, into any) *record.Failure {
	err := json.Unmarshal(data, into)
	if err == nil {
		return nil
	}
	failure := wire.Unreadable(fmt.Sprintf("the reply is not Converse JSON (%v): %s", err, wire.Excerpt(string(data))))
	if rawjson.EndsEarly(string(data)) {
		failure.Kind = record.Cut
	}
	return failure
}

func (r *reader) addBlock(b *partialBlock) *record.Failure {
	if b.isCall() {
		r.calls++
	}
	if r.calls > limit.CallsPerTurn {
		r.blocks = nil
		return &record.Failure{
			Kind: record.OverLimit, Message: fmt.Sprintf("a reply asks for more than %d calls", limit.CallsPerTurn),
		}
	}
	r.blocks = append(r.blocks, b)
	return nil
}

func (r *reader) said(failure *record.Failure) record.Said {
	said := record.Said{Failure: failure, Ambiguous: r.ambiguous}
	stopped := wire.CutShort(record.Said{Finish: finishes[r.stopReason]})
	var text, reasoning strings.Builder
	for i, b := range r.blocks {
		text.WriteString(b.allText())
		reasoning.WriteString(b.allThought())
		if b.isCall() {
			cut := stopped && i == len(r.blocks)-1 || failure != nil && b.open
			said.Calls = append(said.Calls, spec.Call{ID: b.Use.ID, Name: b.Use.Name, Arguments: b.arguments(cut)})
		}
	}
	said.Text, said.Reasoning = text.String(), reasoning.String()
	if u := r.usage; u != nil {
		said.Usage = &spec.Usage{Input: int(u.Input + u.CacheRead + u.CacheWritten), Output: int(u.Output)}
	}
	stopWith(&said, r.stopReason)
	return said
}

func (b *partialBlock) allText() string { return b.text() + b.added.String() }

func (b *partialBlock) allThought() string { return orZero(b.Reasoning).Text.Text + b.thought.String() }

func (b *partialBlock) arguments(cut bool) string {
	switch {
	case b.streamed && (cut || b.input.Len() > 0):
		return b.input.String()
	case cut:
		return unclosed(wire.OrEmpty(string(b.Use.Input)))
	}
	return wire.OrEmpty(string(b.Use.Input))
}
