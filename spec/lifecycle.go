package spec

import "slices"

// A Feature is something that only some frameworks offer. A job needs one only of a [Path] that names it.
type Feature string

// The features.
const (
	// Approval pauses a run before each call of a tool in [Job.Gated]. The result lists the calls that wait,
	// and an [Ask] with no prompt goes on with [Job.Decisions].
	Approval Feature = "approval"
	// Restart keeps a conversation in [Job.StateDir], so that a new process can go on from a pause or an answer.
	Restart Feature = "restart"
	// Handoff lets a [SubAgent] take the conversation over.
	Handoff Feature = "handoff"
	// AgentTool offers a [SubAgent] as a tool, whose result is that agent's answer.
	AgentTool Feature = "agent-tool"
	// NestedApproval pauses the whole run for a gated call of an agent that is a tool.
	NestedApproval Feature = "nested-approval"
	// Overlap lets one [Ask] answer two users at the same time.
	Overlap Feature = "overlap"

	// AtLeastOnce is no ability but a warning in a framework's docs: a tool may run again after a pause.
	AtLeastOnce Feature = "at-least-once"
	// RunningUsage says that the usage after a pause includes that before it. Without it, each return counts its own.
	RunningUsage Feature = "running-usage"
)

// Abilities returns the features that a scenario may need.
func Abilities() []Feature {
	return []Feature{Approval, Restart, Handoff, AgentTool, NestedApproval, Overlap}
}

// A Lifecycle says what a path offers beyond answering prompts.
type Lifecycle struct {
	// Features names the framework's interface for each that the path has. Lacks says why it has no other.
	Features, Lacks map[Feature]string
}

// A Decision is a person's word on a call that waits.
type Decision struct {
	// Call is as the agent listed it in [Result.Waiting].
	Call
	Approved bool `json:"approved"`
	// Reason says why it was refused, in words for the model.
	Reason string `json:"reason,omitempty"`
}

// A SubAgent is a second agent, which the first may call on. It has the job's model and settings.
type SubAgent struct {
	Name string `json:"name"`
	// Description tells the first agent's model what it is for.
	Description string `json:"description"`
	// System and Tools are its own, and the first agent has neither.
	System string `json:"system"`
	Tools  []Tool `json:"tools"`
	// Handoff is true if it takes the conversation over. Otherwise it is a tool.
	Handoff bool `json:"handoff,omitempty"`
}

// IsGated reports whether the named tool may run only once a person has approved the call.
func (j Job) IsGated(tool string) bool { return slices.Contains(j.Gated, tool) }
