// Package responses is the hand-rolled loop for OpenAI's Responses API, made to survive what
// real providers send. It needs the standard library and spec alone, so it can be copied.
package responses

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

// A conversation goes whole into every request, since many providers store nothing.
type conversation struct {
	Input []item
	// Open holds all calls of the last reply while any of them waits.
	Open  []*task // approval
	floor         // team
}

func (c *conversation) run(ctx context.Context, job spec.Job) (spec.Result, error) {
	if c.Open != nil { // approval
		return c.resume(ctx, job) // approval
	} // approval
	c.Input = append(c.Input, item{"role": "user", "content": job.Prompt})
	return c.loop(ctx, job, spec.Result{})
}

func (c *conversation) loop(ctx context.Context, job spec.Job, result spec.Result) (spec.Result, error) {
	for range job.MaxModelCalls {
		job := c.nextSpeaker(job) // team
		reply, err := completeOrRetry(ctx, job, c.Input)
		if err != nil {
			return result, err
		}
		traceReply(job, reply, &result) // bridge
		if reply.last.Status != "completed" {
			return result, fmt.Errorf("the response is %s: %s", reply.last.Status, reply.last.Incomplete.Reason)
		}
		for _, out := range reply.outputs {
			c.Input = append(c.Input, out.item)
		}
		if len(reply.calls) == 0 {
			result.Answer, result.Stop = reply.text(), reply.last.Status
			if strings.TrimSpace(result.Answer) == "" {
				return result, errors.New("the model gave no answer")
			}
			return result, nil
		}

		c.callTools(ctx, job, reply.tasks(), &result)
		if c.Open != nil { // approval
			return result, nil // approval
		} // approval
	}
	return result, fmt.Errorf("no answer within the limit of %d model calls", job.MaxModelCalls)
}

func complete(ctx context.Context, job spec.Job, input []item) (*reply, error) {
	body, err := json.Marshal(requestBody(job, input))
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, job.BaseURL+"/responses", bytes.NewReader(body))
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
	whole.settle(len(input))
	return whole, nil
}

func requestBody(job spec.Job, input []item) map[string]any {
	body := map[string]any{"model": job.Model, "input": input}
	if job.System != "" {
		body["instructions"] = job.System
	}
	var tools []any
	for _, tool := range job.Tools {
		// Without strict: false, OpenAI makes the model fill in every optional argument.
		tools = append(tools, map[string]any{
			"type": "function", "name": tool.Name, "description": tool.Description, "parameters": tool.Parameters, "strict": false,
		})
	}
	if tools != nil {
		body["tools"] = tools
	}
	if job.Stream {
		body["stream"] = true
	}

	// Held equal: the shared settings.
	if job.MaxTokens > 0 {
		body["max_output_tokens"] = job.MaxTokens
	}
	if job.Temperature != nil {
		body["temperature"] = *job.Temperature
	}
	maps.Copy(body, job.Extra)

	return body
}
