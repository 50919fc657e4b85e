package grade

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/scenario/tools"
	"github.com/relay/relay/spec"
)

// A need is what one call in a script needs of the named call that stands in for it.
type need struct {
	flag Flag
	// The call must have the first traits, and has the others if it can.
	must, likes traits
}

// A substitution puts the user's calls in the place of a script's.
type substitution struct {
	*cast
	round   *script.Script
	named   []Call
	offered []string
	// used counts how often each named call has been used, so that turns differ where they can.
	used map[string]int
}

// substitute returns the replies to one prompt or agent, with no call but those that the user named
// and that it offers. Its error says what it would need.
func (c *cast) substitute(round *script.Script, offered []string, named []Call) ([]script.Reply, error) {
	usable := slice.Keep(named, func(call Call) bool {
		// A tool may need approval for some arguments only, and the judge goes by its name.
		hasGate := slices.ContainsFunc(named, func(one Call) bool { return one.Flag == Gated && one.Name == call.Name })
		return slices.Contains(offered, call.Name) && (call.Flag == Gated || !hasGate || c.scenario.Gated() == nil)
	})
	return (&substitution{c, round, usable, offered, map[string]int{}}).replies()
}

func (c *substitution) replies() ([]script.Reply, error) {
	s, round := c.scenario, c.round
	if own := ownTools(s); s.Tools != nil && own != nil || slices.ContainsFunc(own, c.offers) {
		return c.asWritten()
	}
	if s.OwnTools {
		return nil, unplayable{"it is about its own tools, and your agent brings others; --mcp serves them", "--mcp"}
	}
	if c.spellsCall(round.Answer) {
		return nil, errCallInText
	}
	turns := slices.Clone(round.Replies)
	for i := range turns {
		if c.spellsCall(turns[i].Text) {
			return nil, errCallInText
		}
		calls, err := c.substituteIn(i)
		if err != nil {
			return nil, err
		}
		turns[i].Calls, turns[i].Verbatim = calls, turns[i].Verbatim || len(calls) > 0
		turns[i].Again = nil
		for _, call := range round.Replies[i].Again {
			if call, err = c.standIn(call, c.named); err != nil {
				return nil, err
			}
			turns[i].Again = append(turns[i].Again, call)
		}
	}
	return turns, nil
}

// asWritten returns the replies of a user's file. Only a call of a second agent becomes the named one.
func (c *substitution) asWritten() ([]script.Reply, error) {
	turns := slices.Clone(c.round.Replies)
	for i, turn := range turns {
		turns[i].Calls = slices.Clone(turn.Calls)
		for n, call := range slices.Concat(turn.Calls, turn.Again) {
			if call.Agent != "" && n < len(turn.Calls) {
				turns[i].Calls[n] = c.second.opening()
			} else if _, declared := c.tool(call.Name); declared && !c.offers(call.Name) {
				return nil, unplayable{why: "the file calls " + call.Name + ", which the agent does not offer"}
			}
		}
	}
	return turns, nil
}

var errCallInText = unplayable{
	"its text spells a call that you did not name, and whether text runs cannot be seen", "--mcp",
}

// ownTools names the tools that a user's file calls in turns of its own, not in those of a built-in script.
func ownTools(s *scenario.Scenario) (names []string) {
	borrowed := func(builtIn *scenario.Scenario) bool {
		return slices.EqualFunc(builtIn.Script.AllReplies(), s.Script.AllReplies(), func(a, b script.Reply) bool {
			return slices.Equal(a.Calls, b.Calls)
		})
	}
	if s.File == "" || slices.ContainsFunc(slices.Concat(scenario.Catalogue(), scenario.Tasks()), borrowed) {
		return nil
	}
	for _, call := range s.Script.AllCalls() {
		if call.Agent == "" {
			names = append(names, call.Name)
		}
	}
	return names
}

func (c *substitution) offers(name string) bool { return slices.Contains(c.offered, name) }

func (c *substitution) tool(name string) (spec.Tool, bool) {
	known := c.scenario.ToolsOr(tools.New(tools.Options{}))
	if at := slices.IndexFunc(known, func(tool spec.Tool) bool { return tool.Name == name }); at >= 0 {
		return known[at], true
	}
	return spec.Tool{}, false
}

func (c *substitution) spellsCall(text string) bool {
	return slices.ContainsFunc(c.scenario.ToolsOr(spec.Tools()), func(tool spec.Tool) bool {
		return strings.Contains(text, `"`+tool.Name+`"`)
	})
}

