package converse

import (
	"encoding/json"
	"strings"
)

type message struct {
	Role    string  `json:"role"`
	Content []block `json:"content"`
}

// A block is one element of a message's content. It has one field, or none if it is of a kind that says nothing here.
type block struct {
	Text      *string     `json:"text"`
	Use       *toolUse    `json:"toolUse"`
	Result    *toolResult `json:"toolResult"`
	Reasoning *reasoning  `json:"reasoningContent"`
	Cited     *struct {
		Content []struct{ Text string }
	} `json:"citationsContent"`
	Guarded *struct {
		Text struct{ Text string }
	} `json:"guardContent"`
}

// serverToolUse is the type of a tool that the provider runs itself.
const serverToolUse = "server_tool_use"

type toolUse struct {
	ID    string          `json:"toolUseId"`
	Name  string          `json:"name"`
	Input json.RawMessage `json:"input"`
	Type  string          `json:"type"`
}

type toolResult struct {
	ID      string       `json:"toolUseId"`
	Content []resultPart `json:"content"`
	Status  string       `json:"status"`
	// served is true if it answers a tool that the provider ran.
	served bool
}

type resultPart struct {
	Text   *string         `json:"text"`
	JSON   json.RawMessage `json:"json"`
	Search *struct {
		Content []struct{ Text string }
	} `json:"searchResult"`
}

type reasoning struct {
	Text struct {
		Text      string `json:"text"`
		Signature string `json:"signature"`
	} `json:"reasoningText"`
	// Redacted is in Base64.
	Redacted string `json:"redactedContent"`
}

// isCall and isResult are false for the provider's own tools.
func (b block) isCall() bool { return b.Use != nil && b.Use.Type != serverToolUse }

func (b block) isResult() bool { return b.Result != nil && !b.Result.served }

// text returns the words in a block, also where they are cited or marked for a guardrail.
func (b block) text() string {
	switch {
	case b.Cited != nil:
		return joinTexts(b.Cited.Content)
	case b.Guarded != nil:
		return b.Guarded.Text.Text
	}
	return orZero(b.Text)
}

func (r *toolResult) failed() bool { return r.Status == "error" }

func (r *toolResult) output() string {
	var text strings.Builder
	for _, part := range r.Content {
		text.WriteString(orZero(part.Text))
		text.Write(part.JSON)
		if part.Search != nil {
			text.WriteString(joinTexts(part.Search.Content))
		}
	}
	return text.String()
}

// markServed finds the results of the provider's own tools.
func markServed(messages []message) {
	served := map[string]bool{}
	for _, m := range messages {
		for _, b := range m.Content {
			if b.Use != nil {
				served[b.Use.ID] = !b.isCall()
			} else if b.Result != nil {
				b.Result.served = served[b.Result.ID]
			}
		}
	}
}

func joinTexts(parts []struct{ Text string }) string {
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(part.Text)
	}
	return text.String()
}

func orZero[T any](value *T) (zero T) {
	if value == nil {
		return zero
	}
	return *value
}
