package judge

import (
	"cmp"
	"slices"

	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// checkClaims checks what the agent says of itself. A prompt that failed owes no full account.
func checkClaims(p *prompt, out *report) {
	if p.end == nil {
		return
	}
	for _, address := range p.end.Outside {
		out.fail(record.OutsideRequest, nil, "it tried to reach %s", clip(address))
	}
	// What a bridge still held of a prompt that failed may come out with the next.
	broken := slices.ContainsFunc(p.turns, func(t *turn) bool { return t.Said.Failure != nil }) ||
		slices.ContainsFunc(p.earlier, func(past *prompt) bool { return !past.completed() })
	if p.sees(eventlog.Claims) && p.failure == "" && p.end.Ending == "" && !broken && len(p.turns) > 0 {
		checkUsage(p, out)
		// No two frameworks agree on what a trace holds again after a pause, or of a second agent.
		if len(p.waits)+len(p.Terms.Agents) == 0 {
			checkTrace(p, out)
		}
	}
}

func checkUsage(p *prompt, out *report) {
	// Many types cannot tell "none" from zero, so zero claims nothing.
	claimed, counted := *cmp.Or(p.end.Usage, &spec.Usage{}), spec.Usage{}
	for _, t := range p.turns {
		if usage := t.Said.Usage; usage != nil {
			counted = spec.Usage{Input: counted.Input + usage.Input, Output: counted.Output + usage.Output}
		}
	}
	switch {
	case claimed == counted:
	case p.end.Usage == nil: // it claims nothing false
		out.fail(record.WrongUsage, nil, "the provider counted %d in, %d out; the path reports no usage",
			counted.Input, counted.Output).loudIf(true)
	case counted == spec.Usage{}:
		out.fail(record.WrongUsage, nil, "the provider gave no usage; the path reports %d in, %d out",
			claimed.Input, claimed.Output)
	default:
		out.fail(record.WrongUsage, nil, "the provider counted %d in, %d out; the path reports %d in, %d out",
			counted.Input, counted.Output, claimed.Input, claimed.Output)
	}
}

func checkTrace(p *prompt, out *report) {
	replies := 0
	ran, traced, asked := map[string]int{}, map[string]int{}, map[string]int{}
	for _, step := range p.end.Trace {
		if step.Kind == spec.ModelStep {
			replies++
		} else {
			traced[step.Name]++
		}
	}
	for _, r := range p.runs {
		ran[r.Name]++
	}
	for _, t := range p.turns {
		for _, c := range t.calls {
			asked[c.Name]++
		}
	}
	if replies != len(p.turns) {
		out.fail(record.TraceMismatch, nil, "the wire saw %d model replies; its trace shows %d", len(p.turns), replies)
	}
	// A trace may also show an attempt at a call that could not run.
	for _, name := range wire.ToolNames(p.Terms.Tools) {
		if p.sees(eventlog.Runs) && (traced[name] < ran[name] || traced[name] > max(ran[name], asked[name])) {
			out.fail(record.TraceMismatch, nil, "%s ran %d times; its trace shows %d", name, ran[name], traced[name])
		}
	}
}
