package grade

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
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
	scenario *scenario.Scenario
	round    *script.Script
	named    []Call
	offered  []string
	// used counts how often each named call has been used, so that turns differ where they can.
	used map[string]int
}

// substitute returns the replies to one of a scenario's prompts, with no call but those that the user named.
// Its error says what it would need.
func substitute(s *scenario.Scenario, round *script.Script, named []Call, offered []string) ([]script.Reply, error) {
	c := substitution{scenario: s, round: round, named: named, offered: offered, used: map[string]int{}}
	if own := ownTools(s); s.Tools != nil && own != nil || slices.ContainsFunc(own, c.offers) {
		for _, name := range own {
			if _, declared := c.tool(name); declared && !c.offers(name) {
				return nil, unplayable{why: "the file calls " + name + ", which the agent does not offer"}
			}
		}
		return slices.Clone(round.Replies), nil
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
	for _, turn := range s.Script.AllReplies() {
		for _, call := range turn.Calls {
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
		if _, seen := needs[call]; known && !seen {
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
		calls = append(calls, cmp.Or(chosen[call], call))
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
