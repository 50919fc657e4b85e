package hardened

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/relay/relay/spec"
)

const (
	maxReplyBytes = 64 << 20
	maxErrorBytes = 64 << 10
	maxCalls      = 1024
)

// A chunk is one event of a stream, or a whole JSON reply.
type chunk struct {
	Error   any `json:"error"`
	Choices []struct {
		Message      part   `json:"message"`
		Delta        part   `json:"delta"`
		FinishReason string `json:"finish_reason"`
		Usage        *usage `json:"usage"` // bridge
	} `json:"choices"`
	usageFields // bridge
}

type part struct {
	Content          any               `json:"content"`
	Refusal          string            `json:"refusal"`
	Reasoning        string            `json:"reasoning"`
	ReasoningContent string            `json:"reasoning_content"`
	ReasoningDetails []json.RawMessage `json:"reasoning_details"`
	ToolCalls        []fragment        `json:"tool_calls"`
}

// A reply is what the model has said so far.
type reply struct {
	text, refusal, reasoning, reasoningContent strings.Builder

	hasContent       bool
	reasoningDetails []json.RawMessage
	calls            []*toolCall
	byIndex          map[int]*toolCall
	finish           string
	show             func(string)
	usage            *usage // bridge
}

func (r *reply) readJSON(body io.ReadCloser) error {
	data, err := io.ReadAll(body)
	if err != nil {
		return err
	}
	choices, err := r.add(bytes.TrimPrefix(data, []byte("\uFEFF")), false)
	if err == nil && choices == 0 {
		return fmt.Errorf("it has no choices: %.2000s", data)
	}
	return err
}

func (r *reply) add(data []byte, streamed bool) (choices int, err error) {
	var next chunk
	if err := json.Unmarshal(data, &next); err != nil {
		return 0, fmt.Errorf("%w: %.2000s", err, data)
	}
	r.usage = cmp.Or(next.Usage, next.Groq.Usage, r.usage) // bridge
	failed := next.Error != nil
	// One choice was asked for, so a second one is more of the same reply.
	for _, choice := range next.Choices {
		r.usage = cmp.Or(next.Usage, choice.Usage, r.usage) // bridge
		r.finish = cmp.Or(choice.FinishReason, r.finish)
		if failed = failed || r.finish == "error"; streamed {
			r.addPart(choice.Delta, r.continued)
		} else {
			r.addPart(choice.Message, func(fragment) *toolCall { return nil })
		}
	}
	if failed {
		return 0, fmt.Errorf("the provider failed: %.2000s", bytes.TrimSpace(data))
	}
	if len(r.calls) > maxCalls {
		return 0, fmt.Errorf("it asks for more than %d calls", maxCalls)
	}
	return len(next.Choices), nil
}

func (r *reply) addPart(p part, continued func(fragment) *toolCall) {
	r.hasContent = r.hasContent || p.Content != nil
	switch content := p.Content.(type) {
	case string:
		r.text.WriteString(content)
	case []any:
		for _, item := range content {
			if piece, _ := item.(map[string]any); piece["type"] == "text" {
				text, _ := piece["text"].(string)
				r.text.WriteString(text)
			}
		}
	}
	r.refusal.WriteString(p.Refusal)
	r.reasoning.WriteString(p.Reasoning)
	r.reasoningContent.WriteString(p.ReasoningContent)
	r.reasoningDetails = append(r.reasoningDetails, p.ReasoningDetails...)
	for _, piece := range p.ToolCalls {
		r.addFragment(continued(piece), piece)
	}
}

// echo returns the reply as the provider sent it, no more and no less: some
// demand their reasoning back, and some reject a null content or an empty one.
func (r *reply) echo() any {
	var content *string
	if r.hasContent {
		content = new(r.text.String())
	}
	return struct {
		Role             string            `json:"role"`
		Content          *string           `json:"content"`
		Reasoning        string            `json:"reasoning,omitempty"`
		ReasoningContent string            `json:"reasoning_content,omitempty"`
		ReasoningDetails []json.RawMessage `json:"reasoning_details,omitempty"`
		ToolCalls        []*toolCall       `json:"tool_calls,omitempty"`
	}{"assistant", content, r.reasoning.String(), r.reasoningContent.String(), r.reasoningDetails, r.calls}
}

func (r *reply) tasks() (tasks []*task) {
	for _, call := range r.calls {
		tasks = append(tasks, &task{Call: spec.Call{ID: call.ID, Name: call.Function.Name, Arguments: call.Function.Arguments}, Broken: call.broken})
	}
	return tasks
}