// substituteIn keeps the equal calls of a reply equal and the different ones different,
// since an agent may merge equal calls.
func (c *substitution) substituteIn(turn int) ([]script.Call, error) {
	scripted := c.round.Replies[turn].Calls
	needs := map[script.Call]need{}
	var open []script.Call
	for _, call := range scripted {
		tool, known := c.tool(call.Name)
		if !known && c.offers(call.Name) {
			return nil, unplayable{why: "it calls " + call.Name + " as a tool that does not exist, but the " +
				"agent offers one"}
		}
		if _, seen := needs[call]; known && !seen && !c.isGated(call) {
			needs[call], open = c.needOf(turn, call, tool), append(open, call)
		}
	}
	// The most demanding needs choose first.
	slices.SortStableFunc(open, func(a, b script.Call) int { return cmp.Compare(needs[b].must, needs[a].must) })
	free, chosen := slices.Clone(c.named), map[script.Call]script.Call{}
	for _, call := range open {
		at := c.best(needs[call], free)
		if at < 0 {
			return nil, c.lack(needs[call], len(open))
		}
		c.used[free[at].key()]++
		chosen[call] = free[at].Call
		if !rawjson.IsObject(call.Arguments) {
			chosen[call] = malformed(free[at].Call)
		}
		free = slices.Delete(free, at, at+1)
	}
	var calls []script.Call
	for _, call := range scripted {
		standIn, err := cmp.Or(chosen[call], call), error(nil)
		if call.Agent != "" {
			standIn = c.second.opening()
		} else if c.isGated(call) {
			standIn, err = c.standIn(call, c.named)
		}
		if err != nil {
			return nil, err
		}
		calls = append(calls, standIn)
	}
	return calls, nil
}

func (c *substitution) needOf(turn int, call script.Call, tool spec.Tool) need {
	if !rawjson.IsObject(call.Arguments) {
		return need{flag: Works, must: hasArguments}
	}
	has := traitsOf(strings.ReplaceAll(call.Arguments, "{{filler}}", strings.Repeat("x", hugeArguments)))
	r := need{flag: c.flagFor(call, tool), must: has & unusual, likes: has}
	alone := len(c.round.Replies[turn].Calls) == 1
	damaged := slices.ContainsFunc(c.round.Faults, func(fault script.Fault) bool { return fault.Strikes(turn + 1) })
	if has == noArguments && alone || has != noArguments && damaged {
		r.must |= has
	}
	return r
}

// flagFor tries a script's call on the scenario's own tool, if that is canned or only calculates.
func (c *substitution) flagFor(call script.Call, tool spec.Tool) Flag {
	if c.scenario.Tools == nil && call.Name != "calculator" || strings.Contains(call.Arguments, "{{") {
		return Works
	}
	switch result, err := tool.Call(context.Background(), call.Arguments); {
	case err != nil:
		return Fails
	case result == "":
		return Empty
	}
	return Works
}

// best returns the index of the plainest call that meets a need, or -1.
func (c *substitution) best(r need, calls []Call) int {
	best, least := -1, 0
	for i, call := range calls {
		has := traitsOf(call.Arguments)
		cost := 100*c.used[call.key()] + 10*bits.OnesCount(uint(r.likes&^has)) + bits.OnesCount(uint(has&^r.likes))
		if call.Flag == r.flag && has&r.must == r.must && (best < 0 || cost < least) {
			best, least = i, cost
		}
	}
	return best
}

func (c *substitution) lack(r need, inReply int) error {
	what, example := r.must.describe()
	switch {
	case c.best(r, c.named) >= 0, r.flag == Works && r.must == 0 && inReply > 1:
		what = fmt.Sprintf("%d different calls in one reply", inReply)
	case r.flag == Fails:
		what += " that makes its tool fail"
	case r.flag == Empty:
		what += " whose result is empty"
	}
	return unplayable{fmt.Sprintf("it needs %s: add %s 'NAME=%s'", what, r.flag, example), "further calls, or --mcp"}
}

// malformed breaks the syntax of a call's arguments with a trailing comma, which a repair can only drop.
// A lost colon or quote would not do: json-repair then makes 1.5 of -1.5, and nothing of a path.
func malformed(call script.Call) script.Call {
	call.Arguments = strings.TrimSuffix(call.Arguments, "}") + ",}"
	return call
}
