package publish

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/show/cost"
)

func TestThePublishedCostsAreWhole(t *testing.T) {
	measured, err := Costs()
	require.NoError(t, err)
	assert.NotEmpty(t, measured.Date)
	assert.NotEmpty(t, measured.API, "they are of one API")
	assert.Empty(t, measured.Missing)
	require.NotEmpty(t, measured.Footprints)
	for _, f := range measured.Footprints {
		assert.True(t, f.PeakRSS != nil && !f.WholeBinary, "%s was measured alone", f.Path)
	}
}

func TestTheDocsHaveThePublishedCosts(t *testing.T) {
	measured, err := Costs()
	require.NoError(t, err)
	page, err := os.ReadFile(filepath.Join(testenv.Root(), Folder, "cost.md"))
	require.NoError(t, err)
	figures := regexp.MustCompile(`[\d.]+ (µs|ms|s|MB) `)
	for _, info := range measured.Paths {
		rows := regexp.MustCompile(`(?m)^\| `+info.Name+` .*`).FindAllString(string(page), -1)
		shown := figures.FindAllString(cost.Overview(measured, []string{info.Name}).Markdown(1), -1)
		require.NotEmpty(t, shown)
		for _, figure := range shown {
			assert.Contains(t, strings.Join(rows, "\n"), "| "+figure,
				"%s: costs.json must be the JSON of the bench that the page was written from", info.Name)
		}
	}
}
