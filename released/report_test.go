package released_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/relaybin"
	"github.com/relay/relay/internal/path/paths"
)

var (
	readmeExample = regexp.MustCompile("(?s)\nrelay (run [^\n]*)\n```\n.*?```console\n(.*?)```")
	clock         = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ`)
	// changing matches what differs between runs and machines: versions, times, and the paths' own figures.
	changing = regexp.MustCompile(`(?s)\nhandrolled: .*?\n\n|\n  time  .*?\n\n`)
)

func TestTheReportThatTheReadmeShows(t *testing.T) {
	registry := paths.Open(paths.Options{})
	defer registry.Close()
	relaybin.NeedPath(t, registry.Missing("strands"))
	readme, err := os.ReadFile("../README.md")
	require.NoError(t, err)
	example := readmeExample.FindStringSubmatch(string(readme))
	require.NotNil(t, example)

	report := changing.ReplaceAllString(relay(t, strings.Fields(example[1])...), "\n…\n")
	report = clock.ReplaceAllString(report, "2026-01-01T12:00:00Z")
	assert.Equal(t, pinned(t, "report.txt", report), report)
	for line := range strings.Lines(example[2]) {
		assert.Contains(t, report, strings.TrimSpace(line))
	}
}
