package publish

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/study/matrix"
)

// tiersOf returns the number of each path's tier, by its name and API.
func tiersOf(r *matrix.Result) map[[2]string]int {
	tiers, shared := map[[2]string]int{}, r.Shared()
	for _, t := range r.Tables {
		for _, s := range t.Rank(shared, nil) {
			tiers[[2]string{s.Path.Name, s.Score.API}] = slices.Index(matrix.Tiers, s.Tier)
		}
	}
	return tiers
}

// without mends the cells of a cause, and returns the function that puts them back.
func without(t *matrix.Table, path string, cause matrix.Cause) (restore func()) {
	before := slices.Clone(t.Cells)
	for i, c := range t.Cells {
		if c.Path == path && t.NeedsCause(c) {
			if own, _ := t.CauseOf(c); own.Place() == cause.Place() {
				t.Cells[i].Verdict, t.Cells[i].Findings = record.Pass, nil
			}
		}
	}
	return func() { copy(t.Cells, before) }
}

func TestNoOneCauseMovesAnotherPathOrItsOwnByMoreThanATier(t *testing.T) {
	r, err := matrix.Restore(results)
	require.NoError(t, err)
	published, causes, decisive := tiersOf(r), 0, 0
	for _, table := range r.Tables {
		for _, standing := range r.Rank(table) {
			own := [2]string{standing.Path.Name, standing.Score.API}
			for _, cause := range standing.Score.Causes() {
				restore := without(table, standing.Path.Name, cause)
				for column, tier := range tiersOf(r) {
					most := 0
					if column == own && len(standing.Causes) == 1 {
						most = 2 // nothing else is wrong with it
					} else if column == own {
						most = 1
					}
					assert.InDelta(t, published[column], tier, float64(most),
						"%v, without %v: %s", column, own, cause.Title)
					if tier != published[column] {
						decisive++
					}
				}
				restore()
				causes++
			}
		}
	}
	t.Logf("%d of %d causes decide a tier", decisive, causes)
	assert.Positive(t, decisive)
}

func TestTheHeadlineIsOneTableAndOneNote(t *testing.T) {
	r, err := matrix.Restore(results)
	require.NoError(t, err)
	parts := strings.Split(strings.TrimSpace(Headline(r)), "\n\n")
	require.Len(t, parts, 2)
	for _, info := range r.Paths {
		assert.True(t, info.Framework == "" || strings.Contains(parts[0], "/"+info.Name+".md)"), info.Name)
	}
	assert.Contains(t, parts[0], "| path | chat | responses | messages | gemini | converse | flagged |")
}
