package replay

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

func newLab(t *testing.T) *lab.Lab {
	l, err := lab.New()
	require.NoError(t, err)
	t.Cleanup(l.Close)
	return l
}

func linked(t *testing.T, name string) driver.Path {
	found, err := paths.Linked(name)
	require.NoError(t, err)
	path := driver.Linked(found)
	t.Cleanup(path.Close)
	return path
}

func playTo(t *testing.T, path driver.Path, exchanges ...recording.Exchange) (*Result, record.Run) {
	result, err := Run(t.Context(), newLab(t), Plan{
		Recording: &recording.Recording{Exchanges: exchanges},
		Selection: selection.Selection{Paths: []driver.Path{path}},
	})
	require.NoError(t, err)
	return result, result.Runs[0]
}

func call(id, name, arguments string) string {
	return fmt.Sprintf(`{"id":%q,"type":"function","function":{"name":%q,"arguments":%q}}`, id, name, arguments)
}

func asking(calls ...string) string {
	return `{"role":"assistant","tool_calls":[` + strings.Join(calls, ",") + `]}`
}

func result(id, text string) string {
	return fmt.Sprintf(`{"role":"tool","tool_call_id":%q,"content":%q}`, id, text)
}

const (
	prompt = `{"role":"user","content":"Go."}`
	answer = `{"role":"assistant","content":"Done."}`
)

func exchange(tools, message string, history ...string) recording.Exchange {
	e := recording.Exchange{
		Status: 200, ContentType: "application/json",
		Reply: `{"choices":[{"message":` + message + `,"finish_reason":"stop"}]}`,
	}
	if history != nil {
		e.Request = `{"tools":[` + tools + `],"messages":[` + strings.Join(history, ",") + `]}`
	}
	return e
}

func outputs(run record.Run) (all []string) {
	for _, ran := range run.ToolCalls {
		all = append(all, ran.Name+" "+string(ran.Arguments)+" "+ran.Output())
	}
	return slices.Sorted(slices.Values(all))
}

// A replay must earn what the run earned, with the script as truth in one and the reader in the other.
func TestAReplayRepeatsItsRun(t *testing.T) {
	for _, api := range apis.All {
		t.Run(api.Info().Name, func(t *testing.T) {
			t.Parallel()
			requireReplaysRepeat(t, api)
		})
	}
}

func requireReplaysRepeat(t *testing.T, api wire.API) {
	l, path := newLab(t), linked(t, "hardened")
	for _, s := range scenario.Catalogue() {
		for _, stream := range []bool{false, true} {
			if !s.Allows(api, stream) || strings.HasPrefix(s.Name, "stall") || s.Name == "never-stops" ||
				s.Name == "stays-on-provider" {
				continue
			}
			if s.Script.Retries || s.Script.Then != nil {
				continue // a replay leaves out failed attempts, and plays each prompt as a conversation of its own
			}
			if s.Needs != nil {
				continue // a stand-in runs where the recorded tool was refused, or was an agent
			}
			first, err := l.Play(t.Context(), s, path, lab.Setup{Settings: spec.Defaults(), API: api, Stream: stream})
			require.NoError(t, err)
			require.NotEmpty(t, first.Wire, "%s: %s%s", s.Name, first.Error, first.Reason)
			traffic := recording.FromComparison(record.Comparison{Runs: []record.Run{first.Run}})
			replayed, err := Run(t.Context(), l, Plan{
				Recording: traffic, Selection: selection.Selection{Paths: []driver.Path{path}},
			})
			require.NoError(t, err)
			again, name := replayed.Runs[0], fmt.Sprintf("%s, stream %t", s.Name, stream)
			assert.Equal(t, first.Verdict, again.Verdict, "%s: %v", name, again.Findings)
			assert.Equal(t, first.Answer, again.Answer, name)
			assert.Equal(t, first.Error == "", again.Error == "", name)
			assert.Len(t, again.ToolCalls, len(first.ToolCalls), name)
			require.Len(t, again.Wire, len(first.Wire), name)
			for i, sent := range first.Wire {
				assert.Equal(t, sent.Reply, again.Wire[i].Reply, name)
				assert.Equal(t, sent.Status, again.Wire[i].Status, name)
			}
		}
	}
}

