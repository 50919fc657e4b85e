package gemini

import (
	"context"
	"errors"
	"fmt"

	"github.com/relay/relay/spec"
)

// A task is a call of the model's, with what has come of it.
type task struct {
	spec.Call
	Broken, Failed bool
	Output         string
	Done           bool          // approval
	Ticket         string        // approval
	Child          *conversation // team
}

type functionResponse struct {
	// ID is sent only if the call had one: some endpoints refuse it.
	ID       string            `json:"id,omitempty"`
	Name     string            `json:"name"`
	Response map[string]string `json:"response"`
}

// callTools adds a result for each call to the history, or none while any call waits.
func (c *conversation) callTools(ctx context.Context, job spec.Job, tasks []*task, result *spec.Result) {
	for _, t := range tasks {
		if t.Done { // approval
			continue // approval
		} // approval
		output, err := c.callTool(ctx, job, t, result)
		if t.Done = !errors.Is(err, errWaiting); !t.Done { // approval
			c.Open = tasks // approval
			continue       // approval
		} // approval
		traceTool(job, t.Call, output, err) // bridge
		if t.Output = output; err != nil {
			t.Output, t.Failed = err.Error(), true
		}
	}
	if c.Open != nil { // approval
		return // approval
	} // approval
	// Calls often have no id, and then only the order says which result is whose.
	var results []any
	for _, t := range tasks {
		response := map[string]string{"output": t.Output}
		if t.Failed {
			response = map[string]string{"error": t.Output}
		}
		results = append(results, map[string]any{"functionResponse": functionResponse{t.ID, t.Name, response}})
	}
	c.add("user", results...)
}

func (c *conversation) callTool(ctx context.Context, job spec.Job, t *task, result *spec.Result) (string, error) {
	if ctx.Err() != nil {
		return "", errors.New("the prompt was cancelled, so the tool did not run")
	}
	if t.Broken {
		return "", errors.New("the arguments are not a whole JSON object, so the tool did not run")
	}
	if agent, found := agentBehind(job, t.Name); found { // team
		return c.callAgent(ctx, job, agent, t, result) // team
	} // team
	for _, tool := range job.Tools {
		if tool.Name == t.Name {
			if err := approve(job, t, result); err != nil { // approval
				return "", err // approval
			} // approval
			return tool.Call(ctx, t.Arguments)
		}
	}
	return "", fmt.Errorf("unknown tool %q", t.Name)
}
