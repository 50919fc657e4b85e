package matrix

import (
	"slices"

	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/record"
)

// A Score sums up one path on one API, over the scored scenarios.
type Score struct {
	Path string `json:"path"`
	API  string `json:"api"`
	// Silent lists the distinct causes of its silent failures. This is the headline.
	Silent []Cause `json:"silent_causes"`
	// Scenarios counts scenarios by their worst verdict in any mode. One that
	// fails only as its control does is counted apart, in Inherited.
	Scenarios map[record.Verdict]int `json:"scenarios"`
	Inherited int                    `json:"inherited"`
	// LOC is the size of the path with its streaming code.
	LOC record.Lines `json:"loc"`
}

// worstOwn gives the worst own verdict of a scenario's cells on one path, and whether all its failures are inherited.
func worstOwn(cells []record.Cell) (own record.Verdict, inherited bool) {
	own = record.Skip
	for _, c := range cells {
		own, inherited = record.Worse(own, c.Own()), inherited || c.Verdict.Failed()
	}
	return own, inherited && !own.Failed()
}

func (t *Table) score(p int, path driver.Path) Score {
	api := t.API.Info().Name
	score := Score{Path: path.Name(), API: api, Silent: []Cause{}, Scenarios: map[record.Verdict]int{}}
	if t.Paths[p].Speaks(api) {
		score.LOC = lines.Total(lines.For(api, path.Sources()), true)
	}
	for s, played := range t.Scenarios {
		if !played.Scored() {
			continue
		}
		cells := t.At(s, p)
		if own, inherited := worstOwn(cells); inherited {
			score.Inherited++
		} else {
			score.Scenarios[own]++
		}
		for _, c := range cells {
			if c.Verdict != record.Silent {
				continue
			}
			// A control that was not selected still stands for the failures that inherit from it.
			origin := Origin(c)
			cause, _ := t.CauseOf(c)
			at := slices.IndexFunc(score.Silent, func(known Cause) bool { return known.Title == cause.Title })
			if at < 0 {
				cause.Scenarios, at = nil, len(score.Silent)
				score.Silent = append(score.Silent, cause)
			}
			if !slices.Contains(score.Silent[at].Scenarios, origin) {
				score.Silent[at].Scenarios = append(score.Silent[at].Scenarios, origin)
			}
		}
	}
	return score
}

// Origin names the scenario in which a cell's worst finding first appears.
func Origin(c record.Cell) string {
	if c.Own() != c.Verdict {
		for _, finding := range c.Findings {
			if finding.Verdict == c.Verdict && finding.Inherited != "" {
				return finding.Inherited
			}
		}
	}
	return c.Scenario
}
