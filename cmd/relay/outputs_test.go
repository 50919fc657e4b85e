package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNoOutputTakesAnothersPlace(t *testing.T) {
	relay := installAlone(t)
	require.NoError(t, os.WriteFile(filepath.Join(relay.dir, "mine.yaml"), []byte("script: one-call"), 0o600))
	for cause, args := range map[string][]string{
		"two outputs would go to ./x":   {"run", "--html", "x", "--record", "./x"},
		"two outputs would go to y":     {"matrix", "--html", "y", "--markdown", "y"},
		"a folder of its own":           {"matrix", "--html", "y", "--repro", "y"},
		"mine.yaml is a file":           {"matrix", "--repro", "mine.yaml/bugs"},
		"mine.yaml is read by this":     {"run", "mine.yaml", "--record", "mine.yaml"},
		"there is no file traffic.json": {"matrix", "--like", "traffic.json"},
	} {
		refused := relay.run(2, args...)
		assert.Contains(t, refused.Stderr(), cause)
		assert.Empty(t, refused.Stdout(), "it is refused before the run")
	}
}

func TestARunWithNoAnswerKeepsAnOlderRecording(t *testing.T) {
	relay := installAlone(t)
	relay.run(0, "run", "parallel", "--record", "good.json")
	good, err := os.ReadFile(filepath.Join(relay.dir, "good.json"))
	require.NoError(t, err)
	assert.Contains(t, relay.run(1, "run", "http-500", "--record", "good.json").Stderr(), "good.json stays as it was")
	kept, err := os.ReadFile(filepath.Join(relay.dir, "good.json"))
	require.NoError(t, err)
	assert.Equal(t, good, kept)

	relay.run(1, "run", "http-500", "--record", "new.json")
	assert.FileExists(t, filepath.Join(relay.dir, "new.json"))
}

func TestAJSONScenarioInUTF16(t *testing.T) {
	relay := installAlone(t)
	saved := []byte("\xff\xfe")
	for _, c := range []byte(`{"script": "one-call", "prompt": "a\/b"}`) {
		saved = append(saved, c, 0)
	}
	require.NoError(t, os.WriteFile(filepath.Join(relay.dir, "s.json"), saved, 0o600))
	assert.Equal(t, "a/b", relay.comparison(0, "run", "s.json").Runs[0].Prompt)
}

func (a *alone) write(name, text string) {
	require.NoError(a.t, os.MkdirAll(filepath.Dir(filepath.Join(a.dir, name)), 0o700))
	require.NoError(a.t, os.WriteFile(filepath.Join(a.dir, name), []byte(text), 0o600))
}

func (a *alone) read(name string) string {
	data, err := os.ReadFile(filepath.Join(a.dir, name))
	require.NoError(a.t, err)
	return string(data)
}

func TestNoFlagReplacesAFileOfTheUsers(t *testing.T) {
	relay := installAlone(t)
	relay.run(0, "run", "parallel", "--record", "traffic.json", "--html", "page.html")
	for name, text := range map[string]string{
		"agent.py": "print('mine')\n", "index.html": "<!doctype html>\n<html lang=\"en\">\n<head>\n</head>",
		"package.json": `{"name": "mine"}`,
		"NOTES.md":     "# Findings\n\n### Fixed\n",
		"pytest.xml":   "<?xml version=\"1.0\"?>\n<testsuites>\n<testsuite name=\"pytest\">",
	} {
		relay.write(name, text)
		for line := range strings.Lines(`run --html FILE
			run --record FILE
			matrix --html FILE
			matrix --markdown FILE
			bench --html FILE
			verify --out FILE
			diff a b --markdown FILE
			stub --record FILE
			grade --html FILE -- absent
			grade --junit FILE -- absent
			grade --tool-log FILE -- absent
			grade --update --baseline FILE -- absent`) {
			refused := relay.run(2, strings.Fields(strings.Replace(line, "FILE", name, 1))...)
			assert.Contains(t, refused.Stderr(), name, line)
			assert.Empty(t, refused.Stdout(), line)
			require.Equal(t, text, relay.read(name), line)
		}
	}
	// Nor does one kind of relay's own take the place of another.
	relay.run(2, "run", "--html", "traffic.json")
	relay.run(2, "run", "--record", "page.html")
}

func TestRelayReplacesWhatItWrote(t *testing.T) {
	relay := installAlone(t)
	matrix := []string{"matrix", "--path", "handrolled", "--scenario", "empty-answer"}
	relay.write("old.json", relay.run(0, append(matrix, "--json", "--stream")...).Stdout())
	relay.write("new.json", relay.run(0, append(matrix, "--json")...).Stdout())
	relay.write("empty.html", "")
	stored, err := os.ReadFile("../../internal/released/testdata/stored/evidence-1.json")
	require.NoError(t, err)
	relay.write("relay-evidence.json", string(stored))
	for range 2 {
		relay.run(0, append(matrix, "--markdown", "m.md", "--html", "empty.html", "--repro", "several")...)
		relay.run(0, append(matrix, "--stream", "--repro", "one")...)
		relay.run(0, "run", "parallel", "--html", "empty.html", "--record", "traffic.json")
		relay.run(0, "diff", "old.json", "new.json", "--markdown", "changes.md")
		relay.run(0, "diff", "old.json", "old.json", "--markdown", "changes.md")
		relay.run(0, "verify", "--path", "handrolled")
		// Git may have changed its line ends.
		relay.write("m.md", strings.ReplaceAll(relay.read("m.md"), "\n", "\r\n"))
	}
}

func TestABugReportReplacesNoFileOfTheUsers(t *testing.T) {
	relay := installAlone(t)
	for i, name := range []string{
		"README.md", "request-2.json", "agent/loop.go", "handrolled_empty-answer_json/README.md",
	} {
		folder := fmt.Sprint("project", i)
		relay.write(filepath.Join(folder, name), "mine")
		refused := relay.run(2, "matrix", "--path", "handrolled", "--scenario", "empty-answer", "--repro", folder)
		assert.Contains(t, refused.Stderr(), filepath.Join(folder, name))
		assert.Empty(t, refused.Stdout())
	}
	relay.write("other/agent/mine.py", "mine")
	relay.run(0, "matrix", "--path", "handrolled", "--scenario", "empty-answer", "--stream", "--repro", "other")
	assert.Equal(t, "mine", relay.read("other/agent/mine.py"))
}

func TestAProxyAddsToItsRecordingAlone(t *testing.T) {
	relay := installAlone(t)
	file := filepath.Join(relay.dir, "traffic.json")
	for _, prompt := range []string{"yesterday", "today"} {
		address, kill := serving(t, "stub", "--record", file)
		posted(t, address+"/chat/completions", `{"messages":[{"role":"user","content":"`+prompt+`"}]}`)
		assert.Contains(t, relay.run(2, "stub", "--record", "./traffic.json").Stderr(), "another relay is recording")
		assert.Contains(t, relay.run(2, "run", "--record", "traffic.json").Stderr(), "another relay is recording")
		kill()
	}
	assert.Contains(t, relay.run(2, "run", "--record", "traffic.json").Stderr(), "relay stub recorded")
	assert.Regexp(t, `(?s)yesterday.*today`, relay.read("traffic.json"))
}
