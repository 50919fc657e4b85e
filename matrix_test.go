package relay_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/relaybin"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/matrix"
	"github.com/relay/relay/internal/wire/apis"
)

var playedMatrix *matrix.Result

// wholeMatrix plays the matrix once for all tests, as `relay matrix` does. `make soak` repeats it.
func wholeMatrix(t *testing.T) *matrix.Result {
	t.Helper()
	if playedMatrix != nil {
		return playedMatrix
	}
	isolated := paths.Open(paths.Options{Self: relaybin.Path(t)})
	defer isolated.Close()
	chosen, err := isolated.Select(slices.DeleteFunc(everyName(), func(name string) bool { return isolated.Missing(name) != "" }))
	require.NoError(t, err)
	result, err := matrix.Run(context.Background(), theLab, matrix.Plan{Paths: chosen, Scenarios: scenario.Catalogue(), APIs: apis.All})
	require.NoError(t, err)
	playedMatrix = result
	return result
}

func eachColumn(t *testing.T, check func(t *testing.T, table *matrix.Table, p int)) {
	for _, name := range everyName() {
		t.Run(name, func(t *testing.T) {
			relaybin.NeedPath(t, registry.Missing(name))
			for _, table := range wholeMatrix(t).Tables {
				if p := table.Column(name); p >= 0 {
					t.Run(table.API.Info().Name, func(t *testing.T) { check(t, table, p) })
				}
			}
		})
	}
}

func TestMatrix(t *testing.T) {
	eachColumn(t, func(t *testing.T, table *matrix.Table, p int) {
		var column strings.Builder
		fmt.Fprintf(&column, "%-32s %-44s %s\n", "# scenario", "JSON", "streamed")
		for s, played := range table.Scenarios {
			cells := table.At(s, p)
			fmt.Fprintf(&column, "%-32s %-44s %s\n", played.Name, cellText(cells[0]), cellText(cells[1]))
		}
		golden(t, goldenName("matrix", table.API, table.Paths[p].Name), column.String())
	})
}

// cellText puts ^ after an inherited finding, and round brackets around one that is only shown.
func cellText(c record.Cell) string {
	words := []string{string(c.Verdict)}
	if c.Guarded {
		words = append(words, "[guarded]")
	}
	if c.Recovered {
		words = append(words, "[recovered]")
	}
	for _, finding := range c.Findings {
		switch {
		case finding.Verdict == record.Pass && finding.Code == record.UnstablePrefix && c.Run.Rounds != nil:
			// Genkit leaves the order of its tools to chance, which only follow-up-stable-prefix is sure to show.
		case finding.Verdict == record.Pass:
			words = append(words, "("+string(finding.Code)+")")
		case finding.Inherited != "":
			words = append(words, string(finding.Code)+"^")
		default:
			words = append(words, string(finding.Code))
		}
	}
	return strings.Join(words, " ")
}

func TestHardenedPassesEveryScoredScenario(t *testing.T) {
	for _, table := range wholeMatrix(t).Tables {
		p := table.Column("hardened")
		if !slices.Contains(everyName(), "hardened") {
			t.Skip("RELAY_PATHS leaves hardened out")
		}
		for s, played := range table.Scenarios {
			for _, c := range table.At(s, p) {
				if played.Scored() && played.Allows(table.API, c.Stream) {
					assert.Equal(t, record.Pass, c.Verdict, "%s: %s %v", report.Title(c), c.Reason, c.Findings)
					assert.Empty(t, c.Findings, report.Title(c))
				}
			}
		}
	}
}

func TestEverySilentCellAndCrashHasACause(t *testing.T) {
	eachColumn(t, func(t *testing.T, table *matrix.Table, p int) {
		name := table.Paths[p].Name
		var silent, explained, places []string
		for s, played := range table.Scenarios {
			if slices.ContainsFunc(table.At(s, p), func(c record.Cell) bool { return matrix.NeedsCause(c.Own()) }) {
				silent = append(silent, played.Name)
			}
		}
		for _, cause := range matrix.Causes(name, table.API) {
			explained = append(explained, cause.Scenarios...)
			assert.NotEmpty(t, cause.Where, cause.Title)
			assert.NotEmpty(t, cause.Why, cause.Title)
			assert.NotContains(t, places, cause.Where, "one place is one cause: %s", cause.Title)
			places = append(places, cause.Where)
		}
		assert.ElementsMatch(t, silent, explained, "list A is silent or crashed; list B stands in internal/study/matrix/%s", matrix.CausesFile(name, table.API))
	})
}

func TestAPathWithoutASecondPromptSaysWhy(t *testing.T) {
	for _, info := range wholeMatrix(t).Paths {
		assert.NotEqual(t, info.Memory == "", info.NoMemory == "", "%s must name its memory, or why it has none", info.Name)
	}
}