func TestNothingIsExecutedOrFetched(t *testing.T) {
	page := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("the page was fetched")
	}))
	defer page.Close()
	tools := `{"function":{"name":"live_fetch","parameters":{"type":"object","properties":{"url":{"$ref":"` + page.URL +
		`"}}}}},{"function":{"name":"calculator"}}`
	fetch := `{"url":"` + page.URL + `"}`
	_, run := playTo(t, linked(t, "eino"), exchange(tools,
		asking(call("a", "live_fetch", fetch), call("b", "calculator", `{"expression":"1+1"}`)), prompt))
	assert.Equal(t, record.Pass, run.Verdict)
	assert.Equal(t, []string{
		`calculator {"expression":"1+1"} Placeholder result 2.`, "live_fetch " + fetch + " Placeholder result 1.",
	}, outputs(run))
	assert.NotContains(t, run.Wire[0].Request, page.URL)
	assert.Equal(t, "The recording ends here.", run.Answer)
	assert.True(t, run.Estimated)
}

func TestResultsAndPromptsComeFromTheRecording(t *testing.T) {
	before := []string{
		`{"role":"system","content":"Be brief."}`, `{"role":"user","content":"Earlier."}`,
		asking(call("0", "f", `{"n":1}`)), result("0", "old"), answer, prompt,
	}
	// The recorded client made up ids, and sent the results in another order.
	echo := []string{
		asking(call("x", "f", `{"n": 1}`), call("y", "f", `{"n":2}`)), result("y", "two"), result("x", "one"),
	}
	busy := exchange("", "", before...)
	busy.Status, busy.Reply = 429, `{"error":"slow down"}`
	replayed, run := playTo(t, linked(t, "hardened"),
		exchange("", answer, `{"role":"user","content":"Name this chat."}`), busy,
		exchange("", asking(call("", "f", `{"n":1}`), call("", "f", `{"n":2}`)), before...),
		exchange("", answer, slices.Concat(before, echo)...))
	assert.Equal(t, record.Pass, run.Verdict)
	assert.Equal(t, "conversation 2", run.Task)
	assert.Equal(t, "Go.", run.Prompt)
	assert.Contains(t, run.Wire[0].Request, "Be brief.")
	assert.Equal(t, []string{`f {"n":1} one`, `f {"n":2} two`}, outputs(run))
	assert.Equal(t, "Done.", run.Answer)
	assert.Regexp(t, `(?s)slow down.*4 other messages`, strings.Join(replayed.Notes, "\n"))
}

func TestAToolThatWasNotOfferedStaysUnknown(t *testing.T) {
	_, run := playTo(t, linked(t, "hardened"),
		exchange(`{"function":{"name":"f"}}`, asking(call("a", "g", "{}")), prompt))
	assert.Equal(t, record.Pass, run.Verdict)
	assert.Empty(t, run.ToolCalls)
}

func TestALongRecordingOutlastsTheUsualLimit(t *testing.T) {
	var exchanges []recording.Exchange
	for i := range 30 {
		exchanges = append(exchanges, exchange("", asking(call(fmt.Sprint("c", i), "f", "{}"))))
	}
	_, run := playTo(t, linked(t, "eino"), exchanges...)
	assert.Equal(t, record.Pass, run.Verdict, run.Findings)
	assert.Equal(t, 31, run.ModelCalls)
	assert.Equal(t, "Placeholder result 30.", run.ToolCalls[29].Result)
}

func TestEndingsArePlayed(t *testing.T) {
	for ending, want := range map[wire.Break]string{
		"": "no finish reason", wire.Reset: "unexpected EOF", wire.Stall: "deadline|cancel",
	} {
		_, run := playTo(t, linked(t, "hardened"), recording.Exchange{
			Status: 200, Reply: "data: {\"choices\":[]}\n\n", Break: ending,
		})
		assert.Equal(t, record.Pass, run.Verdict, run.Findings)
		assert.Regexp(t, want, run.Error)
	}
}

func TestOnlyAPathsOwnFailureCounts(t *testing.T) {
	good := hardened.Path.Agent
	for name, c := range map[string]struct {
		agent spec.AgentFunc
		want  record.Verdict
	}{
		"it refuses a stand-in": {
			func(context.Context, spec.Job) (spec.Result, error) { return spec.Result{}, errors.New("bad name") },
			record.Skip,
		},
		"it renames a stand-in": {func(ctx context.Context, job spec.Job) (spec.Result, error) {
			job.Tools[0].Name = "get_it"
			return good.Run(ctx, job)
		}, record.Skip},
		"it makes a result up": {func(ctx context.Context, job spec.Job) (spec.Result, error) {
			job.Tools[0].Call = func(context.Context, string) (string, error) { return "fine", nil }
			return good.Run(ctx, job)
		}, record.Silent},
	} {
		path := driver.Linked(spec.Path{Name: "test", Agent: c.agent, Sources: hardened.Path.Sources})
		_, run := playTo(t, path, exchange("", asking(call("a", "get-it", "{}"))))
		path.Close()
		assert.Equal(t, c.want, run.Verdict, name)
	}
}

