package main

import (
	"fmt"
	"slices"

	"github.com/firebase/genkit/go/ai"

	plumbing "github.com/relay/relay/framework/plumbing/go"
)

// gate makes a gated tool interrupt, unless it has been restarted. Genkit has no flag for that.
func gate(job plumbing.Job, name string, run ai.ToolFunc[any, any]) ai.ToolFunc[any, any] {
	if !job.IsGated(name) {
		return run
	}
	return func(ctx *ai.ToolContext, input any) (any, error) {
		if !ctx.IsResumed() {
			return nil, ctx.Interrupt(&ai.InterruptOptions{Metadata: map[string]any{"reason": "approval"}})
		}
		return run(ctx, input)
	}
}

func waiting(resp *ai.ModelResponse) (calls []plumbing.Call) {
	for _, part := range resp.Interrupts() {
		call := part.ToolRequest
		calls = append(calls, plumbing.Call{ID: call.Ref, Name: call.Name, Arguments: arguments(call)})
	}
	return calls
}

// resume adds the options that restart each approved call, and answer each refused one.
// The decisions are in the order of the interrupts, whose refs may repeat.
func resume(options []ai.GenerateOption, tools []ai.ToolRef, history []*ai.Message, decisions []plumbing.Decision) ([]ai.GenerateOption, error) {
	var restarts, responses []*ai.Part
	paused := &ai.ModelResponse{Message: history[len(history)-1]}
	for i, interrupt := range paused.Interrupts() {
		at := slices.IndexFunc(tools, func(t ai.ToolRef) bool { return t.Name() == interrupt.ToolRequest.Name })
		tool, decision := tools[at].(*ai.ToolDef[any, any]), decisions[i]
		if decision.Approved {
			part, err := tool.RestartWith(interrupt)
			if err != nil {
				return nil, err
			}
			restarts = append(restarts, part)
			continue
		}
		refusal := fmt.Sprintf("the user refused this call, so the tool did not run. %s", decision.Reason)
		part, err := tool.RespondWith(interrupt, map[string]any{"error": refusal})
		if err != nil {
			return nil, err
		}
		responses = append(responses, part)
	}
	return append(options, ai.WithToolRestarts(restarts...), ai.WithToolResponses(responses...)), nil
}
