package chat

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

type chunk struct {
	Error   json.RawMessage `json:"error"`
	Object  json.RawMessage `json:"object"`
	Choices []readChoice    `json:"choices"`
	Usage   *usage          `json:"usage"`
	Groq    struct {
		Usage *usage `json:"usage"`
	} `json:"x_groq"`
}

func (c chunk) failed() bool {
	return !slices.Contains([]string{"", "null", `""`, "false", "{}"}, string(c.Error)) || string(c.Object) == `"error"`
}

type readChoice struct {
	Index   float64  `json:"index"`
	Message *message `json:"message"`
	Delta   *message `json:"delta"`
	Finish  string   `json:"finish_reason"`
	Usage   *usage   `json:"usage"`
}

// standsAlone is false for a first choice that announces calls and leaves them to later ones.
func (c readChoice) standsAlone() bool {
	return c.Message != nil && (len(c.Message.ToolCalls) > 0 || c.Finish != wire.FinishCalls)
}

type message struct {
	Content          content    `json:"content"`
	Refusal          content    `json:"refusal"`
	Reasoning        content    `json:"reasoning"`
	ReasoningContent content    `json:"reasoning_content"`
	ToolCalls        []fragment `json:"tool_calls"`
}

type usage struct {
	// Some servers write 12.0.
	Input  float64 `json:"prompt_tokens"`
	Output float64 `json:"completion_tokens"`
}

type reader struct {
	text, reasoning strings.Builder
	calls           assembly
	finish          string
	usage           *usage
	refused         bool
	// otherShape is true if a stream held a message, or a JSON reply a delta.
	otherShape bool
	// firstOnly leaves out every choice but the one with index 0.
	firstOnly bool
	// firstEnded and otherEnded say which choices have had a finish reason.
	firstEnded, otherEnded bool
}

// The messages of failures that the stub and the reader both report.
const (
	noEnd    = "the stream ended with no finish reason and no [DONE]"
	onlyDone = "the stream holds nothing but [DONE]"
)

// errorField is how llama.cpp used to report a failure, before it closed the stream as usual.
var errorField = regexp.MustCompile(`(^|[\r\n])error:`)

// Read implements [wire.API]. It shares no code with the hardened loop, so that one checks the other.
func (API) Read(status int, body []byte) record.Said {
	if status < 200 || status > 299 {
		return record.Said{Failure: wire.StatusFailure(status, body)}
	}
	var r reader
	var failure *record.Failure
	if wire.IsStream(body) {
		// Choices that each have an end are alternatives, asked for with n. Others are parts of one reply.
		failure = r.stream(body)
		if r.firstEnded && r.otherEnded {
			r = reader{firstOnly: true}
			failure = r.stream(body)
		}
	} else {
		failure = r.whole(body)
	}
	said := record.Said{
		Text: r.text.String(), Reasoning: r.reasoning.String(),
		Calls: r.calls.finished(), Finish: r.finish, Failure: failure,
	}
	said.Ambiguous = r.calls.ambiguity()
	if failure == nil && r.otherShape && said.Text == "" && len(said.Calls) == 0 {
		said.Failure = wire.Unreadable("it has a message where a delta should stand, or the other way round")
	}
	if r.refused {
		said.Finish = wire.FinishRefusal
	}
	if r.usage != nil {
		said.Usage = &spec.Usage{Input: int(r.usage.Input), Output: int(r.usage.Output)}
	}
	return said
}

func (r *reader) stream(body []byte) *record.Failure {
	if line := wire.IndentedLine(body); line > 0 {
		return wire.Unreadable(fmt.Sprintf(`line %d has space before its "data:"`, line))
	}
	chunks := 0
	for event := range wire.Events(body) {
		data := bytes.TrimSpace(event.Data)
		switch {
		case len(data) > limit.Event:
			return &record.Failure{
				Kind: record.OverLimit, Message: "an event is larger than " + limit.Size(limit.Event),
			}
		case event.Name == "error":
			return wire.BodyFailure(data)
		case string(data) == wire.Done && r.finish == "" && errorField.Match(body):
			return wire.Cut(wire.AfterErrorField)
		case string(data) == wire.Done && chunks == 0:
			return wire.Cut(onlyDone)
		case string(data) == wire.Done:
			return nil
		case event.Name == "ping":
			continue
		}
		chunks++
		if _, failure := r.add(data, true); failure != nil {
			if failure.Kind == record.Cut && !bytes.HasSuffix(bytes.TrimSpace(body), data) {
				failure.Kind = record.Unreadable // more follows, so the stream was not cut here
			}
			return failure
		}
	}
	if r.finish == "" {
		return wire.Cut(noEnd)
	}
	return nil
}

func (r *reader) whole(body []byte) *record.Failure {
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte(wire.ByteOrderMark)))
	if len(body) == 0 {
		return wire.Cut("the reply is empty")
	}
	choices, failure := r.add(body, false)
	if choices > 0 {
		return failure
	}
	if wire.ErrorMessage(body) != "" {
		return wire.BodyFailure(body)
	}
	return cmp.Or(failure, wire.Cut("the reply has no choices: "+wire.Excerpt(string(body))))
}

func (r *reader) add(data []byte, streamed bool) (choices int, failure *record.Failure) {
	var c chunk
	if err := json.Unmarshal(data, &c); err != nil {
		failure = wire.Unreadable(fmt.Sprintf("the reply is not chat-completions JSON (%v): %s",
			err, wire.Excerpt(string(data))))
		if rawjson.EndsEarly(string(data)) {
			failure.Kind = record.Cut
		}
		return 0, failure
	}
	if c.failed() {
		return 0, wire.BodyFailure(data)
	}
	r.usage = cmp.Or(c.Usage, c.Groq.Usage, r.usage)
	if !streamed && len(c.Choices) > 1 && c.Choices[0].standsAlone() {
		c.Choices = c.Choices[:1]
	}
	for _, choice := range c.Choices {
		if r.firstOnly && choice.Index != 0 {
			continue
		}
		r.firstEnded = r.firstEnded || choice.Finish != "" && choice.Index == 0
		r.otherEnded = r.otherEnded || choice.Finish != "" && choice.Index != 0
		if c.Usage == nil && choice.Usage != nil {
			r.usage = choice.Usage
		}
		r.finish = cmp.Or(choice.Finish, r.finish)
		part := choice.Message
		if streamed {
			part = choice.Delta
		}
		if part == nil {
			r.otherShape = r.otherShape || choice.Message != nil || choice.Delta != nil
			continue
		}
		r.refused = r.refused || part.Refusal != ""
		r.text.WriteString(string(part.Content + part.Refusal))
		r.reasoning.WriteString(string(cmp.Or(part.ReasoningContent, part.Reasoning)))
		for _, piece := range part.ToolCalls {
			r.calls.add(piece, streamed)
			if len(r.calls.all) > limit.CallsPerTurn {
				r.calls = assembly{}
				return len(c.Choices), &record.Failure{
					Kind:    record.OverLimit,
					Message: fmt.Sprintf("a reply asks for more than %d calls", limit.CallsPerTurn),
				}
			}
		}
	}
	if r.finish == "error" {
		return len(c.Choices), &record.Failure{Kind: record.Errored, Message: `the finish reason is "error"`}
	}
	return len(c.Choices), nil
}
