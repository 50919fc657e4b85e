package main

import (
	"context"

	"github.com/tmc/langchaingo/callbacks"
	"github.com/tmc/langchaingo/llms"

	plumbing "github.com/relay/relay/framework/plumbing/go"
)

// tracer is the model's callback handler. On the agent it would turn streaming on.
type tracer struct {
	callbacks.SimpleHandler
	trace func(plumbing.Step)
}

type usageKey struct{}

// countUsage starts the count for a prompt.
func countUsage(ctx context.Context, result *plumbing.Result) context.Context {
	result.Usage = &plumbing.Usage{}
	return context.WithValue(ctx, usageKey{}, result.Usage)
}

func (t *tracer) HandleLLMGenerateContentEnd(ctx context.Context, resp *llms.ContentResponse) {
	reply := resp.Choices[0]
	step := plumbing.Step{Kind: plumbing.ModelStep, Text: reply.Content}
	for _, c := range reply.ToolCalls {
		step.Calls = append(step.Calls, plumbing.Call{ID: c.ID, Name: c.FunctionCall.Name, Arguments: c.FunctionCall.Arguments})
	}
	t.trace(step)
	input, _ := reply.GenerationInfo["PromptTokens"].(int)
	output, _ := reply.GenerationInfo["CompletionTokens"].(int)
	usage := ctx.Value(usageKey{}).(*plumbing.Usage)
	usage.Input += input
	usage.Output += output
}

// watch wraps a tool, because the executor leaves it to each tool to report its result.
func (t *tracer) watch(tool plumbing.Tool) func(context.Context, string) (string, error) {
	return func(ctx context.Context, input string) (string, error) {
		output, err := tool.Call(ctx, input)
		step := plumbing.Step{Kind: plumbing.ToolStep, Name: tool.Name, Arguments: input, Result: output}
		if err != nil {
			step.Error = err.Error()
		}
		t.trace(step)
		return output, err
	}
}
