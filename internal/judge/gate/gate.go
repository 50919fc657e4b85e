// Package gate says which verdicts fail a build: a [Gate] for an agent's cells, and [CheckTask] for relay's own tasks.
package gate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
)

// A Gate rules on the cells of one agent.
type Gate struct {
	// FailOn is the mildest verdict that fails.
	FailOn record.Verdict
	// Known holds the known failures, or is nil.
	Known *Baseline
	// Remedy says how to take a failure that now passes out of Known.
	Remedy string
}

// A Ruling is what the gate makes of one cell.
type Ruling struct {
	Fails bool `json:"fails_gate"`
	// Known is true for a failure that the baseline lists.
	Known bool `json:"known,omitempty"`
	// Warns is true if Note deserves a warning.
	Warns bool   `json:"-"`
	Note  string `json:"note,omitempty"`
}

// anyFailure stands in a baseline for a failure whose verdict was not noted.
const anyFailure record.Verdict = "failing"

// Listing returns a baseline that knows the named scenarios to fail, in whatever way.
func Listing(names []string) *Baseline {
	b := &Baseline{Failures: map[string]record.Verdict{}}
	for _, name := range names {
		b.Failures[name] = anyFailure
	}
	return b
}

// Rule says whether a cell fails the gate.
func (g Gate) Rule(c record.Cell) Ruling {
	known := cmp.Or(g.Known, &Baseline{})
	listed, passed := known.Failures[c.Name()], slices.Contains(known.Passes, c.Name())
	badEnough := c.Refused || record.Worse(c.Verdict, g.FailOn) == c.Verdict
	switch {
	case c.Class == scenario.Advisory && c.Verdict.Failed():
		return Ruling{Note: "advisory: it never fails the gate"}
	case c.Class == scenario.Advisory: // a baseline may list it from when it was scored
		return Ruling{}
	case listed == "" && passed && c.Verdict == record.Skip:
		return Ruling{Fails: true, Note: "it passed in the baseline, and is no longer graded: " + c.Reason}
	case listed == "" && passed && c.Verdict.Failed():
		return Ruling{Fails: badEnough, Warns: !badEnough, Note: "not in the baseline's failures: it passed then"}
	case listed == "" && !badEnough:
		return Ruling{}
	case listed == "" && known.file == "":
		return Ruling{Fails: true}
	case listed == "":
		return Ruling{Fails: true, Note: "not in the baseline"}
	case c.Verdict == listed, listed == anyFailure && c.Verdict.Failed():
		return Ruling{Known: true, Note: "known"}
	case c.Verdict == record.Pass:
		return Ruling{Fails: true, Note: fmt.Sprintf("it is listed as %s, but it now passes; %s", listed, g.Remedy)}
	case c.Verdict == record.Skip || record.Worse(c.Verdict, listed) == listed:
		return Ruling{Warns: true, Note: fmt.Sprintf("it is listed as %s, but it is now %s", listed, c.Verdict)}
	}
	return Ruling{Fails: true, Note: fmt.Sprintf("worse than the baseline's %s", listed)}
}
