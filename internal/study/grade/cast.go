package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/tools"
	"github.com/relay/relay/internal/wire/chat"
	"github.com/relay/relay/spec"
)

// A role is what one call in a script needs of the named call that stands in for it.
type role struct {
	outcome Outcome
	// needs must be met; likes are met if they can be.
	needs, likes traits
}

// A casting puts the user's calls in the place of a script's.
type casting struct {
	scenario *scenario.Scenario
	named    []Call
	offered  []string
	// used counts how often each named call has been cast, so that turns differ where they can.
	used map[string]int
}

// cast returns a scenario's turns with no call but those that the user named. Its error says what it would need.
func cast(s *scenario.Scenario, named []Call, offered []string) ([]stub.Turn, error) {
	c := casting{scenario: s, named: named, offered: offered, used: map[string]int{}}
	if own := ownTools(s); s.Tools != nil && own != nil || slices.ContainsFunc(own, c.offers) {
		for _, name := range own {
			if _, declared := c.tool(name); declared && !c.offers(name) {
				return nil, fmt.Errorf("the file calls %s, which the agent does not offer", name)
			}
		}
		return slices.Clone(s.Play.Turns), nil
	}
	if c.spellsCall(s.Play.Answer) {
		return nil, errCallInText
	}
	turns := slices.Clone(s.Play.Turns)
	for i := range turns {
		if c.spellsCall(turns[i].Text) {
			return nil, errCallInText
		}
		calls, err := c.castTurn(i)
		if err != nil {
			return nil, err
		}
		turns[i].Calls, turns[i].Verbatim = calls, turns[i].Verbatim || len(calls) > 0
	}
	return turns, nil
}

var errCallInText = errors.New("its text spells a call that you did not name, and whether text runs cannot be seen")

// ownTools names the tools that a user's file calls in turns of its own, not in those of a built-in script.
func ownTools(s *scenario.Scenario) (names []string) {
	borrowed := func(builtIn *scenario.Scenario) bool {
		return slices.EqualFunc(builtIn.Play.Turns, s.Play.Turns, func(a, b stub.Turn) bool { return slices.Equal(a.Calls, b.Calls) })
	}
	if s.File == "" || slices.ContainsFunc(slices.Concat(scenario.Catalogue(), scenario.Tasks()), borrowed) {
		return nil
	}
	for _, turn := range s.Play.Turns {
		for _, call := range turn.Calls {
			names = append(names, call.Name)
		}
	}
	return names
}

func (c *casting) offers(name string) bool { return slices.Contains(c.offered, name) }

func (c *casting) tool(name string) (spec.Tool, bool) {
	known := c.scenario.ToolsOr(tools.New(tools.Options{}))
	if at := slices.IndexFunc(known, func(tool spec.Tool) bool { return tool.Name == name }); at >= 0 {
		return known[at], true
	}
	return spec.Tool{}, false
}

func (c *casting) spellsCall(text string) bool {
	return slices.ContainsFunc(c.scenario.ToolsOr(spec.Tools()), func(tool spec.Tool) bool { return strings.Contains(text, `"`+tool.Name+`"`) })
}

// castTurn keeps the equal calls of a reply equal and the different ones different, since an agent may merge equal calls.
func (c *casting) castTurn(turn int) ([]stub.Call, error) {
	script := c.scenario.Play.Turns[turn].Calls
	roles := map[stub.Call]role{}
	var open []stub.Call
	for _, call := range script {
		tool, known := c.tool(call.Name)
		if !known && c.offers(call.Name) {
			return nil, fmt.Errorf("it calls %s as a tool that does not exist, but the agent offers one", call.Name)
		}
		if _, seen := roles[call]; known && !seen {
			roles[call], open = c.roleOf(turn, call, tool), append(open, call)
		}
	}
	// The most demanding roles choose first.
	slices.SortStableFunc(open, func(a, b stub.Call) int { return cmp.Compare(roles[b].needs, roles[a].needs) })
	free, chosen := slices.Clone(c.named), map[stub.Call]stub.Call{}
	for _, call := range open {
		at := c.best(roles[call], free)
		if at < 0 {
			return nil, c.lack(roles[call], len(open))
		}
		c.used[free[at].key()]++
		chosen[call] = free[at].Call
		if !chat.IsObject(call.Arguments) {
			chosen[call] = malformed(free[at].Call)
		}
		free = slices.Delete(free, at, at+1)
	}
	var calls []stub.Call
	for _, call := range script {
		calls = append(calls, cmp.Or(chosen[call], call))
	}
	return calls, nil
}

func (c *casting) roleOf(turn int, call stub.Call, tool spec.Tool) role {
	if !chat.IsObject(call.Arguments) {
		return role{outcome: Works, needs: hasArguments}
	}
	has := traitsOf(strings.ReplaceAll(call.Arguments, "{{filler}}", strings.Repeat("x", hugeArguments)))
	r := role{outcome: c.outcomeOf(call, tool), needs: has & unusual, likes: has}
	play := c.scenario.Play
	alone := len(play.Turns[turn].Calls) == 1
	damaged := slices.ContainsFunc(play.Faults, func(fault stub.Fault) bool { return max(fault.Turn, 1) == turn+1 })
	if has == noArguments && alone || has != noArguments && damaged {
		r.needs |= has
	}
	return r
}

// outcomeOf tries a script's call on the scenario's own tool, if that is canned or only calculates.
func (c *casting) outcomeOf(call stub.Call, tool spec.Tool) Outcome {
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

// best returns the index of the plainest call that can play a role, or -1.
func (c *casting) best(r role, calls []Call) int {
	best, least := -1, 0
	for i, call := range calls {
		has := traitsOf(call.Arguments)
		cost := 100*c.used[call.key()] + 10*bits.OnesCount(uint(r.likes&^has)) + bits.OnesCount(uint(has&^r.likes))
		if call.Outcome == r.outcome && has&r.needs == r.needs && (best < 0 || cost < least) {
			best, least = i, cost
		}
	}
	return best
}

func (c *casting) lack(r role, inReply int) error {
	what, example := r.needs.describe()
	switch {
	case c.best(r, c.named) >= 0, r.outcome == Works && r.needs == 0 && inReply > 1:
		what = fmt.Sprintf("%d different calls in one reply", inReply)
	case r.outcome == Fails:
		what += " that makes its tool fail"
	case r.outcome == Empty:
		what += " whose result is empty"
	}
	return fmt.Errorf("it needs %s: add %s 'NAME=%s'", what, r.outcome, example)
}

var firstColon = regexp.MustCompile(`^(\{\s*"(?:[^"\\]|\\.)*"\s*):`)

// malformed breaks the syntax of a call's arguments, and changes no value.
func malformed(call stub.Call) stub.Call {
	call.Arguments = firstColon.ReplaceAllString(call.Arguments, "$1 ") + "}"
	return call
}
