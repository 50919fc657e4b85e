package matrix

import (
	"cmp"
	"slices"
	"sync"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
)

// An Impact is a harm, and whether an ordinary reply sets it off.
type Impact struct {
	Harm     record.Harm `json:"harm,omitempty"`
	Ordinary bool        `json:"ordinary"`
}

func (i Impact) String() string {
	if i.Ordinary {
		return string(i.Harm) + ", on an ordinary reply"
	}
	return string(i.Harm)
}

// Impacts lists every impact, the worst first. It is an order, and has no weights.
var Impacts = []Impact{
	{record.Unapproved, true}, {record.Unapproved, false},
	{record.WrongAction, true}, {record.WrongAnswer, true}, {record.Crashes, true}, {record.Errs, true},
	{record.WrongAction, false}, {record.WrongAnswer, false}, {record.Crashes, false},
	{record.Bookkeeping, true}, {record.Bookkeeping, false},
}

// Compare is negative if i is worse than other.
func (i Impact) Compare(other Impact) int {
	return cmp.Compare(slices.Index(Impacts, i), slices.Index(Impacts, other))
}

// impactOf returns the worst impact of the findings that a failed cell owes to its origin, and the code that has it.
func impactOf(c record.Cell, ordinary bool) (worst Impact, code record.Code) {
	worst = Impact{record.Bookkeeping, ordinary}
	for _, finding := range c.Findings {
		impact := Impact{finding.Code.Harm(), ordinary}
		if c.Verdict == record.Loud && impact.Harm != record.Bookkeeping {
			impact.Harm = record.Errs
		}
		if finding.Verdict == c.Verdict && cmp.Or(finding.Inherited, c.Scenario) == Origin(c) &&
			(code == "" || impact.Compare(worst) < 0) {
			worst, code = impact, finding.Code
		}
	}
	return worst, code
}

// CompareFailures is negative if one failed cell is worse than another. Of two alike, that with its own fault is.
func CompareFailures(a, b record.Cell) int {
	rank := func(c record.Cell) int {
		impact, _ := impactOf(c, slices.Contains(ordinaryOn()[Origin(c)], c.API))
		if at := slices.Index(Impacts, impact); at >= 0 {
			return at
		}
		return len(Impacts)
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)),
		cmp.Compare(slices.Index(record.Verdicts, b.Own()), slices.Index(record.Verdicts, a.Own())))
}

// ordinaryOn holds the APIs on which each scenario of the catalogue is ordinary. A stored cell does not say.
var ordinaryOn = sync.OnceValue(func() map[string][]string {
	byName := map[string][]string{}
	for _, s := range scenario.Catalogue() {
		byName[s.Name] = s.OrdinaryOn
	}
	return byName
})
