package report

import (
	"cmp"
	"slices"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/matrix"
	"github.com/relay/relay/spec"
)

// A failure is one finding of a cell, in a scenario that needs a feature.
type failure struct {
	scenario  string
	verdict   record.Verdict
	harm      record.Harm
	inherited bool
	gist      string
	// ranked is true if its cause also shows in a scenario that needs no feature.
	ranked bool
}

func failuresOf(t *matrix.Table, c record.Cell) (all []failure) {
	cause, _ := t.CauseOf(c)
	ranked := slices.ContainsFunc(rankedCauses(t, t.Scores[t.Column(c.Path)].Causes()),
		func(other matrix.Cause) bool { return other.Place() == cause.Place() })
	for _, finding := range slice.Keep(c.Findings, func(f record.Finding) bool { return f.Verdict.Failed() }) {
		f := failure{
			scenario: c.Scenario, verdict: finding.Verdict, harm: finding.Code.Harm(),
			inherited: finding.Inherited != "", gist: finding.Code.Gist(), ranked: isRanked(t, finding.Inherited),
		}
		// The words of a cause may be about a lesser harm, so they never stand for an unapproved action.
		if finding.Verdict == c.Verdict && cmp.Or(finding.Inherited, c.Scenario) == matrix.Origin(c) &&
			f.harm != record.Unapproved {
			f.gist, f.ranked = cmp.Or(cause.Brief, f.gist), f.ranked || ranked
		}
		if f.verdict == record.Loud && f.harm != record.Bookkeeping {
			f.harm = record.Errs
		}
		all = append(all, f)
	}
	return all
}

func (f failure) String() string {
	text := f.gist
	if f.verdict == record.Loud {
		text += ", loud"
	}
	if f.inherited {
		text += ", inherited"
	}
	return text
}

// compare is negative if f is the worse. Of equal harms, that is the one which no simpler scenario shows.
func (f failure) compare(other failure) int {
	order := matrix.Impact{Harm: f.harm, Ordinary: true}.Compare(matrix.Impact{Harm: other.harm, Ordinary: true})
	if order != 0 || f.inherited == other.inherited {
		return order
	} else if f.inherited {
		return 1
	}
	return -1
}

// A tally is what a path did in the scored scenarios that need a feature.
type tally struct {
	// These name scenarios. Those that are barred need a further feature, which the path lacks.
	played, failed, passed, flagged, barred []string
	// These name APIs.
	apis, failedOn []string
	failures       []failure
}

func addOnce(list *[]string, name string) {
	if !slices.Contains(*list, name) {
		*list = append(*list, name)
	}
}

// tallyOf takes the scenarios of the given abilities.
func tallyOf(path string, tables []*matrix.Table, abilities ...spec.Feature) (n tally) {
	for _, t := range slice.Keep(tables, speaking(path)) {
		p := t.Column(path)
		lacks := func(f spec.Feature) bool { return t.Paths[p].Features[f] == "" }
		for s, played := range t.Scenarios {
			switch {
			case !slices.Contains(abilities, abilityOf(played)), !played.AppliesTo(t.API):
			case slices.ContainsFunc(played.Needs, lacks):
				addOnce(&n.barred, played.Name)
			default:
				for _, c := range t.At(s, p) {
					n.add(t, c)
				}
			}
		}
	}
	return n
}

// showing counts the scenarios that have a failure like the given one.
func (n *tally) showing(like failure) int {
	var names []string
	for _, f := range n.failures {
		if f.gist == like.gist {
			addOnce(&names, f.scenario)
		}
	}
	return len(names)
}

func speaking(path string) func(*matrix.Table) bool {
	return func(t *matrix.Table) bool {
		return t.Column(path) >= 0 && t.Paths[t.Column(path)].Speaks(t.API.Info().Name)
	}
}

func (n *tally) add(t *matrix.Table, c record.Cell) {
	if c.Class == scenario.Advisory {
		return
	}
	addOnce(&n.played, c.Scenario)
	addOnce(&n.apis, c.API)
	if c.Verdict.Failed() {
		addOnce(&n.failed, c.Scenario)
		addOnce(&n.failedOn, c.API)
		n.failures = append(n.failures, failuresOf(t, c)...)
	} else if c.Verdict == record.Pass {
		addOnce(&n.passed, c.Scenario)
	}
	if c.Flagged {
		addOnce(&n.flagged, c.Scenario)
	}
}

// rankedCauses leaves out the causes that only scenarios which need a feature show.
func rankedCauses(t *matrix.Table, causes []matrix.Cause) []matrix.Cause {
	return slice.Keep(causes, func(c matrix.Cause) bool {
		return slices.ContainsFunc(c.Scenarios, func(name string) bool { return isRanked(t, name) })
	})
}

// isRanked reports whether the named scenario, or one that it is the control of, was played and needs no feature.
func isRanked(t *matrix.Table, name string) bool {
	return slices.ContainsFunc(t.Scenarios, func(played *scenario.Scenario) bool {
		s := played
		for s != nil && s.Name != name {
			s = s.Control
		}
		return s != nil && played.Needs == nil
	})
}
