// Package messages is the hand-rolled loop for Anthropic's Messages API, made to survive what
// real providers send. It needs the standard library and spec alone, so it can be copied.
package messages

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strings"

	"github.com/relay/relay/spec"
)

type message struct {
	Role    string `json:"role"`
	Content any    `json:"content"`
}

type toolResult struct {
	Type      string `json:"type"`
	ToolUseID string `json:"tool_use_id"`
	Content   string `json:"content"`
	IsError   bool   `json:"is_error,omitempty"`
}

type conversation struct {
	Messages []message
	// Open holds all calls of the last reply while any of them waits.
	Open  []*task // approval
	floor         // team
}

func (c *conversation) run(ctx context.Context, job spec.Job) (spec.Result, error) {
	if c.Open != nil { // approval
		return c.resume(ctx, job) // approval
	} // approval
	c.Messages = append(c.Messages, message{Role: "user", Content: job.Prompt})
	return c.loop(ctx, job, spec.Result{})
}

func (c *conversation) loop(ctx context.Context, job spec.Job, result spec.Result) (spec.Result, error) {
	beforePause := ""
	for range job.MaxModelCalls {
		job := c.nextSpeaker(job) // team
		reply, err := completeOrRetry(ctx, job, c.Messages)
		if err != nil {
			return result, err
		}
		traceReply(job, reply, &result) // bridge
		switch reply.stopReason {
		case "max_tokens", "model_context_window_exceeded", "refusal", "schema_enforcement_failed":
			return result, fmt.Errorf("the reply was cut short: stop reason %s", reply.stopReason)
		}
		c.Messages = append(c.Messages, message{Role: "assistant", Content: reply.echo()})

		// The calls decide, not the stop reason: gateways send calls with "end_turn".
		switch {
		case len(reply.calls) > 0:
			beforePause = ""
			c.callTools(ctx, job, reply.tasks(), &result)
			if c.Open != nil { // approval
				return result, nil // approval
			} // approval
		case reply.stopReason == "pause_turn":
			beforePause += reply.text() // The model goes on when it is sent its own reply.
		case reply.stopReason == "tool_use":
			return result, errors.New("the model stopped to use a tool, but the reply has no call")
		case strings.TrimSpace(reply.text()) == "":
			return result, fmt.Errorf("the model gave no answer (stop reason %q)", reply.stopReason)
		default:
			result.Answer, result.Stop = beforePause+reply.text(), reply.stopReason
			return result, nil
		}
	}
	return result, fmt.Errorf("no answer within the limit of %d model calls", job.MaxModelCalls)
}

func complete(ctx context.Context, job spec.Job, messages []message) (*reply, error) {
	body, err := json.Marshal(requestBody(job, messages))
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, job.BaseURL+"/messages", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("X-Api-Key", job.APIKey)
	request.Header.Set("Anthropic-Version", "2023-06-01")

	response, err := job.HTTPClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode/100 != 2 {
		raw, _ := io.ReadAll(io.LimitReader(response.Body, maxErrorBytes))
		return nil, &refusal{response, raw}
	}

	whole, read := &reply{show: job.Show}, (*reply).readJSON
	if job.Stream {
		read = (*reply).readStream
	}
	if err := read(whole, http.MaxBytesReader(nil, response.Body, maxReplyBytes)); err != nil {
		return nil, fmt.Errorf("reading the reply: %w", err)
	}
	return whole, nil
}

func requestBody(job spec.Job, messages []message) map[string]any {
	body := map[string]any{"model": job.Model, "max_tokens": job.MaxTokens, "messages": messages}
	if job.System != "" {
		body["system"] = job.System
	}
	var tools []any
	for _, tool := range job.Tools {
		tools = append(tools, map[string]any{"name": tool.Name, "description": tool.Description, "input_schema": tool.Parameters})
	}
	if tools != nil {
		body["tools"] = tools
	}
	if job.Stream {
		askForStream(body)
	}

	// Held equal: the shared settings.
	if job.Temperature != nil {
		body["temperature"] = *job.Temperature
	}
	maps.Copy(body, job.Extra)

	return body
}
