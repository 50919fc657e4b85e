package chat

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

type requestBody struct {
	Model         string `json:"model"`
	Stream        bool   `json:"stream"`
	StreamOptions struct {
		IncludeUsage bool `json:"include_usage"`
	} `json:"stream_options"`
	Parallel any       `json:"parallel_tool_calls"`
	Messages []Message `json:"messages"`
	Tools    []struct {
		Function spec.Tool `json:"function"`
	} `json:"tools"`
}

// A Message is one entry of a request's history.
type Message struct {
	Role       string      `json:"role"`
	Content    content     `json:"content"`
	ToolCalls  []callEntry `json:"tool_calls"`
	ToolCallID string      `json:"tool_call_id"`
}

// Messages returns the history of a request that [API.Parse] has accepted, as the client grouped it.
func Messages(request *wire.Request) []Message {
	var body requestBody
	_ = json.Unmarshal(request.Body, &body)
	return body.Messages
}

// Parse implements [wire.API].
func (API) Parse(_ string, data []byte, _ *wire.Store) (wire.Request, error) {
	var body requestBody
	if err := json.Unmarshal(data, &body); err != nil {
		return wire.Request{}, fmt.Errorf("the request is not chat-completions JSON: %w", err)
	}
	if len(body.Messages) == 0 {
		return wire.Request{}, errors.New("the request has no messages")
	}
	request := wire.Request{
		Model: body.Model, Stream: body.Stream, WantsUsage: !body.Stream || body.StreamOptions.IncludeUsage,
		OneCall:  body.Parallel == false,
		Messages: len(body.Messages), Items: make([]wire.Item, 0, len(body.Messages)),
	}
	for _, tool := range body.Tools {
		request.Tools = append(request.Tools, tool.Function)
	}
	for _, message := range body.Messages {
		if message.Content != "" || len(message.ToolCalls) == 0 {
			request.Items = append(request.Items, wire.Item{
				Kind: kindOf(message.Role), Text: string(message.Content), Call: spec.Call{ID: message.ToolCallID},
			})
		}
		for _, entry := range message.ToolCalls {
			call := spec.Call{ID: entry.ID, Name: entry.Function.Name, Arguments: string(entry.Function.Arguments)}
			request.Items = append(request.Items, wire.Item{Kind: wire.Call, Call: call})
		}
	}
	return request, nil
}

func kindOf(role string) wire.Kind {
	switch role {
	case "system", "developer":
		return wire.System
	case "assistant":
		return wire.Text
	case "tool":
		return wire.Result
	}
	return wire.User
}

// Facets implements [wire.API].
func (API) Facets(request *wire.Request) map[string]string {
	facets := request.TopLevel("messages", "tools")
	for _, message := range Messages(request) {
		facets[message.Role+" message"] += string(message.Content)
	}
	var body struct {
		Tools []struct{ Function map[string]json.RawMessage }
	}
	_ = json.Unmarshal(request.Body, &body)
	for i, tool := range request.Tools {
		facets["tool order"] = strings.Join(wire.ToolNames(request.Tools), ", ")
		for name, value := range body.Tools[i].Function {
			if name != "name" {
				facets[tool.Name+" "+name] = rawjson.Canonical(string(value))
			}
		}
	}
	return facets
}

// Settings implements [wire.API].
func (API) Settings(request *wire.Request) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(request.TopLevel("messages", "tools"))), func(name string) bool {
		return name == "model" || name == "stream" || name == "tool_choice"
	})
}

type callEntry struct {
	ID       string `json:"id"`
	Function struct {
		Name      string    `json:"name"`
		Arguments arguments `json:"arguments"`
	} `json:"function"`
}

// A content is text that came as a string, as null, or as parts.
type content string

// UnmarshalJSON accepts every form of content. An object stays JSON text.
func (t *content) UnmarshalJSON(data []byte) error {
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
			*t = content(text.String())
			return nil
		}
	}
	*t = content(data)
	return nil
}

// An arguments is JSON text that came inside a string, as it should, or bare.
type arguments string

// UnmarshalJSON accepts both forms, and null.
func (a *arguments) UnmarshalJSON(data []byte) error {
	if data[0] == '"' || data[0] == 'n' {
		return json.Unmarshal(data, (*string)(a))
	}
	*a = arguments(data)
	return nil
}
