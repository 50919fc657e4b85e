package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const output = `goos: linux
BenchmarkSelf/json-2      1   2.000 differences
BenchmarkSelf/stream-2    1   0 differences
BenchmarkSlowed/json-2    1   40.00 found
BenchmarkSlowed/stream-2  1   35.00 found
BenchmarkHardened/json    1   1.020 x-handrolled
BenchmarkStubMemory-2     1   40.50 MB   1.100 x-early
`

func TestATargetHoldsOnlyIfEveryFigureWasMeasuredAndDoes(t *testing.T) {
	table := targetTable(readFigures(output))
	assert.Contains(t, table, "| JSON 2, stream 0 | yes |")
	assert.Contains(t, table, "| JSON 40, stream 35 | **no** |")
	assert.Contains(t, table, "| JSON 1.02×, stream ?× | not measured |")
	assert.Contains(t, table, "| 1.1× (40.5 MB) | yes |")
}

func TestOnlyTheTextBetweenMarkersIsRewritten(t *testing.T) {
	folder := t.TempDir()
	write := func(name, text string) string {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
		return filepath.Join(folder, name)
	}
	costs := write("costs", "top\n<!-- figures -->stale<!-- /figures -->\nbottom\n")
	targets := write("own", "top\n<!-- targets -->stale<!-- /targets -->\nbottom\n")
	result := write("bench", `{"format":1,"task":"fetch","paths":[{"name":"handrolled"}]}`)
	measured := write("targets", output)
	require.NoError(t, rewriteFigures(costs, targets, result, measured, "relay bench"))
	for page, want := range map[string]string{costs: "relay bench.*The task fetch", targets: "stream 35"} {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		assert.Regexp(t, `(?s)^top\n.*`+want+`.*\nbottom\n$`, string(text))
		assert.NotContains(t, string(text), "stale")
	}

	assert.ErrorContains(t, rewriteFigures(costs, targets, write("newer", `{"format":2}`), measured, ""), "format 1")
	bare := write("bare", "no markers")
	assert.ErrorContains(t, rewriteFigures(bare, targets, result, measured, ""), "<!-- figures -->")
	assert.ErrorContains(t, rewriteFigures(costs, bare, result, measured, ""), "<!-- targets -->")
}
