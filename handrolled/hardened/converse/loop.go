// Package converse is the hand-rolled loop for Amazon Bedrock's Converse, made to survive what
// real providers send. It needs the standard library and spec alone, so it can be copied.
package converse

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"

	"github.com/relay/relay/spec"
)

// A message is one turn. Its blocks stay encoded, so that every request repeats them byte for byte.
type message struct {
	Role    string            `json:"role"`
	Content []json.RawMessage `json:"content"`
}

func (m message) hasCall() bool {
	return slices.ContainsFunc(m.Content, func(block json.RawMessage) bool { return bytes.HasPrefix(block, []byte(`{"toolUse"`)) })
}

type object = map[string]any

type conversation struct {
	Messages []message
	// Open holds all calls of the last reply while any of them waits.
	Open  []*task // approval
	floor         // team
}

func (c *conversation) add(role string, blocks ...any) {
	turn := message{Role: role}
	for _, block := range blocks {
		data, _ := json.Marshal(block) // It holds only text, and JSON that has been parsed.
		turn.Content = append(turn.Content, data)
	}
	c.Messages = append(c.Messages, turn)
}

func (c *conversation) run(ctx context.Context, job spec.Job) (spec.Result, error) {
	if c.Open != nil { // approval
		return c.resume(ctx, job) // approval
	} // approval
	c.add("user", object{"text": job.Prompt})
	return c.loop(ctx, job, spec.Result{})
}

func (c *conversation) loop(ctx context.Context, job spec.Job, result spec.Result) (spec.Result, error) {
	for range job.MaxModelCalls {
		job := c.nextSpeaker(job) // team
		reply, err := completeOrRetry(ctx, job, requestBody(job, c.Messages))
		if err != nil {
			return result, err
		}
		reply.settleIDs(len(c.Messages))
		traceReply(job, reply, &result) // bridge
		if err := reply.check(); err != nil {
			return result, err
		}
		c.add("assistant", reply.echo()...)

		// The calls decide, not the stop reason: some models send calls with "end_turn".
		if len(reply.calls) == 0 {
			result.Answer, result.Stop = reply.text(), reply.stopReason
			return result, nil
		}
		c.callTools(ctx, job, reply.tasks(), &result)
		if c.Open != nil { // approval
			return result, nil // approval
		} // approval
	}
	return result, fmt.Errorf("no answer within the limit of %d model calls", job.MaxModelCalls)
}

func complete(ctx context.Context, job spec.Job, body object) (*reply, error) {
	data, err := json.Marshal(body)
	if err != nil {
		return nil, err
	}
	method, read := "/converse", (*reply).readJSON
	if job.Stream {
		method, read = "/converse-stream", (*reply).readStream
	}
	address := job.BaseURL + "/model/" + url.PathEscape(job.Model) + method // An ARN has slashes.
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(data))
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

	whole := &reply{show: job.Show}
	if err := read(whole, http.MaxBytesReader(nil, response.Body, maxReplyBytes)); err != nil {
		return nil, fmt.Errorf("reading the reply: %w", err)
	}
	return whole, nil
}

// noTool is offered by an agent without tools that takes over a history with calls, which the API refuses otherwise.
var noTool = spec.Tool{Name: "no_tool", Description: "Never call this.", Parameters: json.RawMessage(`{"type":"object"}`)}

func requestBody(job spec.Job, messages []message) object {
	body := object{"messages": messages}
	if job.System != "" {
		body["system"] = []object{{"text": job.System}}
	}
	if len(job.Tools) == 0 && slices.ContainsFunc(messages, message.hasCall) {
		job.Tools = []spec.Tool{noTool}
	}
	var tools []object
	for _, tool := range job.Tools {
		described := object{"name": tool.Name, "inputSchema": object{"json": tool.Parameters}}
		if tool.Description != "" { // An empty one is refused.
			described["description"] = tool.Description
		}
		tools = append(tools, object{"toolSpec": described})
	}
	if tools != nil {
		body["toolConfig"] = object{"tools": tools}
	}

	// Held equal: the shared settings.
	config := object{}
	if job.MaxTokens > 0 {
		config["maxTokens"] = job.MaxTokens
	}
	if job.Temperature != nil {
		config["temperature"] = *job.Temperature
	}
	extra, _ := job.Extra["inferenceConfig"].(object)
	maps.Copy(config, extra)
	maps.Copy(body, job.Extra)
	body["inferenceConfig"] = config

	return body
}
