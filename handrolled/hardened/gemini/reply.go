package gemini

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

// A chunk is a JSON reply, or one event of a stream. Both have the same shape.
type chunk struct {
	Candidates []struct {
		Content struct {
			Parts []part
		}
		FinishReason, FinishMessage, ContinuationToken string
	}
	PromptFeedback struct {
		BlockReason, BlockReasonMessage string
	}
	Error         any
	UsageMetadata json.RawMessage // bridge
}

// A reply is what the model has said so far.
type reply struct {
	parts []part
	calls int
	// open is the call whose arguments are still coming, if any.
	open *part
	// finish is the reason why it ended, or why the prompt was blocked, and detail the provider's words on that.
	finish, detail string
	token          string
	show           func(string)
	usage          *usage // bridge
}

func (r *reply) readJSON(body io.Reader) error {
	data, err := io.ReadAll(body)
	if err != nil {
		return err
	}
	r.show = func(string) {}
	if err := r.addChunk(bytes.TrimPrefix(data, []byte("\uFEFF"))); err != nil {
		return err
	}
	if r.finish == "" && r.parts == nil {
		return fmt.Errorf("it has no candidate: %.2000s", bytes.TrimSpace(data))
	}
	return nil
}

func (r *reply) addChunk(data []byte) error {
	var next chunk
	if err := json.Unmarshal(data, &next); err != nil {
		return fmt.Errorf("%w: %.2000s", err, data)
	}
	if next.Error != nil {
		return fmt.Errorf("the provider failed: %.2000s", data)
	}
	r.count(next.UsageMetadata) // bridge
	if feedback := next.PromptFeedback; feedback.BlockReason != "" {
		r.finish, r.detail = feedback.BlockReason, "the prompt was blocked. "+feedback.BlockReasonMessage
	}
	if len(next.Candidates) == 0 {
		return nil
	}
	candidate := next.Candidates[0]
	for _, p := range candidate.Content.Parts {
		if err := r.addPart(p); err != nil {
			return err
		}
	}
	if r.finish == "" || r.finish == "STOP" {
		r.finish, r.detail = cmp.Or(candidate.FinishReason, r.finish), candidate.FinishMessage
	}
	r.token = cmp.Or(candidate.ContinuationToken, r.token)
	return nil
}

func (r *reply) addPart(p part) error {
	if r.finish == "STOP" && (p.Text != "" || p.FunctionCall != nil) {
		r.finish = "" // After running code, a reply goes on past a STOP. Only another one ends it.
	}
	if !p.Thought {
		r.show(p.Text)
	}
	if p.FunctionCall != nil {
		return r.addCall(p)
	}
	r.parts = append(r.parts, p)
	return nil
}

// check returns an error unless the reply is a whole answer, or has calls that may run.
func (r *reply) check() error {
	calls := len(r.tasks())
	switch {
	case r.finish == "UNEXPECTED_TOOL_CALL" && calls > 0: // The model is told that it has no such tool.
	case r.finish != "STOP" && r.finish != "":
		return fmt.Errorf("the reply was cut short: finish reason %s", strings.TrimSpace(r.finish+" "+r.detail))
	case calls == 0 && strings.TrimSpace(r.text()) == "":
		return fmt.Errorf("the model gave no answer (finish reason %q)", r.finish)
	}
	return nil
}

func (r *reply) text() string {
	var text strings.Builder
	for _, p := range r.parts {
		if !p.Thought {
			text.WriteString(p.Text)
		}
	}
	return text.String()
}

// echo returns the parts as they came, since a signature must stay on its own. Only bare pieces of text are joined.
func (r *reply) echo() (parts []any) {
	var text strings.Builder
	for i, p := range r.parts {
		if !p.isBareText() {
			parts = append(parts, p.echo())
			continue
		}
		text.WriteString(p.Text)
		goesOn := i+1 < len(r.parts) && r.parts[i+1].isBareText() && r.parts[i+1].Thought == p.Thought
		if !goesOn && text.Len() > 0 { // An empty text gets the next request rejected.
			joined := p.echo()
			joined["text"] = text.String()
			parts = append(parts, joined)
			text.Reset()
		}
	}
	return parts
}

func (r *reply) tasks() (tasks []*task) {
	for _, p := range r.parts {
		if call := p.FunctionCall; call != nil {
			arguments, ok := call.arguments()
			tasks = append(tasks, &task{Call: spec.Call{ID: call.ID, Name: call.Name, Arguments: arguments}, Broken: !ok})
		}
	}
	return tasks
}
