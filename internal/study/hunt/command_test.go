package hunt

import (
	"bufio"
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gotest.tools/v3/icmd"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
)

func TestMain(m *testing.M) {
	// A hunt often waits, for a retry or between two writes. The command line has the last word.
	_ = flag.Set("test.parallel", "6")
	os.Exit(m.Run())
}

func relay(t *testing.T, folder string, args ...string) *icmd.Result {
	return icmd.RunCmd(icmd.Command(testenv.Relay(t), args...), icmd.Dir(folder))
}

func decode[T any](t *testing.T, ran *icmd.Result) (value T) {
	require.NoError(t, json.Unmarshal([]byte(ran.Stdout()), &value), ran.Combined())
	return value
}

func requireStrandsLostCall(t *testing.T, seed, runs int) {
	registry := paths.Open(paths.Options{})
	defer registry.Close()
	testenv.SkipOrFail(t, registry.Missing("strands"))
	folder := t.TempDir()
	ran := relay(t, folder, "hunt", "--path", "strands", "--seed", strconv.Itoa(seed), "--runs",
		strconv.Itoa(runs), "--json")
	ran.Assert(t, icmd.Success)
	lost := slices.DeleteFunc(decode[Result](t, ran).Finds, func(f Find) bool { return f.Code != record.LostCall })
	require.Len(t, lost, 1)
	find := lost[0]
	t.Logf("seed %d: first in run %d", seed, find.Run)
	assert.Equal(t, 2, find.Calls)
	assert.Equal(t, []string{"2 calls in one reply"}, find.Needs)

	s, err := scenario.Find(filepath.Join(folder, find.File))
	require.NoError(t, err)
	require.Len(t, s.Script.Replies, 1)
	assert.Len(t, s.Script.Replies[0].Calls, 2)
	assert.Empty(t, s.Script.Replies[0].Text)
	assert.Nil(t, s.Plain(), "it has no dialect and no delivery")
	requireRepeats(t, folder, find)
}

func requireRepeats(t *testing.T, folder string, find Find) {
	words := strings.Fields(find.Again)
	require.Equal(t, "relay", words[0])
	run := decode[record.Comparison](t, relay(t, folder, append(words[1:], "--json")...)).Runs[0]
	require.True(t, slices.ContainsFunc(run.Findings, func(f record.Finding) bool {
		return f.Code == find.Code && f.Verdict == find.Verdict
	}), "%s gave %v", find.Again, run.Findings)
}

func TestStrandsLostCall(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	requireStrandsLostCall(t, 1, 30)
}

// The plain loop reads only OpenAI's format, so it needs no standalone path to give finds.
var failingHunt = []string{"hunt", "--path", "handrolled", "--like", "kimi", "--json"}

func TestFindsAreSavedAndNoOtherFileIsReplaced(t *testing.T) {
	t.Parallel()
	folder, args := t.TempDir(), slices.Concat(failingHunt, []string{"--runs", "60", "--out=-a/b"})
	ran := relay(t, folder, args...)
	ran.Assert(t, icmd.Success)
	finds := decode[Result](t, ran).Finds
	require.NotEmpty(t, finds)
	for _, find := range finds {
		requireRepeats(t, folder, find)
	}

	require.NoError(t, os.WriteFile(finds[0].File, []byte("my notes"), 0o644))
	again := decode[Result](t, relay(t, folder, args...)).Finds
	assert.Equal(t, strings.TrimSuffix(finds[0].File, ".yaml")+"-2.yaml", again[0].File)
	assert.Equal(t, finds[1:], again[1:])
	notes, err := os.ReadFile(finds[0].File)
	require.NoError(t, err)
	assert.Equal(t, "my notes", string(notes))
}

func TestACleanHuntLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	relay(t, folder, "hunt", "--path", "hardened", "--runs", "5").Assert(t, icmd.Expected{Out: "0 finds from seed 1"})
	relay(t, folder, "hunt", "--path", "hardened", "--runs", "5", "--json").Assert(t, icmd.Expected{Out: `"finds": []`})
	left, err := os.ReadDir(folder)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestBadInputIsRefusedBeforeTheHunt(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "notes"), nil, 0o644))
	for flag, want := range map[string]string{
		"--runs=0":         "--runs must be 1 or more",
		"--path=einno":     "eino",
		"--api=mesages":    "messages",
		"--like=olama":     "ollama",
		"--out=notes":      "notes is a file",
		"--out=notes/more": "notes is a file",
		"--out=":           "--out is empty",
	} {
		ran := relay(t, folder, "hunt", flag)
		ran.Assert(t, icmd.Expected{ExitCode: 2, Err: want})
		assert.Empty(t, ran.Stdout())
	}
}

func TestCtrlCKeepsTheFinds(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send a process Ctrl-C")
	}
	t.Parallel()
	var stdout bytes.Buffer
	command := exec.CommandContext(t.Context(), testenv.Relay(t),
		slices.Concat(failingHunt, []string{"--runs", "100000"})...)
	command.Dir, command.Stdout = t.TempDir(), &stdout
	stderr, err := command.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	for lines, sent := bufio.NewScanner(stderr), false; lines.Scan(); {
		if !sent && !strings.HasSuffix(lines.Text(), " 0 found") {
			sent = command.Process.Signal(os.Interrupt) == nil
		}
	}
	require.EqualError(t, command.Wait(), "exit status 130")

	var result Result
	require.NoError(t, json.Unmarshal(stdout.Bytes(), &result))
	assert.True(t, result.Interrupted)
	require.NotEmpty(t, result.Finds)
	requireRepeats(t, command.Dir, result.Finds[0])
}
