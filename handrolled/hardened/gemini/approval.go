package gemini

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/relay/relay/spec"
)

// errWaiting says that a call has no result yet, since a person must decide first.
var errWaiting = errors.New("the call waits for a decision")

// approve returns nil if the call may run. One that has no decision yet is added to those that wait.
func approve(job spec.Job, t *task, result *spec.Result) error {
	if !job.IsGated(t.Name) {
		return nil
	}
	if t.Ticket == "" {
		t.Ticket = rand.Text() // Providers use an id again, and a decision is for one call alone.
	} else if decision, found := decisionOn(job, t.Ticket); found && decision.Approved {
		return nil
	} else if found {
		return fmt.Errorf("the user refused this call, so the tool did not run. %s", decision.Reason)
	}
	result.Waiting = append(result.Waiting, spec.Call{ID: t.Ticket, Name: t.Name, Arguments: t.Arguments})
	return errWaiting
}

func decisionOn(job spec.Job, ticket string) (spec.Decision, bool) {
	for _, decision := range job.Decisions() {
		if decision.ID == ticket {
			return decision, true
		}
	}
	return spec.Decision{}, false
}

// resume goes on from a pause with the calls that were open, and does not ask the model for them again.
func (c *conversation) resume(ctx context.Context, job spec.Job) (result spec.Result, err error) {
	if job.Prompt != "" {
		return result, errors.New("calls wait for a decision, so the conversation takes no prompt")
	}
	open := c.Open
	c.Open = nil
	if c.callTools(ctx, c.speaker(job), open, &result); c.Open != nil {
		return result, nil
	}
	return c.loop(ctx, job, result)
}
