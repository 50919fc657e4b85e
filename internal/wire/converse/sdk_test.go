//go:build full

package converse_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// Each SDK asks a model for calls, sends them back with results, and gets an answer. A model's name is
// that of a dialect or a fault, with an end that has to be escaped.
const modelEnd = "/v1:0"

var script = []record.Said{
	{Text: "Grüße 🙂 to all\n", Finish: wire.FinishCalls, Usage: &spec.Usage{Input: 30, Output: 20}, Calls: []spec.Call{
		{ID: "a1", Name: "f", Arguments: `{"city":"Köln \"Süd\""}`}, {ID: "a2", Name: "f", Arguments: `{}`},
	}},
	{Text: "It is warm, and it is noon.", Finish: wire.FinishStop, Usage: &spec.Usage{Input: 70, Output: 9}},
}

// raised holds the exception that each fault must raise, in JSON and in a stream.
var raised = map[string][2]string{
	"http-401":            {"UnrecognizedClientException", "UnrecognizedClientException"},
	"http-429":            {"ThrottlingException", "ThrottlingException"},
	"http-500":            {"InternalServerException", "InternalServerException"},
	"context-overflow":    {"ValidationException", "ValidationException"},
	"tool-use-failed":     {"ModelErrorException", "ModelStreamErrorException"},
	"error-in-stream":     {"", "InternalServerException"},
	"throttled-in-stream": {"", "ThrottlingException"},
}

func models() (names []string) {
	for _, dialect := range append(wire.Names(api.Parts().Dialects), "plain") {
		names = append(names, dialect+modelEnd)
	}
	for fault := range raised {
		names = append(names, fault+modelEnd)
	}
	return names
}

func spell(request *wire.Request) wire.Reply {
	part, n := strings.TrimSuffix(request.Model, modelEnd), min(1, len(request.Texts(wire.Result)))
	cue := wire.Cue{
		Said: script[n], Number: n + 1, Marker: "a marker", Dialects: []string{part}, Faults: []string{part},
		Demands: api.Info().Demands,
	}
	if part == "thinking-signed" || part == "redacted-thinking" {
		cue.Demands = append(slices.Clone(cue.Demands), "thinking-first")
	}
	return api.Spell(request, cue)
}

func serve(t *testing.T) (url string) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if strings.HasSuffix(r.URL.Path, api.Info().CountRoute) {
			_, _ = w.Write(api.Count(7))
		} else if request := wire.ParseAt(api, api.Info().RouteOf(r.URL), body); assert.NoError(t, request.Err) {
			spell(request).Write(w)
		}
	}))
	server.Config.Protocols = new(http.Protocols)
	server.Config.Protocols.SetHTTP1(true)
	server.Config.Protocols.SetUnencryptedHTTP2(true)
	server.Start()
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

func check(t *testing.T, outcomes []outcome) {
	require.Len(t, outcomes, 2*len(models()))
	for _, o := range outcomes {
		name, exceptions := o.Model+" "+record.ModeName(o.Stream), raised[strings.TrimSuffix(o.Model, modelEnd)]
		if want := map[bool]string{false: exceptions[0], true: exceptions[1]}[o.Stream]; want != "" {
			// botocore spells the name as the frame does, with a small letter.
			assert.Regexp(t, "(?i)"+want+".*a marker", o.Error, name)
			continue
		}
		first := spell(wire.ParseAt(api, api.Info().RouteTo(o.Model, o.Stream), []byte(history(question)))).Said
		var want []heard
		for _, said := range []record.Said{first, script[1]} { // a dialect may give the calls other ids
			want = append(want, heard{said.Text, said.Calls, said.Usage.Input, said.Usage.Output})
		}
		assert.Empty(t, o.Error, name)
		assert.Equal(t, fmt.Sprint(want), fmt.Sprint(o.Replies), name)
	}
}

// checkProgram runs a client from testdata in a path's folder, whose install it uses.
func checkProgram(t *testing.T, path, installed, interpreter, program string) {
	t.Parallel()
	folder := filepath.Join(testenv.Root(), "framework", path)
	program, err := filepath.Abs(filepath.Join("testdata", program))
	require.NoError(t, err)
	fix := ""
	if _, err := os.Stat(filepath.Join(folder, installed)); err != nil {
		fix = "`make paths` installs " + path
	}
	testenv.Need(t, fix)
	command := exec.CommandContext(t.Context(), interpreter, append([]string{program, serve(t)}, models()...)...)
	command.Dir, command.Stderr = folder, t.Output()
	variables := api.Info().Environment
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "AWS_MAX_ATTEMPTS=1"}
	for _, name := range variables.Keys {
		command.Env = append(command.Env, name+"=dummy")
	}
	for _, pair := range slices.Concat(variables.Defaults, variables.Guards) {
		if !strings.HasSuffix(pair, "=") {
			command.Env = append(command.Env, strings.ReplaceAll(pair, "{none}", os.DevNull))
		}
	}
	output, err := command.Output()
	require.NoError(t, err)
	var outcomes []outcome
	require.NoError(t, json.Unmarshal(output, &outcomes))
	check(t, outcomes)
}

func TestThePythonSDKReadsEveryDialect(t *testing.T) {
	checkProgram(t, "strands-py", ".venv", ".venv/bin/python", "client.py")
}

func TestTheJavaScriptSDKReadsEveryDialect(t *testing.T) {
	checkProgram(t, "strands", "node_modules/@aws-sdk/client-bedrock-runtime", "node", "client.mjs")
}
