// Package hardened is the hand-rolled loop made to survive what real providers
// send. It needs the standard library and spec alone, so it can be copied.
package hardened

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strings"

	"github.com/relay/relay/spec"
)

type textMessage struct {
	Role       string `json:"role"`
	Content    string `json:"content"`
	ToolCallID string `json:"tool_call_id,omitempty"`
}

type conversation struct {
	Messages []any
	// Open holds all calls of the last reply while any of them waits.
	Open  []*task // approval
	floor         // team
}

func (c *conversation) run(ctx context.Context, job spec.Job) (spec.Result, error) {
	if c.Open != nil { // approval
		return c.resume(ctx, job) // approval
	} // approval
	c.Messages = append(c.Messages, textMessage{Role: "user", Content: job.Prompt})
	return c.loop(ctx, job, spec.Result{})
}

func (c *conversation) loop(ctx context.Context, job spec.Job, result spec.Result) (spec.Result, error) {
	for range job.MaxModelCalls {
		job := c.nextSpeaker(job) // team
		reply, err := completeOrRetry(ctx, job, c.Messages)
		if err != nil {
			return result, err
		}
		traceReply(job, reply, &result) // bridge
		if reply.finish == "length" || reply.finish == "content_filter" {
			return result, fmt.Errorf("the reply was cut short: finish reason %s", reply.finish)
		}
		// The calls decide, not the finish reason: providers send calls with "stop", or with none.
		if len(reply.calls) == 0 {
			result.Answer, result.Stop = reply.text.String(), reply.finish
			if strings.TrimSpace(result.Answer) == "" {
				return result, fmt.Errorf("the model gave no answer (finish reason %q) %s", reply.finish, reply.refusal.String())
			}
			c.Messages = append(c.Messages, reply.echo()) // memory
			return result, nil
		}

		c.Messages = append(c.Messages, reply.echo())
		c.callTools(ctx, job, reply.tasks(), &result)
		if c.Open != nil { // approval
			return result, nil // approval
		} // approval
	}
	return result, fmt.Errorf("no answer within the limit of %d model calls", job.MaxModelCalls)
}

func complete(ctx context.Context, job spec.Job, messages []any) (*reply, error) {
	if job.System != "" {
		messages = append([]any{textMessage{Role: "system", Content: job.System}}, messages...)
	}
	body, err := json.Marshal(requestBody(job, messages))
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, job.BaseURL+"/chat/completions", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Authorization", "Bearer "+job.APIKey)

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
	whole.settleCalls(len(messages))
	return whole, nil
}

func requestBody(job spec.Job, messages []any) map[string]any {
	body := map[string]any{"model": job.Model, "messages": messages}
	var tools []any
	for _, tool := range job.Tools {
		tools = append(tools, map[string]any{"type": "function", "function": tool})
	}
	if tools != nil {
		body["tools"] = tools
	}
	if job.Stream {
		askForStream(job, body)
	}

	// Held equal: the shared settings.
	if job.MaxTokens > 0 {
		body[job.MaxTokensField] = job.MaxTokens
	}
	if job.Temperature != nil {
		body["temperature"] = *job.Temperature
	}
	if job.Seed != nil {
		body["seed"] = *job.Seed
	}
	maps.Copy(body, job.Extra)

	return body
}
