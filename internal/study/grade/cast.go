package grade

import (
	"slices"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
)

var errNeedsGate = unplayable{"it needs a call that must be approved: add --gated-call 'NAME={…}'", "--gated-call"}

// A cast gives each agent and each user of a scenario the named calls that it can make.
type cast struct {
	casting
	scenario *scenario.Scenario
	// offered names the first agent's tools.
	offered []string
	// gated holds the named call that stands in for each gated one of the script, by its key.
	gated map[string]Call
}

func newCast(s *scenario.Scenario, c casting, offered []string) *cast {
	return &cast{casting: c, scenario: s, offered: offered}
}

// fill puts named calls in the place of those in one prompt's script. Its error says what it would need.
func (c *cast) fill(round *script.Script) (err error) {
	switch {
	case round.Agents != nil:
		return c.fillAgents(round)
	case c.second != nil:
		round.Replies, err = c.substitute(round, c.second.offered(), c.calls)
		*round = c.second.around(*round)
		return err
	}
	if round.Replies, err = c.substitute(round, c.offered, c.calls); err != nil || round.Beside == nil {
		return err
	}
	// A run does not show whose it is, so the two users make different calls.
	taken, beside := (&script.Script{Replies: round.Replies}).AllCalls(), *round.Beside
	free := slice.Drop(c.calls, func(named Call) bool { return slices.Contains(taken, named.Call) })
	if beside.Replies, err = c.substitute(round.Thread(script.OtherUser), c.offered, free); err != nil {
		return unplayable{"it needs a call for each of two users: add another --call", "further calls, or --mcp"}
	}
	round.Beside = &beside
	return nil
}

func (c *cast) fillAgents(round *script.Script) (err error) {
	inner := round.Thread(round.Agents[0].Name)
	if ownTools(c.scenario) == nil && !slices.ContainsFunc(c.calls, func(call Call) bool {
		return call.Flag == Works && slices.Contains(c.second.offered(), call.Name)
	}) {
		c.dropOrdinaryTurns(inner)
	}
	if inner.Replies, err = c.substitute(inner, c.second.offered(), c.calls); err != nil {
		return err
	}
	round.Agents = c.second.around(*inner).Agents
	siblings := slice.Drop(c.calls, func(call Call) bool { return call.Name == c.second.call.Name })
	round.Replies, err = c.substitute(round, c.offered, siblings)
	return err
}

// dropOrdinaryTurns lets a second agent do without the calls that only show it at work, since none of its is named.
func (c *cast) dropOrdinaryTurns(inner *script.Script) {
	inner.Replies = slice.Keep(inner.Replies, func(reply script.Reply) bool {
		return slices.ContainsFunc(reply.Calls, c.isGated)
	})
	inner.Faults = slices.Clone(inner.Faults)
	for i := range inner.Faults {
		inner.Faults[i].Reply = min(inner.Faults[i].Reply, inner.Length())
	}
}

func (c *cast) isGated(call script.Call) bool { return slices.Contains(c.scenario.Gated(), call.Name) }

// standIn returns the named call for a gated one. Equal calls stay equal and different ones different, in all turns.
func (c *cast) standIn(call script.Call, named []Call) (script.Call, error) {
	key := wire.Key(call.Name, call.Arguments)
	if _, isCast := c.gated[key]; !isCast {
		free := slice.Keep(named, func(one Call) bool { return one.Flag == Gated })
		for _, taken := range c.gated {
			free = slice.Drop(free, func(one Call) bool { return one == taken })
		}
		if len(free) == 0 && c.gated == nil {
			return call, unplayable{"it needs a --gated-call of the agent that is asked for it", "--gated-call"}
		} else if len(free) == 0 {
			return call, unplayable{"it needs two different gated calls: add another --gated-call", "further calls"}
		}
		// An approval is likeliest to spill over to another call of the same tool.
		sameTool := slice.Keep(free, func(one Call) bool { return slices.Contains(c.gatedTools(), one.Name) })
		if c.gated == nil {
			c.gated = map[string]Call{}
		}
		c.gated[key] = append(sameTool, free...)[0]
	}
	standIn := c.gated[key].Call
	standIn.Decision = call.Decision
	return standIn, nil
}

func (c *cast) gatedTools() (names []string) {
	for _, call := range c.gated {
		names = append(names, call.Name)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}
