package record

import (
	"cmp"
	"slices"
)

// A Verdict is the judge's word on a run.
type Verdict string

// The verdicts.
const (
	Skip   Verdict = "skip"
	Pass   Verdict = "pass"
	Loud   Verdict = "loud"
	Silent Verdict = "silent"
	Hang   Verdict = "hang"
	Crash  Verdict = "crash"
)

// Verdicts lists them, the mildest first.
var Verdicts = []Verdict{Skip, Pass, Loud, Silent, Hang, Crash}

// Worse returns the worse of two verdicts.
func Worse(a, b Verdict) Verdict {
	if slices.Index(Verdicts, b) > slices.Index(Verdicts, a) {
		return b
	}
	return a
}

// Failed reports whether v is neither Pass nor Skip.
func (v Verdict) Failed() bool { return v != Pass && v != Skip }

// Known reports whether v is one of the verdicts above.
func (v Verdict) Known() bool { return slices.Contains(Verdicts, v) }

// A Finding is one thing that a loop did wrong.
type Finding struct {
	Code   Code   `json:"code"`
	Detail string `json:"detail"`
	// Verdict is what this finding alone would earn: Pass for one that is only shown.
	Verdict Verdict `json:"verdict"`
	// Turn is the number of the reply that it concerns, or 0.
	Turn int `json:"turn,omitempty"`
	// Inherited names the control scenario that earns the same finding.
	Inherited string `json:"inherited,omitempty"`
	// EndedBadly is true for a silent one if its prompt did not succeed, for a reason that is not this one.
	EndedBadly bool `json:"ended_badly,omitempty"`
	// OwnFix is set where the fix of the code would not fit this finding.
	OwnFix string `json:"fix,omitempty"`
	// Bytes is set for a finding about a gateway.
	Bytes *BothSides `json:"bytes,omitempty"`
}

// BothSides holds the part of a request or a reply that a finding is about, before and after a gateway.
type BothSides struct {
	// From is the side that sent it.
	From    Side   `json:"from"`
	Sent    string `json:"sent"`
	Arrived string `json:"arrived"`
}

// Fix says what the loop should do instead.
func (f Finding) Fix() string { return cmp.Or(f.OwnFix, f.Code.Fix()) }

// A Cell is one scenario on one path, in one mode.
type Cell struct {
	Scenario string    `json:"scenario"`
	Class    string    `json:"class"`
	Path     string    `json:"path"`
	API      string    `json:"api"`
	Stream   bool      `json:"stream"`
	Verdict  Verdict   `json:"verdict"`
	Findings []Finding `json:"findings"`
	Reason   string    `json:"reason,omitempty"`
	Again    string    `json:"again,omitempty"`
	// ProviderAPI is set for a gateway, whose API is that of its client.
	ProviderAPI string `json:"provider_api,omitempty"`
	// Unplaced names what a gateway could not pass on, since the other API has no place for it.
	Unplaced []string `json:"unplaced,omitempty"`
	// Flagged marks a pass, or a loud failure, that rests only on a stop reason or state:
	// for a caller who does not look at that, it is silent.
	Flagged bool `json:"flagged,omitempty"`
	// Refused marks a loud failure of an ordinary scenario, in which the provider refused a request.
	// It fails a gate as a silent one does.
	Refused bool `json:"refused,omitempty"`
	// Guarded marks a pass in which the loop handed broken arguments to a tool, and relay's tool refused them.
	Guarded bool `json:"guarded,omitempty"`
	// Recovered marks a pass in which a retry led to the answer. A loop may also pass by reporting the failure.
	Recovered bool `json:"recovered,omitempty"`
	// Attempts holds the verdict of each run, in their order, if one may have been the machine's doing.
	Attempts []Verdict `json:"attempts,omitempty"`
	// TurnedOnBy says what would have a skipped scenario graded, if anything would.
	TurnedOnBy string `json:"turned_on_by,omitempty"`
	// Suspected marks a skip in which what was seen points to a fault.
	Suspected bool `json:"suspected,omitempty"`
	// Precedent is set for a failure that relay has traced in the same framework.
	Precedent *Precedent `json:"precedent,omitempty"`
	// Run is the evidence. It is nil for a cell that was not run.
	Run *Run `json:"-"`
}

// Name tells a cell from the others of its grade. A gateway's grade has both modes.
func (c Cell) Name() string {
	if c.ProviderAPI == "" {
		return c.Scenario
	}
	return c.Scenario + " (" + ModeName(c.Stream) + ")"
}

// Own is the verdict of the cell's findings that are not inherited.
func (c Cell) Own() Verdict {
	if !c.Verdict.Failed() {
		return c.Verdict
	}
	own := Pass
	for _, finding := range c.Findings {
		if finding.Inherited == "" {
			own = Worse(own, finding.Verdict)
		}
	}
	return own
}
