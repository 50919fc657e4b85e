package judge

import (
	"maps"
	"slices"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// checkClaims checks what the path says of itself. A run that failed owes no full account.
func (j *judge) checkClaims() {
	for _, address := range j.run.Outside {
		j.find(record.OutsideRequest, 0, j.unlessReported(), "it tried to reach %s", clip(address))
	}
	broken := slices.ContainsFunc(j.run.Wire, func(e record.Exchange) bool { return e.Said.Failure != nil })
	// What a bridge still held of a prompt that failed may come out with the next.
	broken = broken || slices.ContainsFunc(j.earlier, func(past *judge) bool { return !past.completed() })
	if j.rules.Foreign || j.run.Error != "" || j.run.Ending != "" || broken || len(j.run.Wire) == 0 {
		return
	}
	j.checkUsage()
	j.checkTrace()
}

func (j *judge) checkUsage() {
	// Many types cannot tell "none" from zero, so zero claims nothing.
	var claimed, counted spec.Usage
	if j.run.ReportedUsage != nil {
		claimed = *j.run.ReportedUsage
	}
	if j.run.Usage != nil {
		counted = *j.run.Usage
	}
	switch {
	case claimed == counted:
	case j.run.ReportedUsage == nil:
		// It claims nothing false.
		j.find(record.WrongUsage, 0, record.Loud, "the provider counted %d in, %d out; the path reports no usage",
			counted.Input, counted.Output)
	case j.run.Usage == nil:
		j.find(record.WrongUsage, 0, record.Silent, "the provider gave no usage; the path reports %d in, %d out",
			claimed.Input, claimed.Output)
	default:
		j.find(record.WrongUsage, 0, record.Silent,
			"the provider counted %d in, %d out; the path reports %d in, %d out", counted.Input, counted.Output,
			claimed.Input, claimed.Output)
	}
}

func (j *judge) checkTrace() {
	replies := 0
	ran, traced, asked := map[string]int{}, map[string]int{}, map[string]int{}
	for _, step := range j.run.Trace {
		if step.Kind == spec.ModelStep {
			replies++
		} else {
			traced[step.Name]++
		}
	}
	for _, call := range j.run.ToolCalls {
		ran[call.Name]++
	}
	for _, exchange := range j.run.Wire {
		for _, call := range exchange.Said.Calls {
			asked[call.Name]++
		}
	}
	if replies != len(j.run.Wire) {
		j.find(record.TraceMismatch, 0, record.Silent, "the wire saw %d model replies; its trace shows %d",
			len(j.run.Wire), replies)
	}
	// A trace may also show an attempt at a call that could not run.
	for _, name := range slices.Sorted(maps.Keys(ran)) {
		if traced[name] < ran[name] || traced[name] > max(ran[name], asked[name]) {
			j.find(record.TraceMismatch, 0, record.Silent, "%s ran %d times; its trace shows %d",
				name, ran[name], traced[name])
		}
	}
	for _, name := range wire.ToolNames(j.rules.Tools) {
		if ran[name] == 0 && traced[name] > asked[name] {
			j.find(record.TraceMismatch, 0, record.Silent, "%s never ran; its trace shows %d runs", name, traced[name])
		}
	}
}
