package scenario

import (
	"slices"

	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/spec"
)

// Gated names the tools that need an approval.
func (s *Scenario) Gated() (names []string) {
	for _, tool := range s.Tools {
		if tool.Approval {
			names = append(names, tool.Name)
		}
	}
	return names
}

// NeededFeatures returns the features that the scenario's tools and script call for.
func (s *Scenario) NeededFeatures() []spec.Feature {
	isGated := func(tool string) bool { return slices.Contains(s.Gated(), tool) }
	needed := map[spec.Feature]bool{
		spec.Approval: s.Gated() != nil, spec.Restart: s.Script.Restart, spec.Overlap: s.Script.Beside != nil,
	}
	for _, agent := range s.Script.Agents {
		if agent.As == script.AsHandoff {
			needed[spec.Handoff] = true
			continue
		}
		needed[spec.AgentTool] = true
		needed[spec.NestedApproval] = needed[spec.NestedApproval] || slices.ContainsFunc(agent.Tools, isGated)
	}
	var features []spec.Feature
	for _, feature := range spec.Abilities() {
		if needed[feature] {
			features = append(features, feature)
		}
	}
	return features
}
