package main

import (
	"context"
	"encoding/json"
	"strings" // approval

	"github.com/firebase/genkit/go/ai"

	plumbing "github.com/relay/relay/framework/plumbing/go"
)

// tracer sums usage itself, because Generate returns that of the last call alone.
func tracer(api string, trace func(plumbing.Step), result *plumbing.Result) ai.ModelMiddleware {
	result.Usage = &plumbing.Usage{}
	var asked []*ai.ToolRequest
	return func(next ai.ModelFunc) ai.ModelFunc {
		return func(ctx context.Context, req *ai.ModelRequest, cb ai.ModelStreamCallback) (*ai.ModelResponse, error) {
			// Tools have no middleware: their outputs show in the next request.
			if n := len(req.Messages); asked == nil && n > 1 { // approval
				asked = (&ai.ModelResponse{Message: req.Messages[n-2]}).ToolRequests() // approval
			} // approval
			for _, part := range req.Messages[len(req.Messages)-1].Content {
				if part.Metadata["interruptResponse"] != nil { // approval
					continue // approval
				} // approval
				if part.IsToolResponse() {
					trace(toolStep(asked, part.ToolResponse))
				}
			}
			resp, err := next(ctx, req, cb)
			if err != nil {
				return nil, err
			}
			asked = resp.ToolRequests()
			step := plumbing.Step{Kind: plumbing.ModelStep, Text: resp.Text()}
			for _, c := range asked {
				step.Calls = append(step.Calls, plumbing.Call{ID: c.Ref, Name: c.Name, Arguments: arguments(c)})
			}
			trace(step)
			result.Usage.Input += resp.Usage.InputTokens
			result.Usage.Output += resp.Usage.OutputTokens + thoughtsApart(api, resp.Usage)
			return resp, nil
		}
	}
}

func toolStep(asked []*ai.ToolRequest, response *ai.ToolResponse) plumbing.Step {
	step := plumbing.Step{Kind: plumbing.ToolStep, Name: response.Name}
	for _, c := range asked {
		if c.Ref == response.Ref && c.Name == response.Name {
			step.Arguments = arguments(c)
		}
	}
	switch output := response.Output.(type) {
	case string:
		step.Result = output
		if text, failed := strings.CutPrefix(output, gatedError); failed { // approval
			step.Result, step.Error = "", text // approval
		} // approval
	case map[string]any:
		step.Error, _ = output["error"].(string)
	}
	return step
}

func arguments(c *ai.ToolRequest) string {
	text, _ := json.Marshal(c.Input) // It was decoded from JSON.
	return string(text)
}
