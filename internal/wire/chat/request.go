// Package chat reads a chat-completions request, however a path spelled it.
package chat

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/relay/relay/spec"
)

// A Request holds the parts of a request that relay acts on.
type Request struct {
	Model         string `json:"model"`
	Stream        bool   `json:"stream"`
	StreamOptions struct {
		IncludeUsage bool `json:"include_usage"`
	} `json:"stream_options"`
	Messages []Message `json:"messages"`
	Tools    []struct {
		Function spec.Tool `json:"function"`
	} `json:"tools"`
}

// A Message is one entry of the history.
type Message struct {
	Role      string `json:"role"`
	Content   Text   `json:"content"`
	ToolCalls []struct {
		ID       string `json:"id"`
		Function struct {
			Name      string    `json:"name"`
			Arguments Arguments `json:"arguments"`
		} `json:"function"`
	} `json:"tool_calls"`
	ToolCallID string `json:"tool_call_id"`
}

// Parse reads a request's body.
func Parse(body []byte) (*Request, error) {
	var request Request
	if err := json.Unmarshal(body, &request); err != nil {
		return nil, fmt.Errorf("the request is not chat-completions JSON: %w", err)
	}
	if len(request.Messages) == 0 {
		return nil, errors.New("the request has no messages")
	}
	return &request, nil
}

// Calls returns the calls that an assistant message echoes.
func (m Message) Calls() []spec.Call {
	calls := make([]spec.Call, len(m.ToolCalls))
	for i, call := range m.ToolCalls {
		calls[i] = spec.Call{ID: call.ID, Name: call.Function.Name, Arguments: string(call.Function.Arguments)}
	}
	return calls
}

// Offered returns the request's tools.
func (r *Request) Offered() []spec.Tool {
	tools := make([]spec.Tool, len(r.Tools))
	for i, tool := range r.Tools {
		tools[i] = tool.Function
	}
	return tools
}

// TextOf joins the text of all messages with one of the given roles.
func (r *Request) TextOf(roles ...string) string {
	var texts []string
	for _, message := range r.Messages {
		for _, role := range roles {
			if message.Role == role {
				texts = append(texts, string(message.Content))
			}
		}
	}
	return strings.Join(texts, "\n")
}

// Text is content that came as a string, as null, or as parts, of which it keeps the text.
type Text string

// UnmarshalJSON accepts every form of content. An object stays JSON text.
func (t *Text) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"', 'n':
		return json.Unmarshal(data, (*string)(t))
	case '[':
		var parts []struct{ Type, Text string }
		if json.Unmarshal(data, &parts) == nil {
			var text strings.Builder
			for _, part := range parts {
				if part.Type == "text" || part.Type == "" {
					text.WriteString(part.Text)
				}
			}
			*t = Text(text.String())
			return nil
		}
	}
	*t = Text(data)
	return nil
}

// Arguments is JSON text that came inside a string, as it should, or bare.
type Arguments string

// UnmarshalJSON accepts both forms, and null.
func (a *Arguments) UnmarshalJSON(data []byte) error {
	if data[0] == '"' || data[0] == 'n' {
		return json.Unmarshal(data, (*string)(a))
	}
	*a = Arguments(data)
	return nil
}
