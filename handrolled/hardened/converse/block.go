package converse

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
)

type toolUse struct {
	ID    string          `json:"toolUseId"`
	Name  string          `json:"name"`
	Input json.RawMessage `json:"input"`
	Type  string          `json:"type,omitempty"`
}

type toolResult struct {
	ID      string `json:"toolUseId"`
	Content []any  `json:"content"`
	Status  string `json:"status,omitempty"`
	Type    string `json:"type,omitempty"`
}

type reasoning struct {
	Text, Signature string
	RedactedContent []byte
}

type delta struct {
	Text             string
	ReasoningContent reasoning
	ToolUse          *struct{ Input string }
	ToolResult       []json.RawMessage
}

// A block is one part of a reply: what it started with, and what its deltas have added.
type block struct {
	text, thought, signature, redacted, input []byte
	use                                       *toolUse
	// result is that of a tool which the provider ran.
	result *toolResult
}

// UnmarshalJSON reads a whole block, or the start of a streamed one.
func (b *block) UnmarshalJSON(data []byte) error {
	var whole struct {
		Text             string
		CitationsContent struct{ Content []struct{ Text string } }
		ReasoningContent struct {
			ReasoningText   reasoning
			RedactedContent []byte
		}
		ToolUse    *toolUse
		ToolResult *toolResult
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber() // A result goes back to the provider with every digit.
	err := decoder.Decode(&whole)
	b.use, b.result, b.redacted = whole.ToolUse, whole.ToolResult, whole.ReasoningContent.RedactedContent
	b.add(delta{Text: whole.Text, ReasoningContent: whole.ReasoningContent.ReasoningText})
	for _, cited := range whole.CitationsContent.Content {
		b.text = append(b.text, cited.Text...)
	}
	return err
}

func (b *block) add(d delta) {
	b.text = append(b.text, d.Text...)
	b.thought = append(b.thought, d.ReasoningContent.Text...)
	b.signature = append(b.signature, d.ReasoningContent.Signature...)
	b.redacted = append(b.redacted, d.ReasoningContent.RedactedContent...)
	if d.ToolUse != nil {
		b.input = append(b.input, d.ToolUse.Input...)
	}
	for _, content := range d.ToolResult {
		b.result.Content = append(b.result.Content, content)
	}
}

// arguments returns a call's deltas, or without any what it started with. It never repairs: a repaired value would parse, and be wrong.
func (b *block) arguments() (text string, ok bool) {
	text = cmp.Or(string(bytes.TrimSpace(b.input)), string(b.use.Input))
	if text == "" || text == "null" {
		return "{}", true
	}
	return text, text[0] == '{' && json.Valid([]byte(text))
}

var notInName = regexp.MustCompile(`[^\w-]`)

// echo returns what goes back of a block beside its text, or nil. Reasoning without a signature does not:
// the models that check one refuse it, and some others refuse any.
func (b *block) echo() object {
	switch {
	case b.use != nil:
		input, ok := b.arguments()
		if !ok {
			input = "{}" // The history takes only an object.
		}
		// A name that the model made up may be one that the API refuses.
		name := fmt.Sprintf("%.64s", notInName.ReplaceAllString(cmp.Or(b.use.Name, "_"), "_"))
		return object{"toolUse": toolUse{ID: b.use.ID, Name: name, Input: json.RawMessage(input), Type: b.use.Type}}
	case b.result != nil:
		return object{"toolResult": b.result}
	case len(b.redacted) > 0:
		return object{"reasoningContent": object{"redactedContent": b.redacted}}
	case len(b.signature) > 0:
		return object{"reasoningContent": object{"reasoningText": object{"text": string(b.thought), "signature": string(b.signature)}}}
	}
	return nil
}
