package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gotest.tools/v3/icmd"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

const storedSession = `{"parentUuid":null,"uuid":"a","type":"user","message":{"role":"user","content":"When?"}}
{"parentUuid":"a","uuid":"b","type":"assistant","message":{"id":"m1","role":"assistant","content":[` +
	`{"type":"tool_use","id":"t1","name":"ferry","input":{"to":"Poros"}}]}}
{"parentUuid":"b","uuid":"c","type":"user","message":{"role":"user","content":[` +
	`{"type":"tool_result","tool_use_id":"t1","content":"15:45"}]}}
{"parentUuid":"c","uuid":"d","type":"assistant","message":{"id":"m2","role":"assistant","content":"At 15:45."}}
`

func TestPathsGetATranscriptInThePlainDialect(t *testing.T) {
	file := filepath.Join(t.TempDir(), "session.jsonl")
	require.NoError(t, os.WriteFile(file, []byte(storedSession), 0o600))
	for _, api := range spec.APIs() {
		for _, mode := range []string{"--stream=false", "--stream"} {
			result := replayed(t, file, "--path", "hardened", "--api", api, mode)
			run := result.Runs[0]
			assert.Equal(t, []any{record.Pass, api, "At 15:45."}, []any{run.Verdict, run.API, run.Answer}, mode)
			require.Len(t, run.ToolCalls, 1)
			assert.Equal(t, "15:45", run.ToolCalls[0].Result)
			assert.Contains(t, result.Notes[0], "plain dialect of "+api)
		}
	}
	icmd.RunCommand(testenv.Relay(t), "matrix", "--like", file).Assert(t, icmd.Expected{ExitCode: 2, Err: "no dialect"})
}

func TestAFolderIsSummedUpAndGated(t *testing.T) {
	folder := t.TempDir()
	write := func(name, text string) {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	gate := func(want icmd.Expected) {
		t.Helper()
		icmd.RunCommand(testenv.Relay(t), "replay", folder, "--fail-on", "silent").Assert(t, want)
	}
	write("README.md", "Sessions.")
	gate(icmd.Expected{ExitCode: 2, Err: "Langfuse exports"})
	write("sound.jsonl", storedSession)
	gate(icmd.Expected{Out: "1 conversation in 1 file: 1 pass"})
	write("damaged.jsonl", strings.Replace(storedSession, `"uuid":"c"`, `uuid`, 1))
	gate(icmd.Expected{ExitCode: 2, Out: "line 3", Err: "1 file could not be judged"})
	write("wrong.jsonl", strings.Replace(storedSession, `"15:45"`, `"[object Object]"`, 1))
	gate(icmd.Expected{ExitCode: 1, Out: "2 conversations in 2 files: 1 silent, 1 pass",
		Err: "wrong.jsonl, conversation 1"})

	fault := replayed(t, folder).Summary.Faults[0]
	assert.Equal(t, []any{record.WrongResult, 1, "wrong.jsonl"},
		[]any{fault.Code, fault.Conversations, filepath.Base(fault.First.File)})
	icmd.RunCommand(testenv.Relay(t), "replay", folder, "--path", "hardened").
		Assert(t, icmd.Expected{ExitCode: 2, Err: "name one file"})
}
