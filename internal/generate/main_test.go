package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire/apis"
)

func TestTheGeneratedFilesAreCurrent(t *testing.T) {
	root := os.DirFS(testenv.Root())
	files, err := render(root)
	require.NoError(t, err)
	for name, want := range files {
		have, _ := fs.ReadFile(root, name)
		assert.True(t, want == string(have), "%s is stale: run `make generate`", name)
	}
	assert.Empty(t, leftOver(root, files), "run `make generate`")
}

// The causes that grade cannot show still count in the total.
func TestTheQuickScenariosShowMostSilentCauses(t *testing.T) {
	for _, api := range apis.All {
		for _, stream := range []bool{false, true} {
			picked := scenario.Names(scenario.Quick(api, stream,
				slice.Keep(scenario.Catalogue(), func(s *scenario.Scenario) bool {
					return s.Allows(api, stream) && len(s.Script.Then)+len(s.Settings) == 0 && lab.Unfit(s, nil) == ""
				})))
			causes := scenario.SilentCauses(api, stream)
			shown := slice.Keep(causes, func(shownBy []string) bool {
				return slices.ContainsFunc(shownBy, func(name string) bool { return slices.Contains(picked, name) })
			})
			t.Logf("%s: %d of %d", record.Manner(api.Info().Name, stream), len(shown), len(causes))
			assert.GreaterOrEqual(t, float64(len(shown)), 0.75*float64(len(causes)))
			assert.Subset(t, picked, []string{"one-call", "parallel-calls-plain", "http-500-after-tool"})
		}
	}
}

func TestAPartOfTheMatrixIsNoRecord(t *testing.T) {
	t.Chdir(t.TempDir())
	const whole = `"apis":["chat","responses","messages","gemini","converse"],"modes":[false,true]`
	for text, want := range map[string]string{
		`{"apis":["chat"],"modes":[false,true]}`:                     "every API",
		`{` + whole + `,"missing":[{"fix":"strands is not built"}]}`: "strands is not built",
		`{` + whole + `,"paths":[{"runtime":"node v20.1.0"}]}`:       "Node 22",
		`relay: interrupted`: "not the JSON",
	} {
		file := filepath.Join(t.TempDir(), "matrix.json")
		require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
		assert.ErrorContains(t, replaceRecord(file), want)
	}
}
