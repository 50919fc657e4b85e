package matrix

import (
	"cmp"
	"slices"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
)

// A Harm is what a defect costs the user. It follows from the codes of the findings, so nobody labels it.
type Harm string

// The harms.
const (
	// WrongAction is a tool that ran unasked or with other values, or did not run, or a request to a stranger.
	WrongAction Harm = "wrong action"
	// WrongAnswer misinforms the caller, or the model that answers.
	WrongAnswer Harm = "wrong answer"
	// Crash is a crash or a hang.
	Crash Harm = "crash"
	// Bookkeeping is a wrong count or trace, or a needless cost.
	Bookkeeping Harm = "bookkeeping"
)

// Harms lists them, the worst first.
var Harms = []Harm{WrongAction, WrongAnswer, Crash, Bookkeeping}

// HarmOf returns the harm of a finding that the loop did not report.
func HarmOf(code record.Code) Harm {
	switch code {
	case record.LostCall, record.RepeatedCall, record.InventedCall, record.WrongArguments, record.RanTruncatedCall,
		record.OutsideRequest, record.RanAfterCancel:
		return WrongAction
	case record.WrongUsage, record.TraceMismatch, record.UnstablePrefix, record.HiddenRetry, record.RetryTooSoon,
		record.RetriedFatal:
		return Bookkeeping
	case record.Died, record.OutranDeadline, record.EndlessRetry:
		return Crash
	}
	return WrongAnswer
}

// An Impact is a harm, and whether an ordinary reply sets it off.
type Impact struct {
	Harm     Harm `json:"harm,omitempty"`
	Ordinary bool `json:"ordinary"`
}

func (i Impact) String() string {
	if i.Ordinary {
		return string(i.Harm) + ", on an ordinary reply"
	}
	return string(i.Harm)
}

// Impacts lists every impact, the worst first. It is an order, and has no weights.
var Impacts = []Impact{
	{WrongAction, true}, {WrongAnswer, true}, {Crash, true},
	{WrongAction, false}, {WrongAnswer, false}, {Crash, false},
	{Bookkeeping, true}, {Bookkeeping, false},
}

// Compare is negative if i is worse than other.
func (i Impact) Compare(other Impact) int {
	return cmp.Compare(slices.Index(Impacts, i), slices.Index(Impacts, other))
}

// impactOf returns the worst impact of the findings that a failed cell owes to origin.
func impactOf(c record.Cell, origin *scenario.Scenario) Impact {
	worst := Impact{Bookkeeping, origin.Ordinary}
	for _, finding := range c.Findings {
		impact := Impact{HarmOf(finding.Code), origin.Ordinary}
		if finding.Verdict == c.Verdict && cmp.Or(finding.Inherited, c.Scenario) == Origin(c) &&
			impact.Compare(worst) < 0 {
			worst = impact
		}
	}
	return worst
}
