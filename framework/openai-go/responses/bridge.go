package responses

import (
	"github.com/openai/openai-go/v3/responses"

	"github.com/relay/relay/spec"
)

func traceReply(job spec.Job, response *responses.Response, result *spec.Result) {
	step := spec.Step{Kind: spec.ModelStep, Text: response.OutputText()}
	for _, item := range response.Output {
		if item.Type == "function_call" {
			c := item.AsFunctionCall()
			step.Calls = append(step.Calls, spec.Call{ID: c.CallID, Name: c.Name, Arguments: c.Arguments})
		}
	}
	job.Trace(step)
	if result.Usage == nil {
		result.Usage = &spec.Usage{}
	}
	result.Usage.Input += int(response.Usage.InputTokens)
	result.Usage.Output += int(response.Usage.OutputTokens)
}

func traceTool(job spec.Job, name, arguments, output string, err error) {
	step := spec.Step{Kind: spec.ToolStep, Name: name, Arguments: arguments, Result: output}
	if err != nil {
		step.Error = err.Error()
	}
	job.Trace(step)
}
