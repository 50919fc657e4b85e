// Package einoreact is the agent as Eino's ReAct flow, with its defaults.
package einoreact

import (
	"context"
	"encoding/json"

	"github.com/cloudwego/eino/components/model"
	"github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/compose"
	"github.com/cloudwego/eino/flow/agent/react"
	"github.com/cloudwego/eino/schema"
	"github.com/eino-contrib/jsonschema"

	"github.com/relay/relay/spec"
)

// Build makes the agent, on the model that newModel makes for the job. With a nil hasCalls, the first chunk decides if a streamed reply has calls.
func Build(ctx context.Context, job spec.Job, newModel func(context.Context, spec.Job) (model.ToolCallingChatModel, error), hasCalls func(context.Context, *schema.StreamReader[*schema.Message]) (bool, error)) (spec.Ask, error) {
	llm, err := newModel(ctx, job)
	if err != nil {
		return nil, err
	}
	tools := compose.ToolsNodeConfig{
		UnknownToolsHandler: unknownTool,
		ToolCallMiddlewares: []compose.ToolMiddleware{{Invokable: errorsToModel}},
	}
	for _, t := range job.Tools {
		tools.Tools = append(tools.Tools, jobTool{t})
	}
	applyRemedy(job, &llm, &tools, &hasCalls) // remedies
	watchTools(&tools)                        // bridge
	agent, err := react.NewAgent(ctx, &react.AgentConfig{
		ToolCallingModel:      llm,
		ToolsConfig:           tools,
		StreamToolCallChecker: hasCalls,
		// A model call and its tools are a step each.
		MaxStep: 2 * job.MaxModelCalls,
	})
	if err != nil {
		return nil, err
	}
	past := &memory{job: job}           // memory
	if err := past.load(); err != nil { // restart
		return nil, err // restart
	} // restart

	return func(ctx context.Context, prompt string) (result spec.Result, err error) {
		ctx, bridge := newTracer(ctx, job.Trace) // bridge
		defer bridge.report(&result)             // bridge
		defer past.save(&err)                    // restart
		var messages []*schema.Message
		if job.System != "" {
			messages = append(messages, schema.SystemMessage(job.System))
		}
		messages, options := past.recall(messages) // memory
		messages = append(messages, schema.UserMessage(prompt))
		defer past.keep(messages) // memory
		var reply *schema.Message
		if job.Stream {
			reply, err = stream(ctx, agent, messages, job.Show, options...)
		} else {
			reply, err = agent.Generate(ctx, messages, options...)
		}
		if err != nil {
			return result, err
		}
		result.Answer = reply.Content
		if reply.ResponseMeta != nil {
			result.Stop = reply.ResponseMeta.FinishReason
		}
		return result, nil
	}, nil
}

// jobTool implements tool.InvokableTool.
type jobTool struct{ spec.Tool }

func (t jobTool) Info(context.Context) (*schema.ToolInfo, error) {
	var params jsonschema.Schema
	if err := json.Unmarshal(t.Parameters, &params); err != nil {
		return nil, err
	}
	return &schema.ToolInfo{
		Name:        t.Name,
		Desc:        t.Description,
		ParamsOneOf: schema.NewParamsOneOfByJSONSchema(&params),
	}, nil
}

func (t jobTool) InvokableRun(ctx context.Context, arguments string, _ ...tool.Option) (string, error) {
	return t.Call(ctx, arguments)
}

// errorsToModel makes a tool's error its result. Otherwise it would end the run.
func errorsToModel(next compose.InvokableToolEndpoint) compose.InvokableToolEndpoint {
	return func(ctx context.Context, in *compose.ToolInput) (*compose.ToolOutput, error) {
		out, err := next(ctx, in)
		if err != nil {
			return &compose.ToolOutput{Result: "error: " + err.Error()}, nil
		}
		return out, nil
	}
}

func unknownTool(_ context.Context, name, _ string) (string, error) {
	return "error: unknown tool " + name, nil
}
