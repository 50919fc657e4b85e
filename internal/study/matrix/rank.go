package matrix

import (
	"slices"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
)

// A scenario is shared if at least sharedPercent of the paths that played it are silent in it,
// and they are enough for that to mean something.
const (
	sharedPercent = 80
	enoughToShare = 10
)

// A Shared is a scenario in which nearly every path is silent. It tells none apart, so no ranking counts it.
type Shared struct {
	*scenario.Scenario
	// Silent and Spared name the paths that are silent in it on some API, and the others that played it.
	Silent, Spared []string
}

// Shared returns those scenarios.
func (r *Result) Shared() (all []Shared) {
	for _, played := range r.Scenarios {
		shared, columns, silent := Shared{Scenario: played}, 0, 0
		for _, info := range r.Paths {
			verdicts := r.verdictsOf(played, info.Name)
			columns += len(verdicts)
			if failed := slice.Keep(verdicts,
				func(v record.Verdict) bool { return v == record.Silent }); len(failed) > 0 {
				shared.Silent, silent = append(shared.Silent, info.Name), silent+len(failed)
			} else if len(verdicts) > 0 {
				shared.Spared = append(shared.Spared, info.Name)
			}
		}
		if played.Scored() && len(shared.Silent)+len(shared.Spared) >= enoughToShare &&
			100*silent >= sharedPercent*columns {
			all = append(all, shared)
		}
	}
	return all
}

// verdictsOf returns a path's own worst verdict in a scenario, for each API on which it played it.
func (r *Result) verdictsOf(played *scenario.Scenario, path string) (verdicts []record.Verdict) {
	for _, t := range r.Tables {
		if s, p := slices.Index(t.Scenarios, played), t.Column(path); s >= 0 && p >= 0 {
			if own, _ := worstOwn(t.At(s, p)); own != record.Skip {
				verdicts = append(verdicts, own)
			}
		}
	}
	return verdicts
}

// A Standing is one row of a ranking: a path on one API.
type Standing struct {
	Path  record.PathInfo
	Score Score
	// Counts has the number of its causes for each of [Impacts], without those that only shared scenarios show.
	Counts []int
}

// Count returns the number of its causes with one harm, and of those that an ordinary reply sets off.
func (s Standing) Count(harm record.Harm) (all, ordinary int) {
	ordinary = s.Counts[slices.Index(Impacts, Impact{harm, true})]
	return ordinary + s.Counts[slices.Index(Impacts, Impact{harm, false})], ordinary
}

// CompareCounts is negative if the [Standing.Counts] a are the safer:
// fewer of the worst impact, then of the next, and so on.
func CompareCounts(a, b []int) int { return slices.Compare(a, b) }

// Rank orders the paths of one of the result's tables, the safest first.
func (r *Result) Rank(t *Table) []Standing {
	return r.rank(func(record.PathInfo) *Table { return t })
}

// Headline ranks each path on its default API. One whose default API was not played is left out.
func (r *Result) Headline() []Standing {
	return r.rank(func(info record.PathInfo) *Table {
		if at := slices.Index(r.APIs, info.DefaultAPI); at >= 0 {
			return r.Tables[at]
		}
		return nil
	})
}

func (r *Result) rank(tableFor func(record.PathInfo) *Table) (standings []Standing) {
	shared := r.Shared()
	for _, info := range r.Paths {
		t := tableFor(info)
		if t == nil || !info.Speaks(t.API.Info().Name) {
			continue
		}
		p := t.Column(info.Name)
		standings = append(standings, Standing{Path: t.Paths[p], Score: t.Scores[p], Counts: t.Counts(p, shared, nil)})
	}
	slices.SortStableFunc(standings, func(a, b Standing) int { return CompareCounts(a.Counts, b.Counts) })
	return standings
}

// Counts returns [Standing.Counts] for the path with index p.
// Unless among is nil, it is as if only the scenarios in it were played.
func (t *Table) Counts(p int, shared []Shared, among func(*scenario.Scenario) bool) []int {
	silent, crashes := t.causes(p, func(c record.Cell, played, origin *scenario.Scenario) bool {
		common := c.Verdict == record.Silent && slices.ContainsFunc(shared, func(s Shared) bool {
			return s.Scenario == played || s.Scenario == origin
		})
		return played.Scored() && origin.Scored() && !common && (among == nil || among(played))
	})
	counts := make([]int, len(Impacts))
	for _, cause := range slices.Concat(silent, crashes) {
		counts[slices.Index(Impacts, cause.Impact)]++
	}
	return counts
}
