//go:build full

package gemini_test

import (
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

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// In a chat of its own, each SDK asks a model for calls, sends their results, and gets an answer.
// A model's name is that of a dialect or a fault.
var round = []record.Said{
	{Text: "Grüße 🙂 to all\n", Finish: wire.FinishCalls, Usage: &spec.Usage{Input: 30, Output: 20}, Calls: []spec.Call{
		{ID: "a1", Name: "f", Arguments: `{"city":"Köln \"Süd\""}`}, {ID: "a2", Name: "g", Arguments: `{}`},
	}},
	{Text: "It is warm, and it is noon.", Finish: wire.FinishStop, Usage: &spec.Usage{Input: 70, Output: 9}},
}

// raised holds what the error must say that each fault raises.
var raised = map[string]string{
	"http-401": "API_KEY_INVALID", "http-429": "RESOURCE_EXHAUSTED", "http-500": "INTERNAL", "http-503": "UNAVAILABLE",
	"context-overflow": "exceeds the maximum number of tokens", "error-in-stream": "UNAVAILABLE",
}

func models() []string {
	names := append(wire.Names(api.Parts().Dialects), "plain")
	for fault := range raised {
		names = append(names, fault)
	}
	return names
}

func spellFor(request *wire.Request) wire.Reply {
	part, n := []string{request.Model}, min(1, len(request.Texts(wire.Result)))
	cue := wire.Cue{Said: round[n], Number: n + 1, Dialects: part, Faults: part, Marker: "a marker"}
	for _, name := range wire.Names(api.Parts().Demands) {
		if name != "result-id-rejected" && (name != "echo-thought-signature" || request.Model == "thought-signature") {
			cue.Demands = append(cue.Demands, name)
		}
	}
	return api.Spell(request, cue)
}

func serve(t *testing.T) (url string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		key, _ := api.Key(r.Header)
		assert.Equal(t, "dummy", key)
		switch request := wire.ParseAt(api, api.Info().RouteOf(r.URL), body); {
		case r.Method == http.MethodGet:
			_, _ = w.Write(api.Models("m"))
		case !assert.NoError(t, request.Err):
		case strings.HasSuffix(r.URL.Path, api.Info().CountRoute):
			_, _ = w.Write(api.Count(7))
		default:
			assert.Equal(t, []string{"f"}, wire.ToolNames(request.Tools))
			spellFor(request).Write(w)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// An outcome is what an SDK made of one model in one mode.
type outcome struct {
	Model   string
	Stream  bool
	Replies []heard
	Error   string
}

type heard struct {
	Text          string
	Calls         []spec.Call
	Input, Output int
}

func (h heard) String() string {
	text := fmt.Sprintf("%q, %d in, %d out", h.Text, h.Input, h.Output)
	for _, call := range h.Calls {
		text += ", " + call.ID + " " + wire.Key(call.Name, call.Arguments)
	}
	return text
}

// check compares each outcome with what was meant. Known names the streams that this SDK gets wrong.
func check(t *testing.T, outcomes []outcome, known ...string) {
	require.Len(t, outcomes, 2*len(models()))
	var wrong, details []string
	for _, o := range outcomes {
		if want := raised[o.Model]; want != "" && api.Parts().Faults[o.Model].Only.Allows(o.Stream) {
			assert.Contains(t, o.Error, want, o.Model)
			assert.Contains(t, o.Error, "a marker", o.Model)
			continue
		}
		first := spellFor(wire.ParseAt(api, api.Info().RouteTo(o.Model, o.Stream), []byte(plain))).Said
		var want []heard
		for _, said := range []record.Said{first, round[1]} { // only a dialect gives the calls their ids
			want = append(want, heard{said.Text, said.Calls, said.Usage.Input, said.Usage.Output})
		}
		if o.Error != "" || fmt.Sprint(want) != fmt.Sprint(o.Replies) {
			assert.True(t, o.Stream, "%v", o)
			wrong, details = append(wrong, o.Model), append(details, fmt.Sprint(o))
		}
	}
	assert.ElementsMatch(t, known, wrong, strings.Join(details, "\n"))
}

// play runs a client from testdata in a path's folder, whose install it uses.
// The client finds the server by the API's variables alone.
func play(t *testing.T, path, installed, interpreter, program string) (outcomes []outcome) {
	folder := filepath.Join(testenv.Root(), "framework", path)
	program, err := filepath.Abs(filepath.Join("testdata", program))
	require.NoError(t, err)
	fix := ""
	if _, err := os.Stat(filepath.Join(folder, installed)); err != nil {
		fix = "`make paths` installs " + path
	}
	testenv.Need(t, fix)
	url, variables := serve(t), api.Info().Environment
	command := exec.CommandContext(t.Context(), interpreter, append([]string{program}, models()...)...)
	command.Dir, command.Stderr, command.Env = folder, t.Output(), []string{"PATH=" + os.Getenv("PATH")}
	for _, name := range variables.Origin {
		command.Env = append(command.Env, name+"="+url)
	}
	for _, name := range variables.Keys {
		command.Env = append(command.Env, name+"=dummy")
	}
	for _, pair := range variables.Guards {
		command.Env = append(command.Env, strings.ReplaceAll(pair, "{host}", strings.TrimPrefix(url, "http://")))
	}
	output, err := command.Output()
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(output, &outcomes))
	return outcomes
}

func TestThePythonSDKReadsTheDialects(t *testing.T) {
	t.Parallel()
	// Google sends none of these. Gateways do send comments: https://github.com/Wei-Shaw/sub2api/issues/7277
	check(t, play(t, "google-adk", ".venv", ".venv/bin/python", "client.py"), "sse-bom", "sse-comments", "sse-no-space")
}

func TestTheJavaScriptSDKReadsTheDialects(t *testing.T) {
	t.Parallel()
	check(t, play(t, "strands", "node_modules/@google/genai", "node", "client.mjs"), "sse-multiline")
}
