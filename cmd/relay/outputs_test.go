package main

import (
	"os"
	"path/filepath"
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
