package baseline

import (
	"fmt"
	"maps"
	"slices"

	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/judge/foreign"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
)

// A Ruling is what the gate makes of one cell.
type Ruling struct {
	Fails bool `json:"fails_gate"`
	// Known is true for a failure that the baseline lists.
	Known bool `json:"known,omitempty"`
	// Warns is true if Note deserves a warning.
	Warns bool   `json:"-"`
	Note  string `json:"note,omitempty"`
}

// Rule says whether a cell fails a gate whose mildest failure is failOn.
func (b *Baseline) Rule(c record.Cell, failOn record.Verdict) Ruling {
	if c.Class == scenario.Advisory {
		if c.Verdict.Failed() {
			return Ruling{Note: "advisory: it never fails the gate"}
		}
		return Ruling{}
	}
	gates := foreign.Gates(c.Verdict, failOn)
	if b == nil {
		return Ruling{Fails: gates}
	}
	switch listed, known := b.Failures[c.Scenario]; {
	case !known && !gates:
		return Ruling{}
	case !known && b.Others != nil && !slices.Contains(b.Others, c.Scenario):
		return Ruling{Warns: true, Note: "it fails, but is newer than the baseline; --update records it"}
	case !known:
		return Ruling{Fails: true, Note: "not in the baseline"}
	case c.Verdict == listed:
		return Ruling{Known: true, Note: "known"}
	case c.Verdict == record.Pass:
		return Ruling{Fails: true, Note: fmt.Sprintf("the baseline lists it as %s, but it now passes; --update removes it", listed)}
	case record.Worse(c.Verdict, listed) == listed:
		return Ruling{Warns: true, Note: fmt.Sprintf("the baseline lists it as %s, but it is now %s", listed, c.Verdict)}
	default:
		return Ruling{Fails: true, Note: fmt.Sprintf("worse than the baseline's %s", listed)}
	}
}

// Strangers warns of each listed failure that is none of the scenarios.
func (b *Baseline) Strangers(scenarios []*scenario.Scenario) (warnings []string) {
	if b == nil {
		return nil
	}
	var names []string
	for _, s := range scenarios {
		names = append(names, s.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(b.Failures)) {
		if !slices.Contains(names, name) {
			warnings = append(warnings, fmt.Sprintf("the baseline lists %.80q, which is neither built in nor a file of this run; the nearest name is %q", name, suggest.Nearest(name, names)))
		}
	}
	return warnings
}
