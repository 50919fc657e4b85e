package relay_test

import (
	"flag"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/matrix"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// silentCauses returns, for each silent cause on an API, the scored scenarios in which golden/ has it.
func silentCauses(t *testing.T, api wire.API) (causes [][]string) {
	t.Helper()
	folder := strings.TrimSuffix("golden/"+goldenName("matrix", api, "x"), "x")
	files, err := os.ReadDir(folder)
	require.NoError(t, err)
	for _, file := range files {
		column, err := os.ReadFile(folder + file.Name())
		require.NoError(t, err)
		for _, cause := range matrix.Causes(strings.TrimSuffix(file.Name(), ".txt"), api) {
			shownBy := slices.DeleteFunc(slices.Clone(cause.Scenarios), func(name string) bool {
				s, err := scenario.BuiltIn(name)
				require.NoError(t, err)
				return !s.Scored() || !regexp.MustCompile(`(?m)^`+name+` .*\bsilent\b`).Match(column)
			})
			if len(shownBy) > 0 {
				causes = append(causes, shownBy)
			}
		}
	}
	return causes
}

// The causes that grade cannot show still count in the total.
func TestQuickScenariosShowMostSilentCauses(t *testing.T) {
	const size, file = 12, "internal/scenario/quick.txt"
	var sets strings.Builder
	for _, api := range apis.All {
		playable := slices.DeleteFunc(scenario.For(scenario.Catalogue(), api), func(s *scenario.Scenario) bool {
			return len(s.Script.Then) > 0 || len(s.Settings) > 0 || judge.Unfit(s, nil) != ""
		})
		unshown := silentCauses(t, api)
		total := len(unshown)
		without := func(s *scenario.Scenario) [][]string {
			return slices.DeleteFunc(slices.Clone(unshown), func(shownBy []string) bool { return slices.Contains(shownBy, s.Name) })
		}
		for range size {
			best := slices.MinFunc(playable, func(a, b *scenario.Scenario) int { return len(without(a)) - len(without(b)) })
			unshown, playable = without(best), slices.DeleteFunc(playable, func(s *scenario.Scenario) bool { return s == best })
			sets.WriteString(api.Info().Name + " " + best.Name + "\n")
		}
		t.Logf("%s: %d of %d causes", api.Info().Name, total-len(unshown), total)
		assert.GreaterOrEqual(t, float64(total-len(unshown))/float64(total), 0.8, api.Info().Name)
	}
	if flag.Lookup("update").Value.String() == "true" {
		require.NoError(t, os.WriteFile(file, []byte(sets.String()), 0o644))
	}
	saved, _ := os.ReadFile(file)
	assert.Equal(t, sets.String(), string(saved), "%s is stale: run `make golden`", file)
}
