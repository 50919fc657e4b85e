package messages

import (
	"github.com/tmc/langchaingo/llms"

	plumbing "github.com/relay/relay/framework/plumbing/go"
)

func traceReply(job plumbing.Job, resp *llms.ContentResponse, result *plumbing.Result) {
	step := plumbing.Step{Kind: plumbing.ModelStep}
	for _, choice := range resp.Choices {
		step.Text += choice.Content
		for _, c := range choice.ToolCalls {
			step.Calls = append(step.Calls, plumbing.Call{ID: c.ID, Name: c.FunctionCall.Name, Arguments: c.FunctionCall.Arguments})
		}
	}
	job.Trace(step)
	if result.Usage == nil {
		result.Usage = &plumbing.Usage{}
	}
	// Every choice holds the usage of the whole reply, with cached input apart.
	count := func(name string) int {
		tokens, _ := resp.Choices[0].GenerationInfo[name].(int)
		return tokens
	}
	result.Usage.Input += count("InputTokens") + count("CacheReadInputTokens") + count("CacheCreationInputTokens")
	result.Usage.Output += count("OutputTokens")
}

func traceTool(job plumbing.Job, name, arguments, output string, err error) {
	step := plumbing.Step{Kind: plumbing.ToolStep, Name: name, Arguments: arguments, Result: output}
	if err != nil {
		step.Error = err.Error()
	}
	job.Trace(step)
}
