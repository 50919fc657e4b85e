package relay_test

import (
	"flag"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/matrix"
	"github.com/relay/relay/internal/wire"
)

func TestEveryFailureInTheRecordHasItsCause(t *testing.T) {
	const longestBrief = 30
	for _, table := range theRecord(t).Tables {
		for p, info := range table.Paths {
			file := "internal/study/matrix/" + matrix.CausesFile(info.Name, table.API)
			var failed, explained, places []string
			for s, played := range table.Scenarios {
				if slices.ContainsFunc(table.At(s, p), table.OwesCause) {
					failed = append(failed, played.Name)
				}
			}
			for _, cause := range matrix.Causes(info.Name, table.API) {
				explained = append(explained, cause.Scenarios...)
				assert.NotEmpty(t, cause.Where, cause.Title)
				assert.NotEmpty(t, cause.Why, cause.Title)
				assert.NotContains(t, places, cause.Where, "one place is one cause: %s", cause.Title)
				assert.True(t, !cause.Raw || slices.Contains(cause.Remedies, "typed-tools"),
					"%s: only the remedy typed-tools shows that %q needs a raw schema", file, cause.Title)
				assert.LessOrEqual(t, len(cause.Brief), longestBrief, cause.Brief)
				places = append(places, cause.Where)
			}
			for _, cause := range table.Scores[p].Causes() {
				if cause.Ordinary && !cause.Raw && cause.Harm != record.Bookkeeping {
					assert.NotEmpty(t, cause.Brief, "%s: %q needs a brief", file, cause.Title)
				}
			}
			assert.Empty(t, missingFrom(explained, failed), "these need a cause in %s", file)
			assert.Empty(t, missingFrom(failed, explained), "%s lists these, which need no cause", file)
			assert.Len(t, slices.Compact(slices.Sorted(slices.Values(explained))), len(explained),
				"%s lists a scenario twice", file)
		}
	}
}

func missingFrom(have, want []string) []string {
	return slice.Drop(want, func(name string) bool { return slices.Contains(have, name) })
}

var everyScenario = flag.Bool("every-scenario", false, "play every cell, and every scored scenario to the rest")

// TestRemedies plays each remedy on every API for which a cause names it, and holds it to what the findings say of it.
func TestRemedies(t *testing.T) {
	if len(chosenNames()) == 0 {
		testenv.Slow(t)
	}
	recorded := theRecord(t)
	eachPath(t, func(t *testing.T, path driver.Path) {
		chosen := inOwnProcess(t, path)
		for _, remedy := range matrix.Remedies(path.Name()) {
			t.Run(remedy.Name, func(t *testing.T) {
				assert.NotEmpty(t, remedy.How)
				assert.NotEmpty(t, remedy.Cost)
				found := effects{map[string]bool{}, map[string]bool{}}
				tried := slice.Keep(recorded.Tables, func(table *matrix.Table) bool {
					return found.try(t, remedy, chosen, table)
				})
				assert.NotEmpty(t, tried, "no cause names it")
				assert.ElementsMatch(t, remedy.Leaves, slices.Collect(maps.Keys(found.leaves)), "B is what it leaves")
				assert.ElementsMatch(t, remedy.Breaks, slices.Collect(maps.Keys(found.breaks)), "B is what it breaks")
			})
		}
	})
}

// effects holds the scenarios that a remedy was seen to leave, and to break.
type effects struct{ leaves, breaks map[string]bool }

// try plays a remedy on the API of a table, and reports whether any cause there names it.
func (e effects) try(t *testing.T, remedy matrix.Remedy, chosen selection.Selection, before *matrix.Table) bool {
	name := chosen.Paths[0].Name()
	causes := slice.Keep(matrix.Causes(name, before.API), func(c matrix.Cause) bool {
		return slices.Contains(c.Remedies, remedy.Name)
	})
	if len(causes) == 0 {
		return false
	}
	var meant []string
	for _, cause := range causes {
		meant = append(meant, cause.Scenarios...)
	}
	chosen.APIs = []wire.API{before.API}
	chosen.Scenarios = slice.Keep(before.Scenarios, func(s *scenario.Scenario) bool {
		// Those about retries mostly wait, and one that sets off a race may fail by chance.
		return slices.Contains(slices.Concat(meant, remedy.Breaks, []string{"parallel-calls-plain"}), s.Name) ||
			*everyScenario && s.Scored() && !s.Script.Retries && s.Tries <= 1
	})
	played, err := matrix.Run(t.Context(), theLab, matrix.Plan{Selection: chosen, Remedy: remedy.Name})
	require.NoError(t, err)

	after, mended := played.Tables[0], map[string]bool{}
	for s, one := range after.Scenarios {
		for m, now := range after.At(s, 0) {
			was := before.At(slices.Index(before.Scenarios, one), before.Column(name))[m]
			if slices.Contains(meant, one.Name) && before.OwesCause(was) {
				if after.OwesCause(now) {
					e.leaves[one.Name] = true
				} else if now.Verdict != record.Skip {
					mended[one.Name] = true
				}
			}
			if now.Own().Failed() && now.Class != scenario.Advisory && was.Verdict != record.Skip &&
				record.Worse(was.Verdict, now.Verdict) != was.Verdict {
				e.breaks[one.Name] = true
			}
		}
	}
	for _, cause := range causes {
		assert.True(t, slices.ContainsFunc(cause.Scenarios, func(name string) bool { return mended[name] }),
			"on %s, it mends nothing of %q", before.API.Info().Name, cause.Title)
	}
	return true
}
