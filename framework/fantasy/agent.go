// This program is the agent on Charm's Fantasy.
package main

import (
	"context"
	"encoding/json"

	"charm.land/fantasy"

	plumbing "github.com/relay/relay/framework/plumbing/go"
)

func build(ctx context.Context, job plumbing.Job, newProvider func(plumbing.Job) (fantasy.Provider, fantasy.ProviderOptions, error)) (plumbing.Ask, error) {
	provider, extra, err := newProvider(job)
	if err != nil {
		return nil, err
	}
	model, err := provider.LanguageModel(ctx, job.Model)
	if err != nil {
		return nil, err
	}
	tools, err := newTools(job)
	if err != nil {
		return nil, err
	}
	bridge := &tracer{trace: job.Trace} // bridge
	options := []fantasy.AgentOption{
		fantasy.WithSystemPrompt(job.System),
		fantasy.WithTools(tools...),
		fantasy.WithStopConditions(fantasy.StepCountIs(job.MaxModelCalls)),
		fantasy.WithPrepareStep(bridge.beforeStep), // bridge
	}

	// Held equal: the shared settings, and the retries.
	options = append(options, fantasy.WithProviderOptions(extra), retriesOff(job))
	if job.MaxTokens > 0 && job.MaxTokensField != "max_completion_tokens" {
		options = append(options, fantasy.WithMaxOutputTokens(int64(job.MaxTokens)))
	}
	if job.Temperature != nil {
		options = append(options, fantasy.WithTemperature(*job.Temperature))
	}

	agent := fantasy.NewAgent(model, options...)
	agent = withRemedy(job, agent, model, options, tools) // remedies
	agent = withMemory(job, agent)                        // memory
	return func(ctx context.Context, prompt string) (result plumbing.Result, err error) {
		var out *fantasy.AgentResult
		if job.Stream {
			out, err = stream(ctx, agent, prompt, job.Show)
		} else {
			out, err = agent.Generate(ctx, fantasy.AgentCall{Prompt: prompt})
		}
		if err != nil {
			return result, err
		}
		result.Answer, result.Stop = out.Response.Content.Text(), stopReason(out)
		result.Usage = bridge.finish(job.API, out) // bridge
		return result, nil
	}, nil
}

// stopReason reads the last step, since the result's Response is that of the last step with text.
func stopReason(out *fantasy.AgentResult) string {
	last := out.Steps[len(out.Steps)-1]
	for _, warning := range last.Warnings {
		if last.FinishReason == fantasy.FinishReasonUnknown && warning.RawFinishReason != "" {
			return warning.RawFinishReason
		}
	}
	return string(last.FinishReason)
}

func newTools(job plumbing.Job) (tools []fantasy.AgentTool, err error) {
	for _, t := range job.Tools {
		schema := struct {
			Properties map[string]any
			Required   []string
		}{map[string]any{}, []string{}} // Fantasy would send nil as null.
		if err := json.Unmarshal(t.Parameters, &schema); err != nil {
			return nil, err
		}
		info := fantasy.ToolInfo{Name: t.Name, Description: t.Description, Parameters: schema.Properties, Required: schema.Required}
		tools = append(tools, &jobTool{Tool: t, info: info})
	}
	return tools, nil
}

// jobTool implements fantasy.AgentTool, since NewAgentTool takes its schema from a Go type.
type jobTool struct {
	plumbing.Tool
	info    fantasy.ToolInfo
	options fantasy.ProviderOptions
}

func (t *jobTool) Info() fantasy.ToolInfo                       { return t.info }
func (t *jobTool) ProviderOptions() fantasy.ProviderOptions     { return t.options }
func (t *jobTool) SetProviderOptions(o fantasy.ProviderOptions) { t.options = o }

func (t *jobTool) Run(ctx context.Context, call fantasy.ToolCall) (fantasy.ToolResponse, error) {
	output, err := t.Call(ctx, call.Input)
	if err != nil {
		return fantasy.NewTextErrorResponse(err.Error()), nil
	}
	return fantasy.NewTextResponse(output), nil
}
