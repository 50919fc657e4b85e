// Package gemini is the hand-rolled loop for Google's generateContent, made to survive what
// real providers send. It needs the standard library and spec alone, so it can be copied.
package gemini

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"github.com/relay/relay/spec"
)

// A content is one turn. Its parts stay encoded, so that every request repeats them byte for byte.
type content struct {
	Role  string            `json:"role"`
	Parts []json.RawMessage `json:"parts"`
}

type conversation struct {
	Contents []content
	// Open holds all calls of the last reply while any of them waits.
	Open  []*task // approval
	floor         // team
}

func (c *conversation) add(role string, parts ...any) {
	turn := content{Role: role}
	for _, part := range parts {
		data, _ := json.Marshal(part) // It holds only text, and JSON that has been parsed.
		turn.Parts = append(turn.Parts, data)
	}
	c.Contents = append(c.Contents, turn)
}

func (c *conversation) run(ctx context.Context, job spec.Job) (spec.Result, error) {
	if c.Open != nil { // approval
		return c.resume(ctx, job) // approval
	} // approval
	c.add("user", map[string]string{"text": job.Prompt})
	return c.loop(ctx, job, spec.Result{})
}

func (c *conversation) loop(ctx context.Context, job spec.Job, result spec.Result) (spec.Result, error) {
	var begun reply // One that the provider has broken off, and will go on with.
	for range job.MaxModelCalls {
		job := c.nextSpeaker(job) // team
		reply, err := completeOrRetry(ctx, job, requestBody(job, c.Contents, begun.token))
		if err != nil {
			return result, err
		}
		traceReply(job, reply, &result) // bridge
		reply.parts, begun.parts, begun.token = append(begun.parts, reply.parts...), nil, ""
		if reply.finish == "CONTINUATION" && reply.token != "" {
			begun = *reply
			continue
		}
		if err := reply.check(); err != nil {
			return result, err
		}
		c.add("model", reply.echo()...)

		// The calls decide, since a reply with calls ends in STOP too.
		tasks := reply.tasks()
		if len(tasks) == 0 {
			result.Answer, result.Stop = reply.text(), reply.finish
			return result, nil
		}
		c.callTools(ctx, job, tasks, &result)
		if c.Open != nil { // approval
			return result, nil // approval
		} // approval
	}
	return result, fmt.Errorf("no answer within the limit of %d model calls", job.MaxModelCalls)
}

func complete(ctx context.Context, job spec.Job, body map[string]any) (*reply, error) {
	data, err := json.Marshal(body)
	if err != nil {
		return nil, err
	}
	method, read := ":generateContent", (*reply).readJSON
	if job.Stream {
		method, read = ":streamGenerateContent?alt=sse", (*reply).readStream
	}
	address := job.BaseURL + "/models/" + url.PathEscape(strings.TrimPrefix(job.Model, "models/")) + method
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("X-Goog-Api-Key", job.APIKey)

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

func requestBody(job spec.Job, contents []content, continuationToken string) map[string]any {
	body := map[string]any{"contents": contents}
	if job.System != "" {
		body["systemInstruction"] = map[string]any{"parts": []any{map[string]string{"text": job.System}}}
	}
	var functions []any
	for _, tool := range job.Tools {
		// The older field, parameters, refuses much of JSON Schema.
		functions = append(functions, map[string]any{"name": tool.Name, "description": tool.Description, "parametersJsonSchema": tool.Parameters})
	}
	if functions != nil {
		body["tools"] = []any{map[string]any{"functionDeclarations": functions}}
	}
	if continuationToken != "" {
		body["continuationToken"] = continuationToken
	}

	// Held equal: the shared settings.
	config := map[string]any{}
	if job.MaxTokens > 0 {
		config["maxOutputTokens"] = job.MaxTokens
	}
	if job.Temperature != nil {
		config["temperature"] = *job.Temperature
	}
	if job.Seed != nil {
		config["seed"] = *job.Seed
	}
	extra, _ := job.Extra["generationConfig"].(map[string]any)
	maps.Copy(config, extra)
	maps.Copy(body, job.Extra)
	body["generationConfig"] = config

	return body
}
