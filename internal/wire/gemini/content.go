package gemini

import (
	"encoding/json"
	"slices"
	"strings"
)

// A content is one entry of a history, or what a reply holds.
type content struct {
	Role  string         `json:"role"`
	Parts repeated[part] `json:"parts"`
}

func (c content) isModels() bool {
	return strings.EqualFold(c.Role, "model") || strings.EqualFold(c.Role, "assistant")
}

func (c content) has(matches func(part) bool) bool { return slices.ContainsFunc(c.Parts, matches) }

func (c content) count(matches func(part) bool) (n int) {
	for _, p := range c.Parts {
		if matches(p) {
			n++
		}
	}
	return n
}

// text leaves out the model's thoughts.
func (c content) text() string {
	var text strings.Builder
	for _, p := range c.Parts {
		if !p.thought {
			text.WriteString(p.text)
		}
	}
	return text.String()
}

// A part is one element of a content, of any kind.
type part struct {
	// all holds each of its fields.
	all             message
	text, signature string
	thought         bool
	call, result    *function
}

// UnmarshalJSON accepts keys in either case.
func (p *part) UnmarshalJSON(data []byte) (err error) {
	p.all, err = bind(data, []binding{
		{"text", &p.text}, {"thought", &p.thought}, {"thoughtSignature", &p.signature},
		{"functionCall", &p.call}, {"functionResponse", &p.result},
	})
	return err
}

func (p part) isCall() bool { return p.call != nil }

func (p part) isResult() bool { return p.result != nil }

func (p part) isEmptyText() bool { return p.text == "" && p.all["text"] != nil }

// isServed reports whether the part is a tool that the provider runs itself, or its result.
func (p part) isServed() bool {
	return p.all["executableCode"] != nil || p.all["codeExecutionResult"] != nil || p.all["toolCall"] != nil ||
		p.all["toolResponse"] != nil
}

// A function is a call or a result.
type function struct {
	ID           string          `json:"id"`
	Name         string          `json:"name"`
	Args         json.RawMessage `json:"args"`
	Response     json.RawMessage `json:"response"`
	PartialArgs  []partialArg    `json:"partialArgs"`
	WillContinue bool            `json:"willContinue"`
}
