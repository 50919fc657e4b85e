package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gotest.tools/v3/fs"
	"gotest.tools/v3/icmd"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
)

// alone is the binary in an empty folder, with nothing else installed.
type alone struct {
	t           *testing.T
	binary, dir string
	env         []string
}

func installAlone(t *testing.T) *alone {
	t.Helper()
	return &alone{t: t, binary: testenv.Relay(t), dir: t.TempDir(), env: []string{"PATH="}}
}

func (a *alone) run(status int, args ...string) *icmd.Result {
	a.t.Helper()
	result := icmd.RunCmd(icmd.Command(a.binary, args...), icmd.Dir(a.dir), icmd.WithEnv(a.env...))
	require.Equal(a.t, status, result.ExitCode, result)
	return result
}

func (a *alone) comparison(status int, args ...string) (c record.Comparison) {
	a.t.Helper()
	require.NoError(a.t, json.Unmarshal([]byte(a.run(status, append(args, "--json")...).Stdout()), &c))
	return c
}

func TestEvidenceURLsAreShownWholeAndAsText(t *testing.T) {
	relay := installAlone(t)
	address := "https://example.com/<b>[x](y)```/" + strings.Repeat("long", 50)
	text := fmt.Sprintf("script: one-call\nevidence: {urls: [%q]}", address)
	require.NoError(t, os.WriteFile(filepath.Join(relay.dir, "cited.yaml"), []byte(text), 0o600))
	assert.Contains(t, relay.run(0, "scenarios", "cited.yaml").Stdout(), "  "+address+"\n")

	var listed struct{ Scenarios []scenario.Scenario }
	require.NoError(t, json.Unmarshal([]byte(relay.run(0, "scenarios", "cited.yaml", "--json").Stdout()), &listed))
	assert.Equal(t, []string{address}, listed.Scenarios[0].Evidence.URLs)

	cell := []string{"matrix", "--path", "handrolled", "--scenario", "cited.yaml", "--stream"}
	assert.Contains(t, relay.run(0, append(cell, "--html", "cell.html")...).Stdout(), "    "+address+"\n")
	page, err := os.ReadFile(filepath.Join(relay.dir, "cell.html"))
	require.NoError(t, err)
	assert.Contains(t, string(page), `https://example.com/\u003cb\u003e`)
	assert.NotContains(t, string(page), "example.com/<b>")
}

