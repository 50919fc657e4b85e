package gemini

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A chunk is one event of a stream, or a whole reply.
type chunk struct {
	Candidates []candidate `json:"candidates"`
	Feedback   *struct {
		BlockReason string `json:"blockReason"`
	} `json:"promptFeedback"`
	Usage *usage `json:"usageMetadata"`
	Error any    `json:"error"`
}

type candidate struct {
	Content      content `json:"content"`
	FinishReason string  `json:"finishReason"`
	Index        float64 `json:"index"`
}

// candidate returns the first of the answers that were asked for.
func (c chunk) candidate() candidate {
	for _, one := range c.Candidates {
		if one.Index == 0 {
			return one
		}
	}
	return candidate{}
}

// Each count is a running total.
type usage struct {
	Prompt     float64 `json:"promptTokenCount"`
	ToolPrompt float64 `json:"toolUsePromptTokenCount"`
	Cached     float64 `json:"cachedContentTokenCount"`
	Candidates float64 `json:"candidatesTokenCount"`
	Thoughts   float64 `json:"thoughtsTokenCount"`
}

func (u usage) total() *spec.Usage {
	return &spec.Usage{Input: int(u.Prompt + u.ToolPrompt), Output: int(u.Candidates + u.Thoughts)}
}

const noEnd = "the stream ended without a finish reason"

// A reading is a reply's chunks, as far as they could be read.
type reading struct {
	chunks []chunk
	// stream is true for events and for an array.
	stream bool
	// reason is the last of so many finish reasons, unless more of the reply came after it.
	reason  string
	reasons int
	blocked bool
	failure *record.Failure
}

// Read implements [wire.API]. It shares no code with the hardened loop, so that one checks the other.
func (API) Read(status int, body []byte) record.Said {
	if status < 200 || status > 299 {
		return record.Said{Failure: wire.StatusFailure(status, body)}
	}
	return read(body).said()
}

func read(body []byte) *reading {
	r := &reading{stream: true}
	switch text := bytes.TrimSpace(bytes.TrimPrefix(body, []byte(wire.ByteOrderMark))); {
	case len(text) == 0:
		r.failure = wire.Cut("the reply is empty")
	case wire.IsStream(body):
		r.failure = r.events(body)
	case text[0] == '[':
		r.failure = r.array(text)
	default:
		r.stream, r.failure = false, r.add(text)
		if r.failure == nil && r.chunks[0].Candidates == nil && r.chunks[0].Usage == nil && !r.blocked {
			r.failure = wire.Unreadable("the reply has no candidates: " + wire.Excerpt(string(text)))
		}
	}
	if r.stream && r.failure == nil && r.reason == "" && !r.blocked {
		r.failure = wire.Cut(noEnd)
	}
	return r
}

// bareJSON finds the error with which Google ends a stream: it has no "data:" before it.
var bareJSON = regexp.MustCompile(`[\r\n]\{`)

func (r *reading) events(body []byte) *record.Failure {
	var tail []byte
	if at := bareJSON.FindIndex(body); at != nil {
		body, tail = body[:at[0]], body[at[0]:]
	}
	for event := range wire.Events(body) {
		if string(event.Data) == wire.Done {
			continue // a gateway's habit
		} else if failure := r.add(event.Data); failure != nil {
			return failure
		}
	}
	if tail != nil {
		return r.add(tail)
	}
	return nil
}

func (r *reading) array(body []byte) *record.Failure {
	decoder := json.NewDecoder(bytes.NewReader(body))
	_, _ = decoder.Token() // it is the bracket
	for decoder.More() {
		var data json.RawMessage
		if decoder.Decode(&data) != nil {
			break
		} else if failure := r.add(data); failure != nil {
			return failure
		}
	}
	return decode(body, new(json.RawMessage))
}

func decode(data []byte, into any) *record.Failure {
	err := json.Unmarshal(data, into)
	if err == nil {
		return nil
	}
	failure := wire.Unreadable(fmt.Sprintf("the reply is not Gemini JSON (%v): %s", err, wire.Excerpt(string(data))))
	if rawjson.EndsEarly(string(data)) {
		failure.Kind = record.Cut
	}
	return failure
}

func (r *reading) add(data []byte) *record.Failure {
	var c chunk
	if failure := decode(data, &c); failure != nil {
		return failure
	} else if c.Error != nil {
		return wire.BodyFailure(data)
	}
	r.chunks = append(r.chunks, c)
	r.blocked = r.blocked || c.Feedback != nil && c.Feedback.BlockReason != ""
	if one := c.candidate(); one.FinishReason != "" && one.FinishReason != "FINISH_REASON_UNSPECIFIED" {
		r.reason = one.FinishReason
		r.reasons++
	} else if one.Content.text() != "" || one.Content.has(part.isServed) {
		r.reason = ""
	}
	return nil
}

func (r *reading) said() record.Said {
	said := record.Said{Failure: r.failure}
	var text, reasoning strings.Builder
	var calls callReader
	for _, c := range r.chunks {
		if c.Usage != nil && *c.Usage != (usage{}) {
			said.Usage = c.Usage.total()
		}
		for _, p := range c.candidate().Content.Parts {
			switch {
			case p.isCall():
				calls.add(p.call)
			case p.thought:
				reasoning.WriteString(p.text)
			default:
				text.WriteString(p.text)
			}
		}
	}
	said.Text, said.Reasoning, said.Calls = text.String(), reasoning.String(), calls.all()
	if len(said.Calls) > limit.CallsPerTurn {
		said.Calls, said.Failure = nil, &record.Failure{
			Kind: record.OverLimit, Message: fmt.Sprintf("a reply asks for more than %d calls", limit.CallsPerTurn),
		}
	}
	if finishWith(&said, r.reason); r.blocked {
		said.Finish = wire.FinishFiltered
	}
	return said
}
