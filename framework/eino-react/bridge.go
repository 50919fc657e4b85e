package einoreact

import (
	"context"
	"sync"

	"github.com/cloudwego/eino/callbacks"
	"github.com/cloudwego/eino/components/model"
	"github.com/cloudwego/eino/compose"
	"github.com/cloudwego/eino/schema"
	template "github.com/cloudwego/eino/utils/callbacks"

	"github.com/relay/relay/spec"
)

// A tracer follows one prompt.
type tracer struct {
	trace func(spec.Step)
	// reading is the open copy of a streamed reply. Waiting for it keeps the steps in order.
	reading sync.WaitGroup
	usage   spec.Usage
}

type tracerKey struct{}

// watchTools adds a middleware, because no one callback holds both a tool's arguments and its result.
func watchTools(tools *compose.ToolsNodeConfig) {
	tools.ToolCallMiddlewares = append(tools.ToolCallMiddlewares, compose.ToolMiddleware{Invokable: onTool})
}

func newTracer(ctx context.Context, trace func(spec.Step)) (context.Context, *tracer) {
	t := &tracer{trace: trace}
	handler := &template.ModelCallbackHandler{OnEnd: t.onReply, OnEndWithStreamOutput: t.onStream}
	ctx = callbacks.InitCallbacks(ctx, nil, template.NewHandlerHelper().ChatModel(handler).Handler())
	return context.WithValue(ctx, tracerKey{}, t), t
}

func (t *tracer) onReply(ctx context.Context, _ *callbacks.RunInfo, out *model.CallbackOutput) context.Context {
	step := spec.Step{Kind: spec.ModelStep, Text: out.Message.Content}
	for _, c := range out.Message.ToolCalls {
		step.Calls = append(step.Calls, spec.Call{ID: c.ID, Name: c.Function.Name, Arguments: c.Function.Arguments})
	}
	t.trace(step)
	if meta := out.Message.ResponseMeta; meta != nil && meta.Usage != nil {
		t.usage.Input += meta.Usage.PromptTokens
		t.usage.Output += meta.Usage.CompletionTokens
	}
	return ctx
}

// onStream reads in a goroutine, or the agent would get no chunk until the last.
func (t *tracer) onStream(ctx context.Context, info *callbacks.RunInfo, out *schema.StreamReader[*model.CallbackOutput]) context.Context {
	chunks := schema.StreamReaderWithConvert(out, func(chunk *model.CallbackOutput) (*schema.Message, error) {
		return chunk.Message, nil
	})
	t.reading.Wait()
	t.reading.Go(func() {
		// The agent gets the same error from its own copy.
		if reply, err := schema.ConcatMessageStream(chunks); err == nil {
			t.onReply(ctx, info, &model.CallbackOutput{Message: reply})
		}
	})
	return ctx
}

func onTool(next compose.InvokableToolEndpoint) compose.InvokableToolEndpoint {
	return func(ctx context.Context, in *compose.ToolInput) (*compose.ToolOutput, error) {
		out, err := next(ctx, in)
		step := spec.Step{Kind: spec.ToolStep, Name: in.Name, Arguments: in.Arguments}
		if err != nil {
			step.Error = err.Error()
		} else {
			step.Result = out.Result
		}
		t := ctx.Value(tracerKey{}).(*tracer)
		t.reading.Wait()
		t.trace(step)
		return out, err
	}
}

func (t *tracer) report(result *spec.Result) {
	t.reading.Wait()
	result.Usage = new(t.usage)
}
