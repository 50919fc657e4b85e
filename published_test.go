package relay_test

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/relaybin"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/publish"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/matrix"
)

var (
	// occasion matches what differs between two runs with the same results.
	occasion = regexp.MustCompile(`node v[\d.]*\d|go1\.[\w.-]*\w|python 3\.[\w.]*\w|on \d{4}-\d\d-\d\d`)
	oldNode  = regexp.MustCompile(`node v(1\d|2[01])\.`)
)

// At 200 words a minute, and with names and commands skimmed, that is a read of five minutes.
const mostWordsOnAPage = 1500

func TestPublishedFindingsAreCurrent(t *testing.T) {
	if os.Getenv("RELAY_PATHS") != "" {
		t.Skip("the published findings need every path, and RELAY_PATHS is set")
	}
	for _, name := range append(everyName(), "eino-claude") {
		relaybin.NeedPath(t, registry.Missing(name))
	}
	result := wholeMatrix(t)
	pages := publish.Pages(result)
	for _, info := range result.Paths {
		assert.LessOrEqual(t, len(strings.Fields(pages[publish.Folder+"/"+info.Name+".md"])), mostWordsOnAPage, "words on the page of %s", info.Name)
	}
	pages["README.md"] = readmeWith(t, publish.Headline(result))
	for file, want := range pages {
		if flag.Lookup("update").Value.String() == "true" {
			require.NotRegexp(t, oldNode, want, "findings are published from Node 22 or later")
			require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o755))
			require.NoError(t, os.WriteFile(file, []byte(want), 0o644))
		}
		have, _ := os.ReadFile(file)
		assert.Equal(t, occasion.ReplaceAllString(want, ""), occasion.ReplaceAllString(string(have), ""), "%s is stale: run `make golden`", file)
	}
	checkStoredResults(t, result)
	saved, err := filepath.Glob(publish.Folder + "/*")
	require.NoError(t, err)
	for _, file := range saved {
		assert.NotEmpty(t, pages[filepath.ToSlash(file)], "%s belongs to no path: delete it", file)
	}
}

// checkStoredResults holds the matrix inside the binary to the one just played. The words of findings vary, so they are not compared.
func checkStoredResults(t *testing.T, played *matrix.Result) {
	if flag.Lookup("update").Value.String() == "true" {
		folder, err := os.Getwd()
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(publish.ResultsFile, bytes.ReplaceAll(played.Store(), []byte(folder), []byte("{relay}")), 0o644))
	}
	data, err := os.ReadFile(publish.ResultsFile)
	require.NoError(t, err)
	stored, err := matrix.Restore(data)
	require.NoError(t, err)
	const stale = publish.ResultsFile + " is stale: run `make golden`"
	require.Len(t, stored.Cells, len(played.Cells), stale)
	for i, c := range played.Cells {
		c.Findings = slices.DeleteFunc(slices.Clone(c.Findings), onlyShown)
		kept := stored.Cells[i]
		kept.Findings = slices.DeleteFunc(kept.Findings, onlyShown)
		require.Equal(t, []string{report.Title(c), cellText(c), c.Again}, []string{report.Title(kept), cellText(kept), kept.Again}, stale)
	}
	assert.Equal(t, occasion.ReplaceAllString(publish.Headline(played), ""), occasion.ReplaceAllString(publish.Headline(stored), ""), stale)
}

func onlyShown(finding record.Finding) bool { return finding.Verdict == record.Pass }

func readmeWith(t *testing.T, scores string) string {
	const begin, end = "<!-- scores -->\n", "<!-- /scores -->"
	readme, err := os.ReadFile("README.md")
	require.NoError(t, err)
	before, rest, _ := strings.Cut(string(readme), begin)
	_, after, found := strings.Cut(rest, end)
	require.True(t, found, "README.md needs %s and then %s", begin, end)
	return before + begin + scores + end + after
}
