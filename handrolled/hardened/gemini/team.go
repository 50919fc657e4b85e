package gemini

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/relay/relay/spec"
)

// A floor says which agent has the conversation. The first agent's name is empty.
type floor struct {
	// Speaker made the last reply, and Next makes the one to come. So a call beside a handoff still finds its tool.
	Speaker, Next string
}

// nextSpeaker lets a handoff take effect.
func (f *floor) nextSpeaker(job spec.Job) spec.Job {
	f.Speaker = f.Next
	return f.speaker(job)
}

// speaker returns the job with the prompt and tools of the agent that has the conversation.
func (f *floor) speaker(job spec.Job) spec.Job {
	for _, agent := range job.Agents {
		if agent.Name == f.Speaker {
			return jobOf(job, agent)
		}
		job.Tools = append(slices.Clip(job.Tools), toolFor(agent))
	}
	return job
}

func jobOf(job spec.Job, agent spec.SubAgent) spec.Job {
	job.System, job.Tools, job.Agents = agent.System, agent.Tools, nil
	return job
}

func toolFor(agent spec.SubAgent) spec.Tool {
	name, parameters := agent.Name, `{"type":"object","properties":{"request":{"type":"string"}},"required":["request"]}`
	if agent.Handoff {
		name, parameters = "transfer_to_"+agent.Name, `{"type":"object","properties":{}}`
	}
	return spec.Tool{Name: name, Description: agent.Description, Parameters: json.RawMessage(parameters)}
}

func agentBehind(job spec.Job, tool string) (spec.SubAgent, bool) {
	for _, agent := range job.Agents {
		if toolFor(agent).Name == tool {
			return agent, true
		}
	}
	return spec.SubAgent{}, false
}

func (f *floor) callAgent(ctx context.Context, job spec.Job, agent spec.SubAgent, t *task, result *spec.Result) (string, error) {
	if !agent.Handoff {
		return consult(ctx, jobOf(job, agent), t, result)
	}
	if f.Next != f.Speaker {
		return "", fmt.Errorf("the conversation has already gone to %s", f.Next)
	}
	f.Next = agent.Name
	return "Transferred to " + agent.Name + ".", nil
}

// consult runs an agent in a conversation of its own, which the call keeps while that is paused.
func consult(ctx context.Context, job spec.Job, t *task, result *spec.Result) (string, error) {
	job.Prompt, job.Screen = "", nil // Its text is for the first agent, and not for the user.
	if t.Child == nil {
		var arguments struct{ Request string }
		if err := json.Unmarshal([]byte(t.Arguments), &arguments); err != nil || arguments.Request == "" {
			return "", errors.New("the arguments hold no request, so the agent did not run")
		}
		job.Prompt, t.Child = arguments.Request, &conversation{}
	}
	child, err := t.Child.run(ctx, job)
	if child.Usage != nil {
		soFar := cmp.Or(result.Usage, &spec.Usage{})
		result.Usage = &spec.Usage{Input: soFar.Input + child.Usage.Input, Output: soFar.Output + child.Usage.Output}
	}
	if result.Waiting = append(result.Waiting, child.Waiting...); child.Waiting != nil {
		return "", errWaiting
	}
	return child.Answer, err
}
