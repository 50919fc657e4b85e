package main

import (
	"encoding/json"
	"slices"

	"github.com/firebase/genkit/go/ai"

	plumbing "github.com/relay/relay/framework/plumbing/go"
)

const gatedError = "error in the approved call: "

// gated interrupts, unless it has been restarted. Its output is a string, as in the README:
// with the type any, Genkit would check a refusal against the schema of its own wrapper, and fail.
func gated(t plumbing.Tool) ai.ToolFunc[any, string] {
	return func(ctx *ai.ToolContext, input any) (string, error) {
		if !ctx.IsResumed() {
			return "", ctx.Interrupt(&ai.InterruptOptions{Metadata: map[string]any{"reason": "approval"}})
		}
		arguments, err := json.Marshal(input)
		if err != nil {
			return "", err
		}
		output, err := t.Call(ctx, string(arguments))
		if err != nil {
			return gatedError + err.Error(), nil
		}
		return output, nil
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
		tool, decision := tools[at].(*ai.ToolDef[any, string]), decisions[i]
		if decision.Approved {
			part, err := tool.RestartWith(interrupt)
			if err != nil {
				return nil, err
			}
			restarts = append(restarts, part)
			continue
		}
		part, err := tool.RespondWith(interrupt, "error: the user refused this call, so the tool did not run. "+decision.Reason)
		if err != nil {
			return nil, err
		}
		responses = append(responses, part)
	}
	return append(options, ai.WithToolRestarts(restarts...), ai.WithToolResponses(responses...)), nil
}
