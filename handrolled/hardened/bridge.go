package hardened

import (
	"cmp"

	"github.com/relay/relay/spec"
)

type usage struct {
	Input  int `json:"prompt_tokens"`
	Output int `json:"completion_tokens"`
}

type usageFields struct {
	Usage *usage `json:"usage"`
	Groq  struct {
		Usage *usage `json:"usage"`
	} `json:"x_groq"`
}

func traceReply(job spec.Job, reply *reply, result *spec.Result) {
	step := spec.Step{Kind: spec.ModelStep, Text: reply.text.String()}
	for _, t := range reply.tasks() {
		step.Calls = append(step.Calls, t.Call)
	}
	job.Trace(step)
	if reply.usage != nil {
		soFar := cmp.Or(result.Usage, &spec.Usage{})
		result.Usage = &spec.Usage{Input: soFar.Input + reply.usage.Input, Output: soFar.Output + reply.usage.Output}
	}
}

func traceTool(job spec.Job, call spec.Call, output string, err error) {
	step := spec.Step{Kind: spec.ToolStep, Name: call.Name, Arguments: call.Arguments, Result: output}
	if err != nil {
		step.Error = err.Error()
	}
	job.Trace(step)
}
