package grade

import (
	"context"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
)

// choose returns the scenarios to play, now that the probe has shown the agent's API and mode.
func (g *grader) choose(ctx context.Context) []*scenario.Scenario {
	isNamed := func(s *scenario.Scenario) bool { return slices.Contains(g.Named, s.Ref()) }
	hasGate := slices.ContainsFunc(g.Calls, func(call Call) bool { return call.Flag == Gated })
	chosen := selection.Selection{Scenarios: g.Scenarios, NamedScenarios: g.Named}.ScenariosOn(g.api)
	chosen = slice.Keep(chosen, func(s *scenario.Scenario) bool {
		servesParts := slices.ContainsFunc(s.Tools, func(tool scenario.Tool) bool { return tool.MCP != "" })
		// Each start of a command is a new process, so a restart adds nothing.
		return isNamed(s) || (!servesParts || g.MCP) && !s.Script.Restart &&
			(hasGate || s.Gated() == nil || !slices.Contains(scenario.OfGrade(), s)) &&
			(s.Ref() != scenario.EachCall || len(g.ordinaryCalls()) > 0) &&
			(s.Ref() != scenario.ProseForTyped || g.FinalTool != "" || g.Answer != "")
	})
	if !g.Quick {
		return chosen
	}
	quick := scenario.Quick(g.api, g.streams(), slice.Keep(chosen, func(s *scenario.Scenario) bool {
		_, err := g.plans(ctx, s)
		return err == nil && s.ScoredIn(g.api, g.streams()) && s.Allows(g.api, g.streams())
	}))
	return slice.Keep(chosen, func(s *scenario.Scenario) bool { return isNamed(s) || slices.Contains(quick, s) })
}

// blindSpots says what the gate exists for and could not see, and what would let it.
func (g *grader) blindSpots(cells []Ruled) (spots []string) {
	if !g.prints && len(cells) > 0 {
		spots = append(spots, "the answer is not on stdout, so relay cannot see whether it is whole: print it there")
	}
	// ungraded names the first of some cells, if every one of them was played and skipped.
	ungraded := func(what string, isOne func(Ruled) bool) {
		played := slice.Keep(cells, func(c Ruled) bool { return c.Run != nil && c.Run.Task != "" && isOne(c) })
		if len(played) > 0 && !slices.ContainsFunc(played, func(c Ruled) bool { return c.Verdict != record.Skip }) {
			spots = append(spots, strings.TrimSuffix(what+played[0].Scenario+": "+played[0].Reason+
				". It takes "+played[0].TurnedOnBy, ". It takes "))
		}
	}
	ungraded("a fault is suspected in ", func(c Ruled) bool { return c.Suspected && c.Class != scenario.Advisory })
	ungraded("a gated call could not be graded, in ", func(c Ruled) bool {
		return c.Scenario == scenario.Unasked && !c.Suspected
	})
	if len(g.Named) == 0 && g.prints {
		ungraded("no failure of the provider could be graded, as in ", func(c Ruled) bool {
			return c.Class == scenario.Fault
		})
		ungraded("no call could be graded, as in ", func(c Ruled) bool {
			return c.Class == scenario.Standard && len(c.Run.Wire) > 0 && len(c.Run.Wire[0].Said.Calls) > 0
		})
	}
	return spots
}
