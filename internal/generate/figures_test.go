package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/show/publish"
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
	t.Chdir(t.TempDir())
	write := func(name, text string) string {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o700))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
		return name
	}
	write(publish.CostPage, "top\n<!-- figures -->stale<!-- /figures -->\nbottom\n")
	write(targetsPage, "top\n<!-- targets -->stale<!-- /targets -->\nbottom\n")
	write(costsFile, "stale")
	result := write("bench", `{"format":1,"date":"2026-01-02","task":"fetch","paths":[{"name":"handrolled"}]}`)
	measured := write("targets", output)
	require.NoError(t, rewriteFigures(result, measured, "relay bench"))
	for file, want := range map[string]string{
		publish.CostPage: `(?s)^top\n.*relay bench., on 2026-01-02.*The task fetch.*\nbottom\n$`,
		targetsPage:      `(?s)^top\n.*stream 35.*\nbottom\n$`,
		costsFile:        `^\{"format":1,"date":"2026-01-02".*"handrolled"`,
	} {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		assert.Regexp(t, want, string(text))
		assert.NotContains(t, string(text), "stale")
	}

	assert.ErrorContains(t, rewriteFigures(write("newer", `{"format":2}`), measured, ""), "format 1")
	write(targetsPage, "no markers")
	assert.ErrorContains(t, rewriteFigures(result, measured, ""), "<!-- targets -->")
	write(publish.CostPage, "no markers")
	assert.ErrorContains(t, rewriteFigures(result, measured, ""), "<!-- figures -->")
}
