// Package agent is a small tool-calling loop, here to be tested with relaytest and stubprovider.
package agent

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
)

// An Agent answers prompts with a chat-completions provider and its tools.
type Agent struct {
	BaseURL, APIKey, Model string
	Tools                  []Tool
}

// A Tool is a function that the model may ask for.
type Tool struct {
	Name        string                                                      `json:"name"`
	Description string                                                      `json:"description"`
	Parameters  json.RawMessage                                             `json:"parameters"`
	Call        func(ctx context.Context, arguments string) (string, error) `json:"-"`
}

type message struct {
	Role       string `json:"role"`
	Content    string `json:"content,omitempty"`
	ToolCallID string `json:"tool_call_id,omitempty"`
	ToolCalls  []struct {
		ID       string   `json:"id"`
		Type     string   `json:"type"`
		Function function `json:"function"`
	} `json:"tool_calls,omitempty"`
}

type function struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

const maxModelCalls = 8

// Ask runs the loop until the model answers.
func (a Agent) Ask(ctx context.Context, prompt string) (string, error) {
	messages := []message{{Role: "user", Content: prompt}}
	for range maxModelCalls {
		reply, err := a.complete(ctx, messages)
		if err != nil || len(reply.ToolCalls) == 0 {
			return reply.Content, err
		}
		messages = append(messages, reply)
		for _, call := range reply.ToolCalls {
			result, err := a.call(ctx, call.Function)
			if err != nil {
				result = "error: " + err.Error()
			}
			messages = append(messages, message{Role: "tool", ToolCallID: call.ID, Content: result})
		}
	}
	return "", fmt.Errorf("no answer within the limit of %d model calls", maxModelCalls)
}

func (a Agent) call(ctx context.Context, asked function) (string, error) {
	for _, tool := range a.Tools {
		if tool.Name == asked.Name {
			return tool.Call(ctx, asked.Arguments)
		}
	}
	return "", fmt.Errorf("unknown tool %q", asked.Name)
}

func (a Agent) complete(ctx context.Context, messages []message) (message, error) {
	var tools []any
	for _, tool := range a.Tools {
		tools = append(tools, map[string]any{"type": "function", "function": tool})
	}
	body, err := a.post(ctx, map[string]any{"model": a.Model, "messages": messages, "tools": tools})
	if err != nil {
		return message{}, err
	}
	var reply struct {
		Choices []struct{ Message message }
	}
	if err := json.Unmarshal(body, &reply); err != nil || len(reply.Choices) == 0 {
		return message{}, errors.Join(fmt.Errorf("the provider said: %s", body), err)
	}
	said := reply.Choices[0].Message
	if said.Content == "" && len(said.ToolCalls) == 0 {
		return said, errors.New("the model gave no answer")
	}
	return said, nil
}

func (a Agent) post(ctx context.Context, fields map[string]any) ([]byte, error) {
	body, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, a.BaseURL+"/chat/completions",
		bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Authorization", "Bearer "+a.APIKey)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	return io.ReadAll(response.Body)
}
