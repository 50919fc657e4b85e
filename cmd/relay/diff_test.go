package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDiffShowsWhatGotWorseAndFails(t *testing.T) {
	relay := installAlone(t)
	for file, path := range map[string]string{"old.json": "hardened", "new.json": "handrolled"} {
		played := relay.run(0, "matrix", "--path", path, "--scenario", "empty-answer", "--scenario", "one-call",
			"--json").Stdout()
		played = strings.ReplaceAll(played, `"`+path+`"`, `"mine"`)
		require.NoError(t, os.WriteFile(filepath.Join(relay.dir, file), []byte(played), 0o600))
	}
	worse := relay.run(1, "diff", "old.json", "new.json", "--markdown", "changes.md")
	assert.Regexp(t, `mine +chat +empty-answer +both +pass +silent, empty-success`, worse.Stdout())
	assert.Contains(t, worse.Stderr(), "2 cells got worse")
	written, err := os.ReadFile(filepath.Join(relay.dir, "changes.md"))
	require.NoError(t, err)
	assert.Contains(t, string(written), "| mine | chat | empty-answer |")

	assert.Contains(t, relay.run(0, "diff", "new.json", "old.json").Stdout(), "2 fixed, 2 unchanged")
	assert.Contains(t, relay.run(2, "diff", "old.json", "new.json", "--markdown", "old.json").Stderr(),
		"would overwrite")
	assert.Contains(t, relay.run(2, "diff", "old.json", "changes.md").Stderr(), "is not JSON")
}

func TestADiffIsNotGreenIfCellsAreMissing(t *testing.T) {
	relay := installAlone(t)
	for file, scenarios := range map[string][]string{"old.json": {"one-call", "http-500"}, "new.json": {"one-call"}} {
		args := []string{"matrix", "--path", "hardened", "--json"}
		for _, name := range scenarios {
			args = append(args, "--scenario", name)
		}
		require.NoError(t, os.WriteFile(filepath.Join(relay.dir, file), []byte(relay.run(0, args...).Stdout()), 0o600))
	}
	assert.Contains(t, relay.run(2, "diff", "old.json", "new.json").Stderr(), "new.json lacks 2 cells")
	relay.run(0, "diff", "old.json", "new.json", "--partial")
	relay.run(0, "diff", "new.json", "old.json")
}
