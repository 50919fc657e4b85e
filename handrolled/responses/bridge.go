package responses

import (
	"cmp"

	"github.com/relay/relay/spec"
)

type usage struct {
	Input  int `json:"input_tokens"`
	Output int `json:"output_tokens"`
}

func traceReply(job spec.Job, text string, calls []item, used *usage, result *spec.Result) {
	step := spec.Step{Kind: spec.ModelStep, Text: text}
	for _, call := range calls {
		step.Calls = append(step.Calls, spec.Call{ID: call.CallID, Name: call.Name, Arguments: call.Arguments})
	}
	job.Trace(step)
	if used != nil {
		soFar := cmp.Or(result.Usage, &spec.Usage{})
		result.Usage = &spec.Usage{Input: soFar.Input + used.Input, Output: soFar.Output + used.Output}
	}
}

func traceTool(job spec.Job, call item, output string, err error) {
	step := spec.Step{Kind: spec.ToolStep, Name: call.Name, Arguments: call.Arguments, Result: output}
	if err != nil {
		step.Error = err.Error()
	}
	job.Trace(step)
}
