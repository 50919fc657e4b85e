package eino

import (
	"context"
	"sync"

	"github.com/cloudwego/eino/adk"
	"github.com/cloudwego/eino/components/tool"

	"github.com/relay/relay/spec"
)

// tracer is a middleware, because the runner's events hold neither a tool's
// arguments nor its error.
type tracer struct {
	adk.BaseChatModelAgentMiddleware
	trace func(spec.Step)
	mu    sync.Mutex // The agent runs in a goroutine of its own.
	usage spec.Usage
}

func (t *tracer) AfterModelRewriteState(ctx context.Context, state *adk.ChatModelAgentState, _ *adk.ModelContext) (context.Context, *adk.ChatModelAgentState, error) {
	reply := state.Messages[len(state.Messages)-1]
	step := spec.Step{Kind: spec.ModelStep, Text: reply.Content}
	for _, c := range reply.ToolCalls {
		step.Calls = append(step.Calls, spec.Call{ID: c.ID, Name: c.Function.Name, Arguments: c.Function.Arguments})
	}
	t.trace(step)
	if meta := reply.ResponseMeta; meta != nil && meta.Usage != nil {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.usage.Input += meta.Usage.PromptTokens
		t.usage.Output += meta.Usage.CompletionTokens
	}
	return ctx, state, nil
}

func (t *tracer) WrapInvokableToolCall(_ context.Context, next adk.InvokableToolCallEndpoint, call *adk.ToolContext) (adk.InvokableToolCallEndpoint, error) {
	return func(ctx context.Context, arguments string, opts ...tool.Option) (string, error) {
		result, err := next(ctx, arguments, opts...)
		step := spec.Step{Kind: spec.ToolStep, Name: call.Name, Arguments: arguments, Result: result}
		if err != nil {
			step.Error = err.Error()
		}
		t.trace(step)
		return result, err
	}, nil
}

// report hands over the usage, and counts from zero for the next prompt.
func (t *tracer) report(result *spec.Result) {
	t.mu.Lock()
	defer t.mu.Unlock()
	result.Usage, t.usage = new(t.usage), spec.Usage{}
}
