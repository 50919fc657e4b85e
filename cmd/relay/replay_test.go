package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gotest.tools/v3/icmd"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/study/replay"
	"github.com/relay/relay/internal/wire/chat"
)

func replayed(t *testing.T, args ...string) (result replay.Result) {
	t.Helper()
	out := icmd.RunCommand(testenv.Relay(t), append([]string{"replay", "--json"}, args...)...).Assert(t, icmd.Success)
	require.NoError(t, json.Unmarshal([]byte(out.Stdout()), &result))
	return result
}

// serving starts a command that prints its address. Kill ends it, and returns its stderr.
func serving(t *testing.T, args ...string) (address string, kill func() string) {
	t.Helper()
	var stderr strings.Builder
	server := exec.CommandContext(t.Context(), testenv.Relay(t), args...)
	server.Stderr = &stderr
	stdout, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	address, err = bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err)
	return strings.TrimSpace(address), func() string {
		require.NoError(t, server.Process.Kill())
		_ = server.Wait()
		return stderr.String()
	}
}

func posted(t *testing.T, address, body string) string {
	t.Helper()
	response, err := http.Post(address, "application/json", strings.NewReader(body))
	require.NoError(t, err)
	defer func() { _ = response.Body.Close() }()
	reply, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return string(reply)
}

func TestAClientsFaultIsSaidAsItHappensAndInItsRecording(t *testing.T) {
	twoCalls := &script.Script{
		Replies:  []script.Reply{{Calls: []script.Call{{Name: "a", Arguments: "{}"}, {Name: "b", Arguments: "{}"}}}},
		Dialects: []string{"index-always-zero"},
	}
	upstream := httptest.NewServer(provider.Handler(stub.Always(twoCalls)))
	defer upstream.Close()
	file := filepath.Join(t.TempDir(), "my, traffic.json")
	baseURL, kill := serving(t, "stub", "--upstream", upstream.URL+"/v1", "--record", file)
	const asked = `{"stream":true,"messages":[{"role":"user","content":"Hi"}`
	id := chat.API{}.Read(200, []byte(posted(t, baseURL+"/chat/completions", asked+"]}"))).Calls[0].ID
	posted(t, baseURL+"/chat/completions",
		fmt.Sprintf(`%s,{"role":"assistant","tool_calls":[{"id":%q,"function":{"name":"a","arguments":"{}"}}]},`+
			`{"role":"tool","tool_call_id":%[2]q,"content":"ok"}]}`, asked, id))

	const finding = "lost-call\n  the model asked for 2 tools in reply 1; 1 got a result in request 2\n  lost: b {}"
	assert.Contains(t, kill(), finding)
	icmd.RunCommand(testenv.Relay(t), "replay", file, "--conversation", "none").Assert(t, icmd.Expected{Out: finding})
	icmd.RunCommand(testenv.Relay(t), "replay", file, "--conversation", "none", "--fail-on", "silent").
		Assert(t, icmd.Expected{ExitCode: 1, Err: "fails the gate in 1 of 1 conversation"})
	result := replayed(t, file, "--path", "hardened")
	assert.Equal(t, record.Silent, result.Recorded[0].Verdict)
	assert.Equal(t, record.Pass, result.Runs[0].Verdict)

	like := icmd.RunCommand(testenv.Relay(t), "matrix", "--like", file, "--path", "handrolled", "--stream").
		Assert(t, icmd.Success).Stdout()
	assert.Regexp(t, `index-always-zero .* recorded in 1 reply`, like)
	assert.NotContains(t, like, "index-missing")
}

// The recording is of SmolLM2 on Ollama. It also pins format 1.
func TestARealModelsRunReplaysOnEveryPath(t *testing.T) {
	testenv.Slow(t)
	result := replayed(t, filepath.Join(testenv.Root(), "golden", "live", "parallel.recording.json"))
	assert.Equal(t, "calls-whole", result.Dialects[0].Name)
	for _, run := range result.Runs {
		assert.Contains(t, run.Answer, "78666", run.Path)
		if run.Path == "strands" {
			assert.Equal(t, record.Silent, run.Verdict)
			assert.Equal(t, record.LostCall, run.Findings[0].Code)
			continue
		}
		if run.Path == "langchaingo" {
			assert.Equal(t, record.WrongStream, run.Findings[0].Code)
		} else {
			assert.Equal(t, record.Pass, run.Verdict, run.Path)
		}
		assert.Len(t, run.ToolCalls, 2, run.Path)
		assert.Contains(t, run.Wire[1].Request, "2026-12-25T09:47:24Z", "%s sends the recorded time", run.Path)
	}
	for _, missing := range result.Missing {
		testenv.Need(t, missing.Fix)
	}
	assert.GreaterOrEqual(t, len(result.Runs), 12)
}

