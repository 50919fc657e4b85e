package released_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/judge/gate"
	"github.com/relay/relay/internal/path/host"
	"github.com/relay/relay/internal/path/worker"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/replay"
	"github.com/relay/relay/internal/web/verify"
	"github.com/relay/relay/spec"
)

func stored(t *testing.T, name string) (file string, data []byte) {
	t.Helper()
	file = filepath.Join("testdata", "stored", name)
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	return file, data
}

func TestEvidenceOfFormat1OpensWhole(t *testing.T) {
	_, data := stored(t, "evidence-1.json")
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	var evidence verify.Evidence
	require.NoError(t, decoder.Decode(&evidence))
	assert.True(t, evidence.Passed)
	require.Len(t, evidence.Runs, 3)
	assert.Equal(t, "78666", evidence.Runs[0].ToolCalls[0].Result)
}

// replayStored checks that a recording is saved as it was read, but for what format 2 adds,
// and plays all of it to the hardened loop.
func replayStored(t *testing.T, name string) []record.Run {
	file, data := stored(t, name)
	traffic, err := recording.ReadFile(file, recording.Options{})
	require.NoError(t, err)
	again := filepath.Join(t.TempDir(), "again.json")
	require.NoError(t, traffic.Save(again))
	saved, err := os.ReadFile(again)
	require.NoError(t, err)
	if !bytes.Contains(data, []byte(`"api"`)) {
		saved = bytes.ReplaceAll(bytes.Replace(saved, []byte(`"format": 2`), []byte(`"format": 1`), 1),
			[]byte(`"api":"chat",`), nil)
	}
	assert.JSONEq(t, string(data), string(saved))

	var result replay.Result
	require.NoError(t, json.Unmarshal(
		[]byte(relay(t, "replay", file, "--conversation", "all", "--path", "hardened", "--json")), &result))
	return result.Runs
}

func TestARecordingOfFormat1OpensWholeAndReplays(t *testing.T) {
	runs := replayStored(t, "recording-1.json")
	require.Len(t, runs, 2)
	assert.Len(t, runs[0].ToolCalls, 2)
	assert.Equal(t, []record.Verdict{record.Pass, record.Pass}, []record.Verdict{runs[0].Verdict, runs[1].Verdict})
}

func TestARecordingOfFormat2OpensWholeAndReplays(t *testing.T) {
	runs := replayStored(t, "recording-2.json")
	require.Len(t, runs, 3)
	for i, api := range []string{spec.Chat, spec.Responses, spec.Messages} {
		assert.Equal(t, api, runs[i].API)
		assert.Equal(t, record.Pass, runs[i].Verdict)
		assert.Len(t, runs[i].ToolCalls, 1)
	}
}

func TestAScenarioOfFormat1OpensWholeAndPlays(t *testing.T) {
	file, data := stored(t, "scenario-1.yaml")
	found, err := scenario.Find(file)
	require.NoError(t, err)
	// The file leaves its name and class to be worked out.
	unnamed := *found
	unnamed.Name, unnamed.Class = "", ""
	written, err := scenario.Marshal(&unnamed)
	require.NoError(t, err)
	assert.YAMLEq(t, string(data), string(written))
	assert.Contains(t, relay(t, "matrix", "--path", "hardened", "--scenario", file, "--stream"), "(streamed): pass")
}

func TestABaselineOfFormat1StillKnowsItsFailures(t *testing.T) {
	file, _ := stored(t, "baseline-1.yaml")
	known, err := gate.ReadBaseline(file, false)
	require.NoError(t, err)
	rule := func(name string) gate.Ruling {
		return gate.Gate{FailOn: record.Silent, Known: known}.Rule(record.Cell{Scenario: name, Verdict: record.Silent})
	}
	assert.True(t, rule("empty-answer").Known)
	assert.True(t, rule("one-call").Fails)
	assert.True(t, rule("a-later-scenario").Fails)
}

func TestBaselinesOfFormats2And3OpenWhole(t *testing.T) {
	file, _ := stored(t, "baseline-2.yaml")
	known, err := gate.ReadBaseline(file, false)
	require.NoError(t, err)
	assert.Equal(t, map[string]record.Verdict{"content-parts-array": record.Silent}, known.Failures)
	assert.Len(t, known.Passes, 5)

	file, _ = stored(t, "baseline-3.yaml")
	known, err = gate.ReadBaseline(file, false)
	require.NoError(t, err)
	assert.Equal(t, spec.Messages, known.API)
	assert.Len(t, known.Failures, 5)
	assert.Equal(t, record.Loud, known.Failures["error-in-200-body"])
	assert.Equal(t, []string{"messages-end-turn-with-calls", "messages-several-text-blocks"}, known.Passes)
}

// The script repeats what a path of the release said, and hands back what relay sent it.
func TestAPathOfProtocol1StillRuns(t *testing.T) {
	file, _ := stored(t, "protocol-1.jsonl")
	heard := filepath.Join(t.TempDir(), "heard")
	const path = `say() { sed -n "$1p" "$0"; }; hear() { read -r line; printf '%s\n' "$line" >>"$1"; }; say 1; ` +
		`hear "$1"; say 3; hear "$1"; say 5; read -r _`
	pool := worker.NewPool("released", 1, "sh", "-c", path, file, heard)
	defer pool.Close()
	assert.Equal(t, "go", pool.Info().Language)
	instance, err := pool.Open(t.Context())
	require.NoError(t, err)
	defer instance.Release()

	clock := scenario.Scenario{Tools: []scenario.Tool{{Tool: spec.Tools()[1], Result: "noon"}}}
	outcome := instance.Run(t.Context(), host.Job{Job: spec.Job{
		Settings: spec.Defaults(), BaseURL: "http://127.0.0.1:8099/v1", APIKey: "key", Model: "stub", Prompt: "Go.",
		Tools: clock.ToolsOr(nil),
	}})
	assert.Equal(t, "The tools returned: noon", outcome.Answer)
	assert.Len(t, outcome.Trace, 3)

	_, transcript := stored(t, "protocol-1.jsonl")
	sent, err := os.ReadFile(heard)
	require.NoError(t, err)
	for i, line := range bytes.Split(bytes.TrimSpace(sent), []byte("\n")) {
		// A path of protocol 1 ignores what it does not know.
		line = bytes.Replace(line, []byte(`"api":"chat",`), nil, 1)
		assert.JSONEq(t, string(bytes.Split(transcript, []byte("\n"))[2*i+1]), string(line))
	}
}