func TestTheMainJobNeedsNothingElse(t *testing.T) {
	relay := installAlone(t)
	report := relay.run(0, "run").Stdout()
	assert.True(t, strings.HasSuffix(report, lostCallCommand+"\n"), report)
	assert.Contains(t, report, "the paths ran at the same time")
	assert.Contains(t, report, "make install")
	assert.NotContains(t, report, "\x1b")
	assert.Contains(t, relay.run(0, "run", "fetch", "--isolated").Stdout(), "each path ran alone")

	var printed struct {
		Format int
		Runs   []map[string]json.RawMessage
	}
	require.NoError(t, json.Unmarshal([]byte(relay.run(0, "run", "--json").Stdout()), &printed))
	assert.Equal(t, 1, printed.Format)
	require.Len(t, printed.Runs, 6)
	for _, field := range strings.Fields(
		"task path stream answer stop error model_calls tool_calls usage ms loc trace verdict findings") {
		assert.Contains(t, printed.Runs[0], field)
	}
	assert.Contains(t, relay.run(0, "loc", "--json").Stdout(), `"file": "handrolled/loop.go"`)
	assert.Contains(t, relay.run(0, "paths").Stdout(), "strands is not installed")
	assert.Contains(t, relay.run(0, "--version").Stdout(), "relay ")
	left, err := os.ReadDir(relay.dir)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestALoopWithApprovalsStandsInAndMayBeLeftWaiting(t *testing.T) {
	relay := installAlone(t)
	report := relay.run(0, "run", "approval-pending").Stdout()
	for _, want := range []string{"No run of handrolled", "hardened (JSON)", "eino (JSON)", "left waiting"} {
		assert.Contains(t, report, want)
	}
	assert.NotContains(t, report, "NEVER RAN")
	assert.Len(t, relay.comparison(0, "run", "approval-pending", "--path", "eino").Runs, 1, "a named path is alone")
	assert.Contains(t, relay.run(0, "scenarios", "restart-approved").Stdout(), "needs approval, restart")
	assert.Regexp(t, `(?m)^hardened( +yes){6}$`, relay.run(0, "paths").Stdout())
}

func TestBadUsageNamesTheCause(t *testing.T) {
	relay := installAlone(t)
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer func() { _ = busy.Close() }()
	huge := fs.NewFile(t, "huge*.yaml", fs.WithContent(strings.Repeat("#", 2<<20))).Path()
	for args, want := range map[string]string{
		"run parllel":                           `did you mean "parallel"?`,
		"run --path enio":                       `did you mean "eino"?`,
		"run --path strands":                    "make install",
		"run nothing.yaml":                      "there is no scenario file nothing.yaml",
		"run " + huge:                           "larger than 1 MiB",
		"run --model m":                         "--model needs a live provider",
		"run --base-url 127.0.0.1:1":            "needs --model",
		"run --provider olama":                  `did you mean "ollama"?`,
		"run --provider particle":               "set PARTICLE_API_KEY",
		"run --extra top_p":                     "NAME=VALUE",
		"run --extra stream=true":               "cannot be an extra field",
		"run --drop reasoning":                  `did you mean "reasoning_effort"?`,
		"run --timeout soon":                    "such as 30s",
		"run --tool calc":                       `did you mean "calculator"?`,
		"run --nonsense":                        "unknown flag",
		"matrix --like gemni":                   `did you mean "gemini"?`,
		"matrix --markdown no/such/folder.md":   "does not exist",
		"loc nothing.go":                        "nothing.go",
		"paths --build":                         "inside a clone",
		"stub --listen " + busy.Addr().String(): "already in use",
	} {
		result := relay.run(2, strings.Fields(args)...)
		assert.Contains(t, result.Stderr(), want, args)
		assert.Empty(t, result.Stdout(), args)
	}
}

const liveKey = "sk-test-0123456789"

// fussyProvider is the stub under /v1, behind a real provider's checks.
func fussyProvider(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(strings.NewReader(string(body)))
	model := func(name string) bool { return strings.Contains(string(body), `"model":"`+name+`"`) }
	switch {
	case !strings.HasPrefix(r.URL.Path, "/v1/"):
		http.NotFound(w, r)
	case r.Header.Get("Authorization") != "Bearer "+liveKey:
		provider.WriteError(w, 401, "Incorrect API key provided: "+r.Header.Get("Authorization"))
	case model("nope"):
		provider.WriteError(w, 404, "The model `nope` does not exist")
	case model("plain") && strings.Contains(string(body), "reasoning_effort"):
		provider.WriteError(w, 400, "Unrecognized request argument supplied: reasoning_effort")
	case model("thinker"):
		_, _ = fmt.Fprint(w, `{"choices":[{"message":{"role":"assistant","content":"","reasoning_content":"hm"},`+
			`"finish_reason":"length"}]}`)
	case model("hostile"):
		_, _ = fmt.Fprint(w, `{"choices":[{"message":{"role":"assistant","content":"\u001b]0;owned\u0007\u009b2J"},`+
			`"finish_reason":"stop"}]}`)
	default:
		provider.Handler(stub.Choosing(scenario.ScriptForRequest)).ServeHTTP(w, r)
	}
}

func TestLiveProviders(t *testing.T) {
	relay := installAlone(t)
	provider := httptest.NewServer(http.HandlerFunc(fussyProvider))
	defer provider.Close()
	gone := httptest.NewServer(nil)
	gone.Close()
	v1 := provider.URL + "/v1"
	relay.env = append(relay.env, "RELAY_API_KEY="+liveKey)

	for _, pasted := range []string{v1 + "/", strings.TrimPrefix(v1, "http://"), v1 + "/chat/completions"} {
		for _, run := range relay.comparison(0, "run", "parallel", "--base-url", pasted, "--model", "m").Runs {
			assert.Equal(t, new(true), run.Correct, pasted)
		}
	}
	for args, want := range map[string]string{
		provider.URL + " --model m":                            "try " + v1,
		gone.URL + " --model m":                                "connection was refused",
		strings.Replace(v1, "http", "https", 1) + " --model m": "http://",
		v1 + " --model nope":                                   "does not know this model",
		v1 + " --model plain":                                  "--drop reasoning_effort",
		v1 + " --model thinker":                                "used up its token limit",
	} {
		assert.Contains(t, relay.run(1, strings.Fields("run fetch --base-url "+args)...).Stderr(), want, args)
	}
	dropped := relay.comparison(0, "run", "fetch", "--base-url", v1, "--model", "plain", "--drop", "reasoning_effort",
		"--seed", "7")
	assert.Contains(t, dropped.Runs[1].Wire[0].Request, `"seed":7`)
	assert.Contains(t, dropped.Runs[1].Again, "--seed=7 --drop=reasoning_effort")
	assert.Equal(t, "stub\n", relay.run(0, "models", "--base-url", v1).Stdout())
	for _, format := range []string{"--json", "--isolated"} {
		output := relay.run(0, "run", "--prompt", "hi", "--base-url", v1, "--model", "hostile", format).Combined()
		assert.Contains(t, output, "owned")
		assert.False(t, strings.ContainsAny(output, "\x1b\x07\u009b"))
	}

	relay.env = append(relay.env, "RELAY_API_KEY=sk-wrong-9876543210")
	refused := relay.run(1, "run", "fetch", "--base-url", v1, "--model", "m", "--json").Combined()
	assert.Contains(t, refused, "refused the API key")
	assert.NotContains(t, refused, "9876543210")
}

func TestOneCellIsABugReport(t *testing.T) {
	relay := installAlone(t)
	report := relay.run(0, "matrix", "--path", "eino-react", "--scenario", "text-before-call", "--stream", "--repro",
		"bug", "--markdown", "m.md").Stdout()
	for _, want := range []string{
		"eino-react, text-before-call (streamed): silent", "react.NewAgent", "lost-call", "Cause", "Let me w",
	} {
		assert.Contains(t, report, want)
	}
	for _, file := range []string{
		"bug/README.md", "bug/request-1.json", "bug/reply-1.sse", "bug/agent/agent.go", "m.md",
	} {
		assert.FileExists(t, filepath.Join(relay.dir, file))
	}
	var printed struct{ Cells []record.Cell }
	require.NoError(t, json.Unmarshal(
		[]byte(relay.run(0, "matrix", "--path=handrolled", "--scenario=index-missing", "--json").Stdout()), &printed))
	require.Len(t, printed.Cells, 2)
	assert.Equal(t, record.Skip, printed.Cells[0].Verdict)
	assert.Equal(t, record.Loud, printed.Cells[1].Verdict)
	assert.Contains(t, relay.run(0, strings.Fields(printed.Cells[1].Again)[1:]...).Stdout(),
		"index-missing (streamed): loud")
}

func TestACauseIsNotAttachedToAFileByItsName(t *testing.T) {
	relay := installAlone(t)
	const traced = "It takes an empty reply for an answer"
	assert.Contains(t, relay.run(0, "matrix", "--path", "eino", "--scenario", "empty-answer", "--json").
		Stdout(), traced)
	require.NoError(t, os.WriteFile(filepath.Join(relay.dir, "empty-answer.yaml"),
		[]byte("prompt: Hi\nturns: [{finish: stop}]"), 0o600))
	own := relay.run(0, "matrix", "--path", "eino", "--scenario", "empty-answer.yaml", "--json").Stdout()
	assert.Contains(t, own, "cause not traced")
	assert.NotContains(t, own, traced)
}

func TestEveryCommandsHelpHasAnExample(t *testing.T) {
	relay := installAlone(t)
	for _, command := range kong.Must(&commands{}, helpVariables).Model.Children {
		if !command.Hidden {
			assert.Regexp(t, `(?s)Examples?:.*relay `+command.Name, relay.run(0, command.Name, "--help").Stdout())
		}
	}
}
