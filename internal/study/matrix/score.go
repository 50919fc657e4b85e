package matrix

import (
	"cmp"
	"slices"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
)

// A Score sums up one path on one API, over the scored scenarios.
type Score struct {
	Path string `json:"path"`
	API  string `json:"api"`
	// Silent lists the distinct causes of its silent failures.
	Silent []Cause `json:"silent_causes"`
	// Crashes lists those of its crashes and hangs. Each list has the worst first.
	Crashes []Cause `json:"crash_causes"`
	// Loud lists those of its loud failures on ordinary replies.
	Loud []Cause `json:"loud_causes"`
	// Tier is its place in the ranking on this API.
	Tier Tier `json:"tier"`
	// Flagged counts the scenarios in which only a stop reason or state tells its caller of the problem.
	Flagged int `json:"flagged"`
	// Scenarios counts scenarios by their worst verdict in any mode. One that
	// fails only as its control does is counted apart, in Inherited.
	Scenarios map[record.Verdict]int `json:"scenarios"`
	Inherited int                    `json:"inherited"`
	// LOC is the size of the path with its streaming code.
	LOC record.Lines `json:"loc"`
}

// Causes returns those of all three lists together, the worst first.
func (s Score) Causes() []Cause {
	return slices.SortedStableFunc(slices.Values(slices.Concat(s.Silent, s.Crashes, s.Loud)), worstFirst)
}

// worstOwn gives the worst own verdict of a scenario's cells on one path, and whether all its failures are inherited.
func worstOwn(cells []record.Cell) (own record.Verdict, inherited bool) {
	own = record.Skip
	for _, c := range cells {
		own, inherited = record.Worse(own, c.Own()), inherited || c.Verdict.Failed()
	}
	return own, inherited && !own.Failed()
}

func (t *Table) score(p int, size record.Lines) Score {
	score := Score{Path: t.Paths[p].Name, API: t.API.Info().Name, Scenarios: map[record.Verdict]int{}, LOC: size}
	for s := range t.Scenarios {
		cells := slice.Drop(t.At(s, p), isAdvisory)
		if len(cells) == 0 || !isRanked(t.Scenarios[s]) {
			continue
		} else if own, inherited := worstOwn(cells); inherited {
			score.Inherited++
		} else {
			score.Scenarios[own]++
		}
	}
	score.Flagged = t.flagged(p, nil)
	score.Silent, score.Crashes, score.Loud = t.causes(p, t.isScored)
	return score
}

func isAdvisory(c record.Cell) bool { return c.Class == scenario.Advisory }

// flagged counts the scored scenarios with a flagged cell, of those that are among some, or of all.
func (t *Table) flagged(p int, among func(*scenario.Scenario) bool) (count int) {
	isFlagged := func(c record.Cell) bool { return c.Flagged && !isAdvisory(c) }
	for s, played := range t.Scenarios {
		if slices.ContainsFunc(t.At(s, p), isFlagged) && isRanked(played) && (among == nil || among(played)) {
			count++
		}
	}
	return count
}

// AdvisoryCauses returns the defects of the path with index p that only advisory scenarios show.
func (t *Table) AdvisoryCauses(p int) []Cause {
	silent, crashes, _ := t.causes(p, func(c record.Cell, _, origin *scenario.Scenario) bool {
		return isAdvisory(c) && !origin.ScoredIn(t.API, c.Stream)
	})
	scored := t.Scores[p].Causes()
	return slices.DeleteFunc(append(silent, crashes...), func(c Cause) bool { return indexOf(scored, c) >= 0 })
}

// A choice says whether a failed cell counts,
// given the scenario that was played and the one in which the failure first appears.
type choice func(c record.Cell, played, origin *scenario.Scenario) bool

func (t *Table) isScored(c record.Cell, played, origin *scenario.Scenario) bool {
	return played.ScoredIn(t.API, c.Stream) && origin.ScoredIn(t.API, c.Stream)
}

// causes returns the distinct defects of a path that the chosen cells show, the worst first.
func (t *Table) causes(p int, chosen choice) (silent, crashes, loud []Cause) {
	silent, crashes, loud = []Cause{}, []Cause{}, []Cause{}
	lists := map[record.Verdict]*[]Cause{
		record.Silent: &silent, record.Crash: &crashes, record.Hang: &crashes, record.Loud: &loud,
	}
	for s, played := range t.Scenarios {
		for _, c := range t.At(s, p) {
			// A control that was not selected still stands for the failures that inherit from it.
			origin := originOf(played, c)
			if !t.NeedsCause(c) || !chosen(c, played, origin) {
				continue
			}
			cause, _ := t.CauseOf(c)
			cause.Impact, cause.Code = impactOf(c, origin.IsOrdinaryOn(t.API))
			*lists[c.Verdict] = withShowing(*lists[c.Verdict], cause, origin.Name)
		}
	}
	for _, list := range lists {
		slices.SortStableFunc(*list, worstFirst)
	}
	return silent, crashes, loud
}

// withShowing notes that a scenario shows a cause. The scenario with the worst impact stands first.
func withShowing(causes []Cause, cause Cause, shownBy string) []Cause {
	at := indexOf(causes, cause)
	if at < 0 {
		cause.Scenarios = []string{shownBy}
		return append(causes, cause)
	}
	known := &causes[at]
	if cause.Compare(known.Impact) < 0 {
		others := slices.DeleteFunc(known.Scenarios, func(name string) bool { return name == shownBy })
		known.Impact, known.Code, known.Scenarios = cause.Impact, cause.Code, slices.Insert(others, 0, shownBy)
	} else if !slices.Contains(known.Scenarios, shownBy) {
		known.Scenarios = append(known.Scenarios, shownBy)
	}
	return causes
}

func indexOf(causes []Cause, cause Cause) int {
	return slices.IndexFunc(causes, func(known Cause) bool { return known.Place() == cause.Place() })
}

// worstFirst puts, of two causes with one impact, that first which more scenarios show.
func worstFirst(a, b Cause) int {
	return cmp.Or(a.Compare(b.Impact), len(b.Scenarios)-len(a.Scenarios))
}

// ShownBy returns the worst cell of each scored scenario in which the path with index p has the failure
// that first appears in origin. That of origin itself stands first.
func (t *Table) ShownBy(p int, origin string) (cells []record.Cell) {
	for s := range t.Scenarios {
		var worst record.Cell
		for _, c := range t.At(s, p) {
			isWorse := worst.Verdict == "" || record.Worse(worst.Verdict, c.Verdict) != worst.Verdict
			if !isAdvisory(c) && t.NeedsCause(c) && Origin(c) == origin && isWorse {
				worst = c
			}
		}
		if worst.Scenario == origin {
			cells = slices.Insert(cells, 0, worst)
		} else if worst.Scenario != "" {
			cells = append(cells, worst)
		}
	}
	return cells
}

// originOf returns the scenario that [Origin] names: the one that was played, or one of its controls.
func originOf(played *scenario.Scenario, c record.Cell) *scenario.Scenario {
	for played.Name != Origin(c) && played.Control != nil {
		played = played.Control
	}
	return played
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
