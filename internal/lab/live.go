package lab

import (
	"slices"

	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// notLive is the reason for skipping a scenario that a live provider did not happen to play.
const notLive = NeverReached + ": a live provider plays no script, so only the stub can show it"

// happenedLive reports whether a live provider did what a scenario is about.
// A task, or a user's plain file, is about nothing more.
func happenedLive(s *scenario.Scenario, exchanges []wire.Exchange) bool {
	script := s.Script
	if len(script.Demands) > 0 || script.Cancel.Reply > 0 || script.Delivery != (wire.Delivery{}) {
		return false
	}
	parts := slices.Clone(script.Dialects)
	for _, fault := range script.Faults {
		parts = append(parts, fault.Name)
	}
	var shown []string
	for i, e := range exchanges {
		if len(parts) > 0 && e.Asked.Err == nil {
			shown = append(shown, e.Asked.API.Shows(e, exchanges[:i])...)
		}
	}
	if len(parts) > 0 || !slices.Contains(scenario.Catalogue(), s) {
		return !slices.ContainsFunc(parts, func(part string) bool { return !slices.Contains(shown, part) })
	}
	// What is left is about what the model says.
	for i, reply := range script.Replies {
		if i >= len(exchanges) || reply.Forever {
			return false
		}
		said, due := exchanges[i].Said, script.Cue(exchanges[i].Asked, i+1).Said
		same := slices.EqualFunc(said.Calls, due.Calls, func(a, b spec.Call) bool {
			return wire.Key(a.Name, a.Arguments) == wire.Key(b.Name, b.Arguments)
		})
		if !same || (said.Text == "") != (due.Text == "") || reply.Finish != "" && said.Finish != reply.Finish {
			return false
		}
	}
	return true
}
