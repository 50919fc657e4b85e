// Package eino is the agent as a ChatModelAgent of Eino's Agent Development Kit.
package eino

import (
	"context"
	"encoding/json"

	"github.com/cloudwego/eino/adk"
	"github.com/cloudwego/eino/components/model"
	"github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/compose"
	"github.com/cloudwego/eino/schema"
	"github.com/eino-contrib/jsonschema"

	"github.com/relay/relay/spec"
)

// Build makes the agent, on the model that newModel makes for the job.
func Build(ctx context.Context, job spec.Job, newModel func(context.Context, spec.Job) (model.ToolCallingChatModel, error)) (spec.Ask, error) {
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
	applyRemedy(job, &llm, &tools)      // remedies
	bridge := &tracer{trace: job.Trace} // bridge
	config := &adk.ChatModelAgentConfig{
		Instruction:   job.System,
		Model:         llm,
		ToolsConfig:   adk.ToolsConfig{ToolsNodeConfig: tools},
		MaxIterations: job.MaxModelCalls,
		Handlers:      []adk.ChatModelAgentMiddleware{bridge}, // bridge
	}
	addGate(job, config)     // approval
	var agent adk.Agent      // team
	if len(job.Agents) > 0 { // team
		agent, err = newTeam(ctx, job, *config) // team
	} else { // team
		agent, err = adk.NewChatModelAgent(ctx, config)
	} // team
	if err != nil {
		return nil, err
	}
	runner := adk.NewRunner(ctx, adk.RunnerConfig{Agent: agent, EnableStreaming: job.Stream, CheckPointStore: newStore(job)})
	past := &memory{on: job.Remember}                    // memory
	if err := past.load(ctx, job.StateDir); err != nil { // restart
		return nil, err // restart
	} // restart

	return func(ctx context.Context, prompt string) (result spec.Result, err error) {
		ctx, usage := countUsage(ctx)            // bridge
		defer usage.report(&result)              // bridge
		defer past.save(ctx, job.StateDir, &err) // restart
		events, err := resume(ctx, runner, job)  // approval
		if err != nil {                          // approval
			return result, err // approval
		} else if events == nil { // approval
			events = runner.Run(ctx, past.begin(schema.UserMessage(prompt)), adk.WithCheckPointID(checkPointID))
		} // approval
		for {
			event, ok := events.Next()
			if !ok {
				return result, nil
			}
			if event.Err != nil {
				return spec.Result{}, event.Err
			}
			if event.Action != nil && event.Action.Interrupted != nil { // approval
				return spec.Result{Waiting: waiting(event.Action.Interrupted)}, nil // approval
			} // approval
			if event.Output == nil || event.Output.MessageOutput == nil {
				continue
			}
			output := event.Output.MessageOutput
			message := output.Message
			if output.IsStreaming {
				if message, err = readStream(output, job.Show); err != nil {
					return spec.Result{}, err
				}
			}
			past.add(message) // memory
			result.Answer = message.Content
			if message.ResponseMeta != nil {
				result.Stop = message.ResponseMeta.FinishReason
			}
		}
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
		if isInterrupt(err) { // approval
			return nil, err // approval
		} // approval
		if err != nil {
			return &compose.ToolOutput{Result: "error: " + err.Error()}, nil
		}
		return out, nil
	}
}

func unknownTool(_ context.Context, name, _ string) (string, error) {
	return "error: unknown tool " + name, nil
}
