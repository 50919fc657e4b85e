package replay

import (
	"cmp"
	"slices"

	"github.com/relay/relay/internal/record"
)

// An Overview sums up the word on the recorded client, over all conversations.
type Overview struct {
	Conversations int                    `json:"conversations"`
	Verdicts      map[record.Verdict]int `json:"verdicts"`
	// Faults has the commonest first. Suspected lists those that a gap in the file would explain as well.
	Faults    []Tally `json:"faults"`
	Suspected []Tally `json:"suspected"`
}

// A Tally says in how many conversations a fault stands, and names the first.
type Tally struct {
	Code          record.Code `json:"code"`
	Conversations int         `json:"conversations"`
	First         Ref         `json:"first"`
	// ShownOnly is true if it changes no verdict.
	ShownOnly bool `json:"shown_only,omitempty"`
}

func overviewOf(recorded []Recorded) Overview {
	o := Overview{
		Conversations: len(recorded), Faults: []Tally{}, Suspected: []Tally{},
		Verdicts: map[record.Verdict]int{record.Pass: 0, record.Skip: 0, record.Loud: 0, record.Silent: 0},
	}
	for _, judged := range recorded {
		o.Verdicts[judged.Verdict]++
		for _, finding := range judged.Findings {
			o.Faults = counted(o.Faults,
				Tally{Code: finding.Code, First: judged.Ref, ShownOnly: finding.Verdict == record.Pass})
		}
		for _, code := range judged.Suspected {
			o.Suspected = counted(o.Suspected, Tally{Code: code, First: judged.Ref})
		}
	}
	for _, tallies := range [][]Tally{o.Faults, o.Suspected} {
		slices.SortStableFunc(tallies, func(a, b Tally) int { return cmp.Compare(b.Conversations, a.Conversations) })
	}
	return o
}

func counted(tallies []Tally, one Tally) []Tally {
	at := slices.IndexFunc(tallies, func(t Tally) bool { return t.Code == one.Code })
	if at < 0 {
		tallies, at = append(tallies, one), len(tallies)
	}
	tallies[at].Conversations++
	return tallies
}
