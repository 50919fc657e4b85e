// Package reply is the judge's reader of what a live or recorded provider sent.
// It shares no code with the hardened loop, so that one checks the other.
package reply

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/chat"
	"github.com/relay/relay/spec"
)

type chunk struct {
	Error   json.RawMessage `json:"error"`
	Object  json.RawMessage `json:"object"`
	Choices []choice        `json:"choices"`
	Usage   *usage          `json:"usage"`
	Groq    struct {
		Usage *usage `json:"usage"`
	} `json:"x_groq"`
}

func (c chunk) failed() bool {
	return !slices.Contains([]string{"", "null", `""`, "false", "{}"}, string(c.Error)) || string(c.Object) == `"error"`
}

type choice struct {
	Index   int      `json:"index"`
	Message *message `json:"message"`
	Delta   *message `json:"delta"`
	Finish  string   `json:"finish_reason"`
	Usage   *usage   `json:"usage"`
}

// standsAlone is false for a first choice that announces calls and leaves them to later ones.
func (c choice) standsAlone() bool {
	return c.Message != nil && (len(c.Message.ToolCalls) > 0 || c.Finish != "tool_calls")
}

type message struct {
	Content          chat.Text  `json:"content"`
	Refusal          chat.Text  `json:"refusal"`
	Reasoning        chat.Text  `json:"reasoning"`
	ReasoningContent chat.Text  `json:"reasoning_content"`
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
	// firstOnly leaves out every choice but the one with index 0.
	firstOnly bool
	// firstEnded and otherEnded say which choices have had a finish reason.
	firstEnded, otherEnded bool
}

// Read says what a reply means. It accepts every dialect that the stub speaks.
func Read(status int, body []byte) record.Said {
	if status < 200 || status > 299 {
		return record.Said{Failure: statusFailure(status, body)}
	}
	var r reader
	var failure *record.Failure
	if IsStream(body) {
		// Choices that each have an end are alternatives, asked for with n. Others are parts of one reply.
		if failure = r.stream(body); r.firstEnded && r.otherEnded {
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
	if r.refused {
		said.Finish = "refusal"
	}
	if r.usage != nil {
		said.Usage = &spec.Usage{Input: int(r.usage.Input), Output: int(r.usage.Output)}
	}
	return said
}

func (r *reader) stream(body []byte) *record.Failure {
	chunks := 0
	for event := range Events(body) {
		data := bytes.TrimSpace(event.Data)
		switch {
		case len(data) > limit.Event:
			return &record.Failure{Kind: record.OverLimit, Message: "an event is larger than " + limit.Size(limit.Event)}
		case event.Name == "error":
			return bodyFailure(data)
		case string(data) == "[DONE]" && chunks == 0:
			return cut("the stream holds nothing but [DONE]")
		case string(data) == "[DONE]":
			return nil
		case event.Name == "ping":
			continue
		}
		chunks++
		if _, failure := r.add(data, true); failure != nil {
			return failure
		}
	}
	if r.finish == "" {
		return cut("the stream ended with no finish reason and no [DONE]")
	}
	return nil
}

func (r *reader) whole(body []byte) *record.Failure {
	body = bytes.TrimSpace(bytes.TrimPrefix(body, byteOrderMark))
	if len(body) == 0 {
		return cut("the reply is empty")
	}
	choices, failure := r.add(body, false)
	if choices > 0 {
		return failure
	}
	if errorMessage(body) != "" {
		return bodyFailure(body)
	}
	return cmp.Or(failure, cut("the reply has no choices: "+excerpt(string(body))))
}

func (r *reader) add(data []byte, streamed bool) (choices int, failure *record.Failure) {
	var c chunk
	if err := json.Unmarshal(data, &c); err != nil {
		return 0, cut(fmt.Sprintf("the reply is not chat-completions JSON (%v): %s", err, excerpt(string(data))))
	}
	if c.failed() {
		return 0, bodyFailure(data)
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
			continue
		}
		r.refused = r.refused || part.Refusal != ""
		r.text.WriteString(string(part.Content + part.Refusal))
		r.reasoning.WriteString(string(cmp.Or(part.ReasoningContent, part.Reasoning)))
		for _, piece := range part.ToolCalls {
			if r.calls.add(piece, streamed); len(r.calls.all) > limit.CallsPerTurn {
				r.calls = assembly{}
				return len(c.Choices), &record.Failure{
					Kind: record.OverLimit, Message: fmt.Sprintf("a reply asks for more than %d calls", limit.CallsPerTurn),
				}
			}
		}
	}
	if r.finish == "error" {
		return len(c.Choices), &record.Failure{Kind: record.Errored, Message: `the finish reason is "error"`}
	}
	return len(c.Choices), nil
}
