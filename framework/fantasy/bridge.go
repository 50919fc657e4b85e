package main

import (
	"context"

	"charm.land/fantasy"

	plumbing "github.com/relay/relay/framework/plumbing/go"
)

type tracer struct{ trace func(plumbing.Step) }

// beforeStep reports the step that just ended. It is the one hook that Generate
// shares with Stream, and a failed run returns no steps.
func (t *tracer) beforeStep(ctx context.Context, run fantasy.PrepareStepFunctionOptions) (context.Context, fantasy.PrepareStepResult, error) {
	t.reportLast(run.Steps)
	return ctx, fantasy.PrepareStepResult{}, nil
}

func (t *tracer) finish(api string, out *fantasy.AgentResult) *plumbing.Usage {
	t.reportLast(out.Steps)
	// Fantasy counts cached input apart, except on Gemini.
	total := out.TotalUsage
	return &plumbing.Usage{Input: int(total.InputTokens + total.CacheReadTokens + total.CacheCreationTokens - cacheInside(api, total)), Output: int(total.OutputTokens)}
}

func (t *tracer) reportLast(steps []fantasy.StepResult) {
	if len(steps) == 0 {
		return
	}
	content := steps[len(steps)-1].Content
	calls := content.ToolCalls()
	reply := plumbing.Step{Kind: plumbing.ModelStep, Text: content.Text()}
	for _, c := range calls {
		reply.Calls = append(reply.Calls, plumbing.Call{ID: c.ToolCallID, Name: c.ToolName, Arguments: c.Input})
	}
	t.trace(reply)

	// Tools run in turn, so results pair with calls even when ids repeat.
	for i, result := range content.ToolResults() {
		if calls[i].Invalid {
			continue // It never ran.
		}
		step := plumbing.Step{Kind: plumbing.ToolStep, Name: result.ToolName, Arguments: calls[i].Input}
		switch output := result.Result.(type) {
		case fantasy.ToolResultOutputContentText:
			step.Result = output.Text
		case fantasy.ToolResultOutputContentError:
			step.Error = output.Error.Error()
		}
		t.trace(step)
	}
}
