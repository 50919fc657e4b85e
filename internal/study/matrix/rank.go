package matrix

import (
	"cmp"
	"slices"
	"strings"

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
	if r.field != nil {
		return slice.Keep(r.field.Shared(), func(s Shared) bool { return slices.Contains(r.Scenarios, s.Scenario) })
	}
	for _, played := range r.Scenarios {
		if !isRanked(played) {
			continue
		}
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
		if len(shared.Silent)+len(shared.Spared) >= enoughToShare && 100*silent >= sharedPercent*columns {
			all = append(all, shared)
		}
	}
	return all
}

// verdictsOf returns a path's own worst verdict in a scenario, for each API on which that is scored.
func (r *Result) verdictsOf(played *scenario.Scenario, path string) (verdicts []record.Verdict) {
	for _, t := range r.Tables {
		if s, p := slices.Index(t.Scenarios, played), t.Column(path); s >= 0 && p >= 0 {
			if own, _ := worstOwn(slice.Drop(t.At(s, p), isAdvisory)); own != record.Skip {
				verdicts = append(verdicts, own)
			}
		}
	}
	return verdicts
}

// A Tier says when a path goes wrong, on one API. Paths in one tier are tied.
type Tier string

// The tiers.
const (
	Safe     Tier = "safe"     // no counted defect
	Fragile  Tier = "fragile"  // in silence, but only when a provider fails or departs from its API
	Faulty   Tier = "faulty"   // on an ordinary reply, in silence or not
	Untested Tier = "untested" // nothing was judged
)

// Tiers lists them, the safest first.
var Tiers = []Tier{Safe, Fragile, Faulty, Untested}

// A Standing is one row of a ranking: a path on one API.
type Standing struct {
	Path  record.PathInfo
	Score Score
	Tier  Tier
	// Causes holds the defects that count, the worst first. It leaves out bookkeeping,
	// those that only a raw schema meets, and those that only shared scenarios show.
	Causes []Cause
	// Flagged is as in [Score].
	Flagged int
}

// Compare is negative if s is in a safer tier than other. Within a tier, the order is that of the names.
func (s Standing) Compare(other Standing) int {
	return cmp.Or(slices.Index(Tiers, s.Tier)-slices.Index(Tiers, other.Tier),
		strings.Compare(s.Path.Name, other.Path.Name))
}

// Rank returns the standings of the paths that speak the API of one of the result's tables, the safest first.
func (r *Result) Rank(t *Table) []Standing { return t.Rank(r.Shared(), nil) }

// Rank is [Result.Rank]. Unless among is nil, it is as if only the scenarios in it were played.
func (t *Table) Rank(shared []Shared, among func(*scenario.Scenario) bool) (standings []Standing) {
	for p, info := range t.Paths {
		if info.Speaks(t.API.Info().Name) {
			standings = append(standings, t.standing(p, shared, among))
		}
	}
	slices.SortFunc(standings, Standing.Compare)
	return standings
}

// isRanked leaves out the scenarios that need a feature: a framework would otherwise gain by lacking it.
func isRanked(s *scenario.Scenario) bool { return s.Needs == nil }

func (t *Table) standing(p int, shared []Shared, among func(*scenario.Scenario) bool) Standing {
	s := Standing{Path: t.Paths[p], Score: t.Scores[p], Flagged: t.flagged(p, among)}
	silent, crashes, loud := t.causes(p, func(c record.Cell, played, origin *scenario.Scenario) bool {
		common := c.Verdict == record.Silent && slices.ContainsFunc(shared, func(s Shared) bool {
			return s.Scenario == played || s.Scenario == origin
		})
		return t.isScored(c, played, origin) && !common && isRanked(played) && (among == nil || among(played))
	})
	for _, cause := range (Score{Silent: silent, Crashes: crashes, Loud: loud}).Causes() {
		if !cause.Raw && cause.Harm != record.Bookkeeping && indexOf(s.Causes, cause) < 0 {
			s.Causes = append(s.Causes, cause)
		}
	}
	switch {
	case len(s.Causes) > 0 && s.Causes[0].Ordinary:
		s.Tier = Faulty
	case len(s.Causes) > 0:
		s.Tier = Fragile
	case s.Score.Scenarios[record.Pass] > 0:
		s.Tier = Safe
	default:
		s.Tier = Untested
	}
	return s
}
