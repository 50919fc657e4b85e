package responses

import (
	"encoding/json"
	"strings"
)

// An item is one entry of a request's input or a response's output.
// Server-side tools give these fields other shapes, so each takes any value.
type item struct {
	Type      loose   `json:"type"`
	ID        loose   `json:"id"`
	Role      loose   `json:"role"`
	Phase     loose   `json:"phase"`
	CallID    loose   `json:"call_id"`
	Name      loose   `json:"name"`
	Arguments loose   `json:"arguments"`
	Encrypted loose   `json:"encrypted_content"`
	Content   content `json:"content"`
	Summary   content `json:"summary"`
	Output    content `json:"output"`
}

// kind returns the item's type, which a message and a reference may leave out.
func (i *item) kind() string {
	switch {
	case i.Type != "":
		return string(i.Type)
	case i.Role == "" && i.ID != "":
		return referenceItem
	}
	return messageItem
}

// text returns a call's arguments, and of any other item its words.
func (i *item) text() string {
	switch {
	case i.Type == callItem:
		return string(i.Arguments)
	case i.Type == reasoningItem && i.Content.text == "":
		return i.Summary.text
	}
	return i.Content.text
}

// A loose is a string, or the JSON text of any other value. Null is empty.
type loose string

// UnmarshalJSON accepts any value.
func (l *loose) UnmarshalJSON(data []byte) error {
	if data[0] == '"' || data[0] == 'n' {
		return json.Unmarshal(data, (*string)(l))
	}
	*l = loose(data)
	return nil
}

// A content is text that came as a string or in parts.
type content struct {
	text    string
	refusal bool
}

// UnmarshalJSON accepts any value. What is neither a string nor parts stays JSON text.
func (c *content) UnmarshalJSON(data []byte) error {
	var parts []struct{ Text, Refusal string }
	if data[0] != '[' || json.Unmarshal(data, &parts) != nil {
		return (*loose)(&c.text).UnmarshalJSON(data)
	}
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(part.Text + part.Refusal)
		c.refusal = c.refusal || part.Refusal != ""
	}
	c.text = text.String()
	return nil
}
