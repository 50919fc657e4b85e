package relaytest

import (
	"context"
	"fmt"
	"slices"

	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// supportable holds what [Supports] takes, each with its name in Go.
var supportable = map[spec.Feature]string{
	spec.Restart: "Restart", spec.Handoff: "Handoff", spec.AgentTool: "AgentTool",
	spec.NestedApproval: "NestedApproval", spec.AtLeastOnce: "AtLeastOnce",
}

// optionFor says what turns a feature on.
func optionFor(feature spec.Feature) string {
	switch feature {
	case spec.Approval:
		return "give a function that pauses to relaytest.Approvals"
	case spec.Overlap:
		return "give a function that serves them to relaytest.TwoUsers"
	}
	return "add relaytest.Supports(spec." + supportable[feature] + ")"
}

func (c *config) checkSupported() error {
	for _, feature := range c.supported {
		if feature == spec.Approval || feature == spec.Overlap {
			return fmt.Errorf("Supports does not take %q: %s", feature, optionFor(feature))
		} else if supportable[feature] == "" {
			return fmt.Errorf("Supports does not take %q", feature)
		}
	}
	return nil
}

// pathOf describes an agent by the options. What one lacks becomes the reason for a skip.
func (c *config) pathOf(agent spec.BuildFunc) spec.Path {
	const own = "its own"
	path := spec.Path{
		Name: "agent", Agent: agent, Adapters: &spec.Adapters{},
		Lifecycle: &spec.Lifecycle{Features: map[spec.Feature]string{}, Lacks: map[spec.Feature]string{}},
	}
	for _, api := range apis.Names(apis.All) {
		(*path.Adapters)[api] = own
	}
	if path.NoMemory = "give its memory to relaytest.FollowUps"; c.converse != nil {
		path.Memory = own
	}
	for _, feature := range append(spec.Abilities(), spec.AtLeastOnce) {
		if slices.Contains(c.supported, feature) || feature == spec.Approval && c.pausing != nil ||
			feature == spec.Overlap && c.service != nil {
			path.Lifecycle.Features[feature] = "given to relaytest"
		} else {
			path.Lifecycle.Lacks[feature] = optionFor(feature)
		}
	}
	return path
}

func jobOf(given spec.Job) Job {
	job := Job{
		BaseURL: given.BaseURL, APIKey: given.APIKey, Model: given.Model,
		Gated: given.Gated, StateDir: given.StateDir, Agents: given.Agents,
	}
	for _, tool := range given.Tools {
		job.Tools = append(job.Tools, Tool{tool.Name, tool.Description, tool.Parameters, tool.Call})
	}
	return job
}

// adapt gives each job to the simplest of the user's functions that can do it.
func (c *config) adapt(agent Agent) spec.BuildFunc {
	return func(_ context.Context, given spec.Job) (spec.Ask, error) {
		job := jobOf(given)
		switch {
		case len(given.Gated) > 0:
			ask := c.pausing(job)
			return func(ctx context.Context, prompt string) (spec.Result, error) {
				answer, waiting, err := ask(ctx, prompt, given.Decisions())
				return spec.Result{Answer: answer, Waiting: waiting}, err
			}, nil
		case given.Remember:
			return answering(c.converse(job)), nil
		}
		return answering(func(ctx context.Context, prompt string) (string, error) {
			job.Prompt = prompt
			return agent(ctx, job)
		}), nil
	}
}

func (c *config) serve(_ context.Context, given spec.Job) (spec.Ask, error) {
	return answering(c.service(jobOf(given))), nil
}

func answering(ask func(context.Context, string) (string, error)) spec.Ask {
	return func(ctx context.Context, prompt string) (spec.Result, error) {
		answer, err := ask(ctx, prompt)
		return spec.Result{Answer: answer}, err
	}
}
