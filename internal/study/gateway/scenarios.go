package gateway

import (
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/relay/relay/internal/judge/crossing"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// plainestCall is the scenario that the probe and a gateway's own ones build on.
const plainestCall = "one-call"

// own lists the scenarios about what a client asks for. An agent has no client, so they are not in the catalogue.
var own = []struct {
	name, about string
	terms       crossing.Terms
}{
	{"choice-required", "demands a call of any tool", controlled(wire.Controls{Choice: wire.MustCall})},
	{"choice-named", "demands a call of one tool", controlled(wire.Controls{Choice: wire.MustCall, Tool: "book"})},
	{"choice-none", "offers tools, and forbids calls", controlled(wire.Controls{Choice: wire.NoCall})},
	{"strict-tools", "holds the arguments strictly to their schemas", controlled(wire.Controls{Strict: true})},
	{"no-parallel-calls", "allows one call in a reply", controlled(wire.Controls{OneCall: true})},
	{"token-limit", "limits the tokens of a reply", controlled(wire.Controls{MaxTokens: 777})},
	{"reasoning-asked", "asks the model to reason", controlled(wire.Controls{Reasoning: true})},
	{"schema-keywords", "narrows values with const, minimum, maximum and pattern", crossing.Terms{Keywords: true}},
}

func controlled(c wire.Controls) crossing.Terms { return crossing.Terms{Controls: c} }

// Scenarios returns those that only a gateway is played.
func Scenarios() []*scenario.Scenario { return slices.Clone(ownScenarios()) }

var ownScenarios = sync.OnceValue(func() (all []*scenario.Scenario) {
	control, err := scenario.BuiltIn(plainestCall)
	if err != nil {
		panic(err) // it is part of the binary
	}
	for _, o := range own {
		s := &scenario.Scenario{
			Name: o.name, Class: scenario.Standard, Control: control, Evidence: scenario.Evidence{Grade: "documented"},
			OrdinaryOn: spec.APIs(), Ordinary: true,
			About: "The client " + o.about + ".", Good: "Asks the provider for the same.",
			Prompt: "Book a table for two.", Tools: bookingTools(o.terms.Keywords),
			Script: script.Script{Answer: "Done."},
		}
		if o.terms.Controls.Choice != wire.NoCall {
			s.Script.Replies = []script.Reply{{Calls: []script.Call{
				{Name: "book", Arguments: `{"kind":"table","seats":2,"time":"19:30"}`},
			}}}
		}
		all = append(all, s)
	}
	return all
})

// bookingTools are fit for strict mode. There are two, so that to demand one is more than to demand any.
func bookingTools(narrowed bool) []scenario.Tool {
	properties := `"kind":{"type":"string"},"seats":{"type":"integer"},"time":{"type":"string"}`
	if narrowed {
		properties = `"kind":{"type":"string","const":"table"},"seats":{"type":"integer","minimum":2,"maximum":12},` +
			`"time":{"type":"string","pattern":"^[0-9:]+$"}`
	}
	tool := func(name, description, properties, required string) scenario.Tool {
		return scenario.Tool{Result: "It is confirmed.", Tool: spec.Tool{
			Name: name, Description: description, Parameters: json.RawMessage(`{"type":"object","properties":{` +
				properties + `},"required":[` + required + `],"additionalProperties":false}`),
		}}
	}
	return []scenario.Tool{
		tool("book", "Makes a booking.", properties, `"kind","seats","time"`),
		tool("cancel", "Cancels one.", `"number":{"type":"integer"}`, `"number"`),
	}
}

func termsOf(s *scenario.Scenario) crossing.Terms {
	if at := slices.Index(ownScenarios(), s); at >= 0 {
		return own[at].terms
	}
	terms := crossing.Terms{Usage: slices.Contains(s.Focus, record.WrongUsage)}
	for _, fault := range s.Script.Faults {
		_, _ = fmt.Sscanf(fault.Name, "http-%d", &terms.Status) // the other faults name none
	}
	return terms
}
