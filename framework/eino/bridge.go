package eino

import (
	"context"
	"sync/atomic"

	"github.com/cloudwego/eino/adk"
	"github.com/cloudwego/eino/components/tool"

	"github.com/relay/relay/spec"
)

// tracer is a middleware, because the runner's events hold neither a tool's
// arguments nor its error.
type tracer struct {
	adk.BaseChatModelAgentMiddleware
	trace func(spec.Step)
}

func (t *tracer) AfterModelRewriteState(ctx context.Context, state *adk.ChatModelAgentState, _ *adk.ModelContext) (context.Context, *adk.ChatModelAgentState, error) {
	reply := state.Messages[len(state.Messages)-1]
	step := spec.Step{Kind: spec.ModelStep, Text: reply.Content}
	for _, c := range reply.ToolCalls {
		step.Calls = append(step.Calls, spec.Call{ID: c.ID, Name: c.Function.Name, Arguments: c.Function.Arguments})
	}
	t.trace(step)
	if meta := reply.ResponseMeta; meta != nil && meta.Usage != nil {
		c := ctx.Value(counterKey{}).(*counter)
		c.input.Add(int64(meta.Usage.PromptTokens))
		c.output.Add(int64(meta.Usage.CompletionTokens))
	}
	return ctx, state, nil
}

func (t *tracer) WrapInvokableToolCall(_ context.Context, next adk.InvokableToolCallEndpoint, call *adk.ToolContext) (adk.InvokableToolCallEndpoint, error) {
	return func(ctx context.Context, arguments string, opts ...tool.Option) (string, error) {
		result, err := next(ctx, arguments, opts...)
		if isInterrupt(err) { // approval
			return result, err // approval
		} // approval
		step := spec.Step{Kind: spec.ToolStep, Name: call.Name, Arguments: arguments, Result: result}
		if err != nil {
			step.Error = err.Error()
		}
		t.trace(step)
		return result, err
	}, nil
}

// A counter holds one prompt's usage. The agent runs in a goroutine of its own.
type counter struct{ input, output atomic.Int64 }

type counterKey struct{}

func countUsage(ctx context.Context) (context.Context, *counter) {
	c := &counter{}
	return context.WithValue(ctx, counterKey{}, c), c
}

func (c *counter) report(result *spec.Result) {
	result.Usage = &spec.Usage{Input: int(c.input.Load()), Output: int(c.output.Load())}
}
