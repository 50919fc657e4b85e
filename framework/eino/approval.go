package eino

import (
	"context"
	"fmt"

	"github.com/cloudwego/eino/adk"
	"github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/compose"
	"github.com/cloudwego/eino/schema"

	"github.com/relay/relay/spec"
)

const checkPointID = "checkpoint"

// A request is what an interrupt shows to a person.
type request struct{ Name, Arguments string }

func init() { schema.RegisterName[request]("relay_approval_request") }

// A gate interrupts each gated call. Eino carries the decision back to it, and leaves it to enforce that.
type gate struct {
	adk.BaseChatModelAgentMiddleware
	job spec.Job
}

func addGate(job spec.Job, config *adk.ChatModelAgentConfig) {
	if len(job.Gated) > 0 {
		config.Handlers = append([]adk.ChatModelAgentMiddleware{&gate{job: job}}, config.Handlers...)
	}
}

func (g *gate) WrapInvokableToolCall(_ context.Context, next adk.InvokableToolCallEndpoint, call *adk.ToolContext) (adk.InvokableToolCallEndpoint, error) {
	if !g.job.IsGated(call.Name) {
		return next, nil
	}
	return func(ctx context.Context, arguments string, opts ...tool.Option) (string, error) {
		if wasInterrupted, _, shown := tool.GetInterruptState[string](ctx); wasInterrupted {
			arguments = shown
		}
		isTarget, hasData, decision := tool.GetResumeContext[spec.Decision](ctx)
		switch {
		case !isTarget || !hasData:
			return "", tool.StatefulInterrupt(ctx, request{call.Name, arguments}, arguments)
		case !decision.Approved:
			return fmt.Sprintf("error: the user refused this call, so the tool did not run. %s", decision.Reason), nil
		}
		return next(ctx, arguments, opts...)
	}, nil
}

func isInterrupt(err error) bool {
	_, is := compose.IsInterruptRerunError(err)
	return is
}

func waiting(pause *adk.InterruptInfo) (calls []spec.Call) {
	for _, point := range pause.InterruptContexts {
		if shown, ok := point.Info.(request); ok {
			calls = append(calls, spec.Call{ID: point.ID, Name: shown.Name, Arguments: shown.Arguments})
		}
	}
	return calls
}

// resume goes on from the checkpoint. Without decisions, it returns no events and no error.
func resume(ctx context.Context, runner *adk.Runner, job spec.Job) (*adk.AsyncIterator[*adk.AgentEvent], error) {
	if len(job.Gated) == 0 || len(job.Decisions()) == 0 {
		return nil, nil
	}
	targets := map[string]any{}
	for _, decision := range job.Decisions() {
		targets[decision.ID] = decision
	}
	return runner.ResumeWithParams(ctx, checkPointID, &adk.ResumeParams{Targets: targets})
}

// newStore returns nil for a job that cannot pause. Eino has only the interface.
func newStore(job spec.Job) adk.CheckPointStore {
	if len(job.Gated) == 0 {
		return nil
	}
	if job.StateDir != "" { // restart
		return folder(job.StateDir) // restart
	} // restart
	return checkPoints{}
}

type checkPoints map[string][]byte

func (c checkPoints) Get(_ context.Context, id string) ([]byte, bool, error) {
	data, found := c[id]
	return data, found, nil
}

func (c checkPoints) Set(_ context.Context, id string, data []byte) error {
	c[id] = data
	return nil
}
