package responses

import (
	"cmp"

	"github.com/relay/relay/spec"
)

type usage struct {
	Input  int `json:"input_tokens"`
	Output int `json:"output_tokens"`
}

func traceReply(job spec.Job, reply *reply, result *spec.Result) {
	step := spec.Step{Kind: spec.ModelStep, Text: reply.text()}
	for _, t := range reply.tasks() {
		step.Calls = append(step.Calls, t.Call)
	}
	job.Trace(step)
	if used := reply.last.Usage; used != nil {
		soFar := cmp.Or(result.Usage, &spec.Usage{})
		result.Usage = &spec.Usage{Input: soFar.Input + used.Input, Output: soFar.Output + used.Output}
	}
}

func traceTool(job spec.Job, call spec.Call, output string, err error) {
	step := spec.Step{Kind: spec.ToolStep, Name: call.Name, Arguments: call.Arguments, Result: output}
	if err != nil {
		step.Error = err.Error()
	}
	job.Trace(step)
}
