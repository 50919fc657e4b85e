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

// update overwrites the counts that an event holds: each is a running total.
func (u *usage) update(kind string, data []byte) {
	type holder struct{ Usage *usage }
	switch kind {
	case "message_start":
		_ = json.Unmarshal(data, &struct{ Message holder }{holder{u}})
	case "message_delta":
		_ = json.Unmarshal(data, &holder{u})
	}
}

func traceReply(job spec.Job, reply reply, result *spec.Result) {
	step := spec.Step{Kind: spec.ModelStep, Text: reply.text()}
	for _, call := range reply.Content {
		if call.Type == "tool_use" {
			step.Calls = append(step.Calls, spec.Call{ID: call.ID, Name: call.Name, Arguments: string(call.Input)})
		}
	}
	job.Trace(step)
	u, soFar := reply.Usage, cmp.Or(result.Usage, &spec.Usage{})
	result.Usage = &spec.Usage{Input: soFar.Input + u.Input + u.CacheRead + u.CacheWritten, Output: soFar.Output + u.Output}
}

func traceTool(job spec.Job, call block, output string, err error) {
	step := spec.Step{Kind: spec.ToolStep, Name: call.Name, Arguments: string(call.Input), Result: output}
	if err != nil {
		step.Error = err.Error()
	}
	job.Trace(step)
}
