package gemini

import (
	"cmp"
	"encoding/json"

	"github.com/relay/relay/spec"
)

type usage struct {
	PromptTokenCount, ToolUsePromptTokenCount, CandidatesTokenCount, ThoughtsTokenCount int
}

// count overwrites the counts that were sent: each is a running total, which most chunks repeat.
func (r *reply) count(counts json.RawMessage) { _ = json.Unmarshal(counts, &r.usage) }

func traceReply(job spec.Job, reply *reply, result *spec.Result) {
	step := spec.Step{Kind: spec.ModelStep, Text: reply.text()}
	for _, t := range reply.tasks() {
		step.Calls = append(step.Calls, t.Call)
	}
	job.Trace(step)
	if u, soFar := reply.usage, cmp.Or(result.Usage, &spec.Usage{}); u != nil {
		result.Usage = &spec.Usage{
			Input:  soFar.Input + u.PromptTokenCount + u.ToolUsePromptTokenCount,
			Output: soFar.Output + u.CandidatesTokenCount + u.ThoughtsTokenCount,
		}
	}
}

func traceTool(job spec.Job, call spec.Call, output string, err error) {
	step := spec.Step{Kind: spec.ToolStep, Name: call.Name, Arguments: call.Arguments, Result: output}
	if err != nil {
		step.Error = err.Error()
	}
	job.Trace(step)
}
