package gate_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/judge/gate"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
)

func read(t *testing.T, text string) (*gate.Baseline, error) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "known.yaml")
	require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
	return gate.ReadBaseline(file, true)
}

func TestRule(t *testing.T) {
	b, err := read(t, "failures: {listed: silent}\npasses: [good]\nothers: [old]")
	require.NoError(t, err)
	for _, c := range []struct {
		scenario     string
		verdict      record.Verdict
		fails, warns bool
	}{
		{"listed", record.Silent, false, false},
		{"listed", record.Pass, true, false},
		{"listed", record.Crash, true, false},
		{"listed", record.Loud, false, true},
		{"listed", record.Skip, false, true},
		{"old", record.Silent, true, false},
		{"old", record.Loud, false, false},
		{"old", record.Skip, false, false},
		{"good", record.Pass, false, false},
		{"good", record.Skip, true, false},
		{"good", record.Loud, false, true},
		{"good", record.Silent, true, false},
		{"new", record.Silent, true, false},
		{"new", record.Pass, false, false},
	} {
		got := gate.Gate{FailOn: record.Silent, Known: b}.Rule(record.Cell{Scenario: c.scenario, Verdict: c.verdict})
		assert.Equal(t, [2]bool{c.fails, c.warns}, [2]bool{got.Fails, got.Warns}, c)
	}
	assert.True(t,
		gate.Gate{FailOn: record.Loud, Known: b}.Rule(record.Cell{Scenario: "old", Verdict: record.Loud}).Fails)
	assert.False(t, gate.Gate{FailOn: record.Silent, Known: b}.Rule(record.Cell{
		Scenario: "old", Class: scenario.Advisory, Verdict: record.Silent,
	}).Fails)
	assert.Len(t, b.Warnings(scenario.Catalogue()), 1)
}

func TestAScenarioThatBecameAdvisoryNeverFailsAnOlderBaseline(t *testing.T) {
	b, err := read(t, "failures: {listed: loud}\npasses: [good]\nothers: [old]")
	require.NoError(t, err)
	for _, name := range []string{"listed", "good", "old"} {
		for _, verdict := range []record.Verdict{
			record.Pass, record.Skip, record.Loud, record.Silent, record.Crash, record.Hang,
		} {
			got := gate.Gate{FailOn: record.Loud, Known: b}.Rule(record.Cell{
				Scenario: name, Class: scenario.Advisory, Verdict: verdict,
			})
			assert.False(t, got.Fails || got.Warns, "%s, now %s: %s", name, verdict, got.Note)
		}
	}

	file := filepath.Join(t.TempDir(), "next.yaml")
	require.NoError(t, b.Update(file, []record.Cell{
		{Scenario: "listed", Class: scenario.Advisory, Verdict: record.Skip},
		{Scenario: "good", Class: scenario.Advisory, Verdict: record.Skip},
	}))
	next, err := gate.ReadBaseline(file, false)
	require.NoError(t, err)
	assert.Empty(t, next.Failures)
	assert.Empty(t, next.Passes)
}

func TestABaselineMayBeJSONAsWindowsSavesIt(t *testing.T) {
	b, err := read(t, "\uFEFF{\r\n\t\"failures\": {\"listed\": \"loud\"}\r\n}")
	require.NoError(t, err)
	assert.Equal(t, map[string]record.Verdict{"listed": record.Loud}, b.Failures)
	assert.True(t,
		gate.Gate{FailOn: record.Silent, Known: b}.Rule(record.Cell{Scenario: "any", Verdict: record.Silent}).Fails)
}

func TestUpdateKeepsWhatWasNotGraded(t *testing.T) {
	b, err := read(t, "failures: {not-run: loud, skipped: silent, fixed: silent}\npasses: [kept, unseen]")
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "next.yaml")
	require.NoError(t, b.Update(file, []record.Cell{
		{Scenario: "skipped", Verdict: record.Skip}, {Scenario: "unseen", Verdict: record.Skip},
		{Scenario: "fixed", Verdict: record.Pass}, {Scenario: "odd: #name", Verdict: record.Hang},
	}))
	next, err := gate.ReadBaseline(file, false)
	require.NoError(t, err)
	assert.Equal(t, map[string]record.Verdict{
		"not-run": record.Loud, "skipped": record.Silent, "odd: #name": record.Hang,
	}, next.Failures)
	assert.Equal(t, []string{"fixed", "kept"}, next.Passes)
}

func TestFormat1SaysThatItCannotWatchPasses(t *testing.T) {
	b, err := read(t, "format: 1\nothers: [one-call]")
	require.NoError(t, err)
	assert.Contains(t, strings.Join(b.Warnings(nil), ""), "--update")
}

func TestReadRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"format: 4\nwhatever: 1":       "upgrade relay",
		"api: cohere":                  `unknown API "cohere"`,
		"failures:\n  stall: silnet":   `known.yaml:2: unknown verdict "silnet"`,
		"failures: [stall]":            "`key: value` pairs",
		"failure: {stall: loud}":       `did you mean "failures"`,
		"failures: {a: loud, a: hang}": "twice",
	} {
		_, err := read(t, text)
		assert.ErrorContains(t, err, want)
	}
}

func TestAnUpdateKeepsEachCommentWithItsEntry(t *testing.T) {
	const text = `# Ours.
format: 2 # never by hand
failures:   # accepted
  # The SDK's bug,
  # see its tracker.
  "mine # not a comment": silent
  fixed: loud  # it's upstream's, "they" say

  # Still so.
  kept: silent #1
passes: [good] # all of them
# The end.
`
	for _, saved := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")} {
		b, err := read(t, saved)
		require.NoError(t, err)
		file := filepath.Join(t.TempDir(), "next.yaml")
		var written []string
		for range 2 {
			require.NoError(t, b.Update(file, []record.Cell{
				{Scenario: "fixed", Verdict: record.Pass}, {Scenario: "added", Verdict: record.Silent},
			}))
			data, err := os.ReadFile(file)
			require.NoError(t, err)
			written = append(written, string(data))
			b, err = gate.ReadBaseline(file, false)
			require.NoError(t, err)
		}
		assert.Equal(t, `# Ours.
format: 3 # never by hand
api: chat
failures: # accepted
  added: silent
  # Still so.
  kept: silent #1
  # The SDK's bug,
  # see its tracker.
  'mine # not a comment': silent
passes: # all of them
  - fixed # it's upstream's, "they" say
  - good
# The end.
`, written[0])
		assert.Equal(t, written[0], written[1])
	}
}
