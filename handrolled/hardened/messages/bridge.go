package messages

import (
	"cmp"
	"encoding/json"

	"github.com/relay/relay/spec"
)

type usage struct {
	Input        int `json:"input_tokens"`
	CacheRead    int `json:"cache_read_input_tokens"`
	CacheWritten int `json:"cache_creation_input_tokens"`
	Output       int `json:"output_tokens"`
}

// update overwrites the counts that were sent: each is a running total.
func (u *usage) update(counts json.RawMessage) { _ = json.Unmarshal(counts, u) }

func traceReply(job spec.Job, reply *reply, result *spec.Result) {
	step := spec.Step{Kind: spec.ModelStep, Text: reply.text()}
	for _, t := range reply.tasks() {
		step.Calls = append(step.Calls, t.Call)
	}
	job.Trace(step)
	u, soFar := reply.usage, cmp.Or(result.Usage, &spec.Usage{})
	result.Usage = &spec.Usage{Input: soFar.Input + u.Input + u.CacheRead + u.CacheWritten, Output: soFar.Output + u.Output}
}

func traceTool(job spec.Job, call spec.Call, output string, err error) {
	step := spec.Step{Kind: spec.ToolStep, Name: call.Name, Arguments: call.Arguments, Result: output}
	if err != nil {
		step.Error = err.Error()
	}
	job.Trace(step)
}