func TestSchemas(t *testing.T) {
	const recorded = `{"type":"object","required":["a"],"properties":{"a":{"type":"integer","description":"A.",` +
		`"maximum":1,"default":1}}}`
	for _, c := range []struct{ recorded, arguments, want string }{
		{
			recorded, `{"a":5}`,
			`{"type":"object","required":["a"],"properties":{"a":{"type":"integer","description":"A."}}}`,
		},
		{recorded, `{"a":0.5}`, `{"type":"object","properties":{"a":{"type":"number"}}}`},
		{recorded, `{"a":1,"b":null}`, `{"type":"object","properties":{"a":{"type":"number"},"b":{}}}`},
		{recorded, `{}`, `{"type":"object","properties":{}}`},
		{"", `{"a":[1,"x"],"b":[{"c":true}]}`, `{"type":"object","properties":{"a":{"type":"array","items":{}},
			"b":{"type":"array","items":{"type":"object","properties":{"c":{"type":"boolean"}}}}}}`},
	} {
		arguments, _ := rawjson.Decode(c.arguments)
		got, _ := schemaFor([]byte(c.recorded), []any{arguments})
		assert.JSONEq(t, c.want, string(got), c.arguments)
	}
}

func TestDoubtAboutAReplyAccusesNobody(t *testing.T) {
	piece := func(arguments string) string {
		return fmt.Sprintf(`data: {"choices":[{"delta":{"tool_calls":[{"index":0,"id":"a","function":{"name":"f",`+
			`"arguments":%q}}]}}]}`+"\n\n", arguments)
	}
	const end = `data: {"choices":[{"delta":{},"finish_reason":"tool_calls"}]}` + "\n\ndata: [DONE]\n\n"
	for reason, reply := range map[string]string{
		"two ways":    piece(`{"a":1}`) + piece(`{"a": 1}`) + end,
		"cannot read": piece(`{"a":1}`) + `data: {"choices":7}` + "\n\n" + end,
	} {
		_, run := playTo(t, linked(t, "handrolled"), recording.Exchange{
			Status: 200, ContentType: "text/event-stream", Reply: reply,
		})
		assert.Equal(t, record.Skip, run.Verdict, reason)
		assert.Contains(t, run.Reason, reason)
	}
}

func TestAConversationDoesNotPassIfWhatFollowsItIsAtFault(t *testing.T) {
	const question = `{"messages":[{"role":"user","content":"When?"}`
	traffic := &recording.Recording{Exchanges: []recording.Exchange{
		{
			Request: question + `]}`, Status: 200,
			Reply: `{"choices":[{"message":{"content":"At noon."}}]}`,
		},
		{
			Request: question + `,{"role":"user","content":"When?"},{"role":"assistant","content":"At noon."},` +
				`{"role":"user","content":"Go on."}]}`, Status: 400, Reply: "no",
		},
	}}
	judged := JudgeClient(traffic.Conversations())
	assert.Equal(t, []record.Verdict{record.Skip, record.Loud}, []record.Verdict{judged[0].Verdict, judged[1].Verdict})
}

func TestAWatchNamesEachFaultOnceByTheNumberOfItsRequest(t *testing.T) {
	const question, answer = `{"role":"user","content":"When?"}`, `{"choices":[{"message":{"content":"Now."}}]}`
	made := func(id string) string {
		return `{"role":"assistant","tool_calls":[{"id":"` + id + `","function":{"name":"t","arguments":"{}"}}]}`
	}
	answered := func(id string) string {
		return made(id) + `,{"role":"tool","tool_call_id":"` + id + `","content":"r"}`
	}
	var watch Watch
	var said []string
	for i, e := range [][]string{
		{made("a"), question}, {made("b"), question, made("a")}, {made("c"), question, made("a"), answered("b")},
		{"", made("a"), answered("b"), answered("c")},
	} {
		reply := `{"choices":[{"message":` + e[0] + `}]}`
		if e[0] == "" {
			reply = answer
		}
		request := `{"messages":[` + strings.Join(e[1:], ",") + `]}`
		for _, finding := range watch.Add(11+i, recording.Exchange{Request: request, Status: 200, Reply: reply}) {
			said = append(said, string(finding.Code)+" "+finding.Detail[:len("request 12")])
		}
	}
	assert.Equal(t, []string{"unanswered-call request 12", "lost-prompt request 14"}, said)
}
