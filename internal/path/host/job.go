package host

import (
	"slices"

	"github.com/relay/relay/spec"
)

// A Job is a spec.Job whose HTTPClient, Trace, Screen and Decisions the host supplies.
type Job struct {
	spec.Job
	// Canned holds results, by tool name, that the path's own process returns without calling the tool.
	Canned map[string]string
	// Decided is for the calls that wait, in a job that has no prompt.
	Decided []spec.Decision
	// Beside, if set, is another user's prompt, which the same agent is asked at the same time.
	Beside string
}

// AllTools returns the tools of every agent.
func (j Job) AllTools() []spec.Tool {
	all := slices.Clip(j.Tools)
	for _, agent := range j.Agents {
		all = append(all, agent.Tools...)
	}
	return all
}

// WithTools returns a job in which change has replaced the tools of each agent.
func WithTools(job spec.Job, change func([]spec.Tool) []spec.Tool) spec.Job {
	job.Tools, job.Agents = change(job.Tools), slices.Clone(job.Agents)
	for i, agent := range job.Agents {
		job.Agents[i].Tools = change(agent.Tools)
	}
	return job
}

// An Outcome is what came of a job. It is also the protocol's done message.
// Error has the agent's error with its causes. Panic is set instead if it panicked, and its process then exits.
// Outside lists the addresses that it tried besides the provider's, which are refused before anything is sent.
type Outcome struct {
	spec.Result
	Error      string      `json:"error"`
	ErrorClass string      `json:"error_class"`
	Panic      string      `json:"panic"`
	Trace      []spec.Step `json:"trace"`
	Outside    []string    `json:"outside"`
	NS         Nanoseconds `json:"ns"`
	// Shown is the streamed text that the caller was given, split wherever it was told to discard.
	Shown []string `json:"shown"`
	// Beside is what came of the other user's prompt. The trace and the shown text are not told apart.
	Beside *Outcome `json:"beside,omitempty"`
	// PeakRSS is in bytes. Only a path in a process of its own has one.
	PeakRSS int64 `json:"peak_rss"`
	Hung    bool  `json:"hung,omitempty"`
	// Killed is true if a signal ended the path's process, which may have come from outside.
	Killed bool `json:"-"`
	// OutsideDoubt says why Outside may lack a request. Only a path that shares its process has one.
	OutsideDoubt string `json:"-"`
}

// Nanoseconds splits a run by the path's own clock. Model is time blocked in sending a request or reading its body, and
// Tools is other time in which a tool was open. Overlapping spans count once.
type Nanoseconds struct {
	Total int64 `json:"total"`
	Model int64 `json:"model"`
	Tools int64 `json:"tools"`
	// Setup came before Total. It is 0 if the agent was reused, or has no set-up.
	Setup int64 `json:"setup"`
}
