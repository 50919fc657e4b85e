package converse

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/relay/relay/spec"
)

// A task is a call of the model's, with what has come of it.
type task struct {
	spec.Call
	Broken bool
	Output string
	Done   bool          // approval
	Ticket string        // approval
	Child  *conversation // team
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
			t.Output = "error: " + err.Error() // Some models refuse a result's status, and all can read this.
		} else if strings.TrimSpace(output) == "" {
			t.Output = "(no output)" // A blank text gets the next request rejected.
		}
	}
	if c.Open != nil { // approval
		return // approval
	} // approval
	var results []any
	for _, t := range tasks {
		// It goes as text even if it is JSON, since a json block takes only an object.
		results = append(results, object{"toolResult": toolResult{ID: t.ID, Content: []any{object{"text": t.Output}}}})
	}
	c.add("user", results...)
}

func (c *conversation) callTool(ctx context.Context, job spec.Job, t *task, result *spec.Result) (string, error) {
	if ctx.Err() != nil {
		return "", errors.New("the prompt was cancelled, so the tool did not run")
	}
	if t.Broken {
		return "", errors.New("the input is not a valid JSON object, so the tool did not run")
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