func TestRunRecordsEachConversation(t *testing.T) {
	const key = "sk-pasted-into-a-prompt"
	t.Setenv("RELAY_API_KEY", key)
	file := filepath.Join(t.TempDir(), "my traffic.json")
	icmd.RunCommand(testenv.Relay(t), "run", "--record", file, "--system", key).
		Assert(t, icmd.Expected{Err: "relay replay '" + file + "'"})
	saved, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.NotContains(t, string(saved), key)

	assert.Len(t, replayed(t, file, "--path", "hardened", "--conversation", "all").Runs, 6)
	icmd.RunCommand(testenv.Relay(t), "replay", file, "--path", "hardened", "--conversation", "6").
		Assert(t, icmd.Expected{Out: "fetch-sum on eino        3 replies, 2 calls, JSON  played"})
	icmd.RunCommand(testenv.Relay(t), "replay", file, "--path", "hardened", "--conversation", "7").
		Assert(t, icmd.Expected{ExitCode: 2, Err: "from 1 to 6"})

	t.Chdir(t.TempDir())
	t.Setenv("PATH", "") // so that it finds only the linked paths
	all := replayed(t, file)
	for i, info := range all.Paths {
		assert.Equal(t, info.AlwaysStreams, all.Runs[i].Verdict == record.Skip, info.Name)
	}
}

func TestAKilledProxyHasSavedItsTraffic(t *testing.T) {
	const key = "sk-held-by-the-proxy"
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "Bearer "+key, r.Header.Get("Authorization"))
		provider.Handler(stub.Choosing(scenario.ScriptForRequest)).ServeHTTP(w, r)
	}))
	defer provider.Close()
	file := filepath.Join(t.TempDir(), "traffic.json")
	t.Setenv("RELAY_API_KEY", key)
	baseURL, kill := serving(t, "stub", "--upstream", provider.URL+"/v1", "--record", file)

	icmd.RunCommand(testenv.Relay(t), "run", "parallel", "--base-url", baseURL, "--model", "m").Assert(t, icmd.Success)
	kill()

	result := replayed(t, file, "--path", "hardened", "--conversation", "all")
	require.Len(t, result.Runs, 2)
	icmd.RunCommand(testenv.Relay(t), "replay", file, "--conversation", "none", "--fail-on", "loud").
		Assert(t, icmd.Success)
	for _, run := range result.Runs {
		assert.Equal(t, record.Pass, run.Verdict)
		assert.Contains(t, run.Answer, "78666")
	}
}

func TestRecordAndReplayRefuseBadUsage(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "no", "file")
	for cause, args := range map[string][]string{
		"there is no file":  {"replay", missing},
		"holds no files":    {"replay", t.TempDir()},
		"it is empty":       {"replay", "-"},
		"does not exist":    {"run", "--record", missing},
		"cannot write":      {"stub", "--record", missing},
		"not both":          {"stub", "--upstream", "127.0.0.1:1", "--scenario", "one-call"},
		"must start with h": {"stub", "--upstream", "ftp://127.0.0.1"},
	} {
		icmd.RunCommand(testenv.Relay(t), args...).Assert(t, icmd.Expected{ExitCode: 2, Err: cause})
	}
}

func TestAReplaysGateIsNotGreenIfNothingWasJudged(t *testing.T) {
	file := filepath.Join(t.TempDir(), "reply.json")
	require.NoError(t, os.WriteFile(file, []byte(`{"choices":[{"message":{"content":"Hi"}}]}`), 0o600))
	icmd.RunCommand(testenv.Relay(t), "replay", file, "--conversation", "none", "--fail-on", "silent").
		Assert(t, icmd.Expected{ExitCode: 2, Err: "the file holds no requests"})
}
