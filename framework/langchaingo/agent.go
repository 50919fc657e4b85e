// This program is the agent on LangChainGo.
package main

import (
	"context"
	"fmt"

	"github.com/tmc/langchaingo/agents"
	"github.com/tmc/langchaingo/chains"
	"github.com/tmc/langchaingo/llms/openai"
	"github.com/tmc/langchaingo/tools"

	plumbing "github.com/relay/relay/framework/plumbing/go"
)

func build(job plumbing.Job) (plumbing.Ask, error) {
	bridge := &tracer{trace: job.Trace} // bridge
	llm, err := openai.New(
		openai.WithBaseURL(job.BaseURL),
		openai.WithToken(job.APIKey),
		openai.WithModel(job.Model),
		openai.WithHTTPClient(job.HTTPClient),
		openai.WithCallback(bridge), // bridge
	)
	if err != nil {
		return nil, err
	}
	check := applyRemedy(job, llm) // remedies
	var agentTools []tools.Tool
	for _, t := range job.Tools {
		t.Call = bridge.watch(t) // bridge
		agentTools = append(agentTools, jobTool{t})
	}
	// The system message is a template, so the prompt is quoted.
	system := agents.NewOpenAIOption().WithSystemMessage(fmt.Sprintf("{{%q}}", job.System))
	agent := agents.NewOpenAIFunctionsAgent(llm, agentTools, system)
	executor := agents.NewExecutor(agent, agents.WithMaxIterations(job.MaxModelCalls))

	var options []chains.ChainCallOption
	if job.Stream {
		options = append(options, streaming(job.Show))
	}

	// Held equal: the shared settings that a chain has options for. It does not retry.
	options = append(options, chains.WithMaxTokens(job.MaxTokens))
	if job.Temperature != nil {
		options = append(options, chains.WithTemperature(*job.Temperature))
	}
	if job.Seed != nil {
		options = append(options, chains.WithSeed(int(*job.Seed)))
	}

	return func(ctx context.Context, prompt string) (result plumbing.Result, err error) {
		defer check(&err)              // remedies
		ctx = countUsage(ctx, &result) // bridge
		result.Answer, err = chains.Run(ctx, executor, prompt, options...)
		return result, err
	}, nil
}

// jobTool implements tools.Tool.
type jobTool struct{ tool plumbing.Tool }

func (t jobTool) Name() string { return t.tool.Name }

// Description says what the one input string must hold, as the built-in tools do.
func (t jobTool) Description() string {
	return fmt.Sprintf("%s The input is a JSON object with this schema: %s", t.tool.Description, t.tool.Parameters)
}

// Call makes a tool's error its result. Otherwise it would end the run.
func (t jobTool) Call(ctx context.Context, input string) (string, error) {
	output, err := t.tool.Call(ctx, input)
	if err != nil {
		return "error: " + err.Error(), nil
	}
	return output, nil
}
