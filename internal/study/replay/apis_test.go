package replay

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

func in(api, request, reply string) recording.Exchange {
	spoken, _ := apis.Named(api)
	return recording.Exchange{API: spoken, Request: request, Status: 200, ContentType: "application/json", Reply: reply}
}

func response(id, items string) string {
	return fmt.Sprintf(`{"id":%q,"object":"response","status":"completed","output":[%s]}`, id, items)
}

const lookedUp = `{"type":"function_call_output","call_id":"a","output":"found"}`

var chained = []recording.Exchange{
	in(spec.Responses, `{"instructions":"Be brief.","input":"Go.","tools":[{"type":"web_search"},{"type":"function",`+
		`"name":"f","description":"Looks up."}]}`,
		response("first", `{"type":"web_search_call","id":"ws","status":"completed"},{"type":"function_call",`+
			`"id":"fc","call_id":"a","name":"f","arguments":"{}"}`)),
	in(spec.Responses, `{"previous_response_id":"first","input":[`+lookedUp+`]}`,
		response("second",
			`{"type":"message","id":"m","role":"assistant","content":[{"type":"output_text","text":"Done."}]}`)),
}

func TestAChainOfResponsesIsOneConversation(t *testing.T) {
	replayed, run := playTo(t, linked(t, "hardened"), chained...)
	assert.Equal(t, record.Pass, run.Verdict, run.Findings)
	assert.Equal(t, []string{spec.Responses, spec.Responses}, []string{run.API, replayed.Conversations[0].API})
	assert.Equal(t, []string{"f {} found"}, outputs(run))
	assert.Equal(t, "Done.", run.Answer)
	assert.Regexp(t, "Be brief.*Looks up|Looks up.*Be brief", run.Wire[0].Request)
	assert.NotContains(t, run.Wire[0].Request, "web_search")
	assert.Empty(t, replayed.Notes)
}

// chaining sends only what is new in its second request, and refers to the given reply for the rest.
func chaining(t *testing.T, previous string) driver.Path {
	agent := spec.AgentFunc(func(ctx context.Context, job spec.Job) (spec.Result, error) {
		next, sent := job.HTTPClient.Transport, 0
		job.HTTPClient = &http.Client{Transport: transportFunc(func(r *http.Request) (*http.Response, error) {
			if sent++; sent == 2 {
				body := fmt.Sprintf(`{"previous_response_id":%q,"instructions":%q,"input":[%s],`+
					`"tools":[{"type":"function","name":"f","description":"Looks up.","parameters":%s}]}`,
					previous, job.System, lookedUp, job.Tools[0].Parameters)
				r.Body, r.ContentLength = io.NopCloser(strings.NewReader(body)), int64(len(body))
			}
			return next.RoundTrip(r)
		})}
		return hardened.Path.Agent.Run(ctx, job)
	})
	path := driver.Linked(spec.Path{Name: "chaining", Agent: agent, ResponsesAdapter: "net/http"})
	t.Cleanup(path.Close)
	return path
}

type transportFunc func(*http.Request) (*http.Response, error)

func (f transportFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestAPathMayReferToARecordedReply(t *testing.T) {
	_, run := playTo(t, chaining(t, "first"), chained...)
	assert.Equal(t, record.Pass, run.Verdict, run.Findings)
	assert.Contains(t, run.Wire[1].Request, "previous_response_id")

	_, run = playTo(t, chaining(t, "another"), chained...)
	assert.Equal(t, record.Skip, run.Verdict, run.Findings)
	assert.Contains(t, run.Reason, "another")
}

func TestAPausedReplyGoesOnAndItsServerToolIsNotRun(t *testing.T) {
	const search = `{"type":"server_tool_use","id":"s","name":"web_search","input":{"query":"q"}}`
	reply := func(stop, block string) string {
		return `{"type":"message","role":"assistant","content":[` + block + `],"stop_reason":"` + stop + `"}`
	}
	const start = `{"tools":[{"type":"web_search_20250305","name":"web_search"}],"messages":[` + prompt
	paused := in(spec.Messages, start+`]}`, reply("pause_turn", search))
	resumed := in(spec.Messages, start+`,{"role":"assistant","content":[`+search+`]}]}`,
		reply("end_turn", `{"type":"text","text":"Done."}`))
	for want, exchanges := range map[string][]recording.Exchange{
		"Done.": {paused, resumed}, "The recording ends here.": {paused},
	} {
		_, run := playTo(t, linked(t, "hardened"), exchanges...)
		assert.Equal(t, record.Pass, run.Verdict, run.Findings)
		assert.Equal(t, want, run.Answer)
		assert.Empty(t, run.ToolCalls)
		assert.NotContains(t, run.Wire[0].Request, "web_search")
	}
}

func TestAPathThatLacksTheAPIIsLeftOutUnlessNamed(t *testing.T) {
	path := driver.Linked(spec.Path{Name: "chat-only", Agent: hardened.Path.Agent})
	defer path.Close()
	plan := Plan{
		Recording: &recording.Recording{Exchanges: chained}, Selection: selection.Selection{Paths: []driver.Path{path}},
	}
	replayed, err := Run(t.Context(), newLab(t), plan)
	require.NoError(t, err)
	assert.Empty(t, replayed.Runs)
	assert.Empty(t, replayed.Paths)

	plan.NamedPaths = true
	replayed, err = Run(t.Context(), newLab(t), plan)
	require.NoError(t, err)
	assert.Equal(t, record.Skip, replayed.Runs[0].Verdict)
	assert.Contains(t, replayed.Runs[0].Reason, "does not speak")
}

func TestAStreamThatCameAsAnArrayIsPlayedAsEvents(t *testing.T) {
	read, err := recording.Read("array.json", []byte(`[{"candidates":[{"content":{"parts":[{"text":"Do"}]}}]}
		,{"candidates":[{"content":{"parts":[{"text":"ne."}]},
		"finishReason":"STOP"}]}]`), recording.Options{})
	require.NoError(t, err)
	_, run := playTo(t, linked(t, "hardened"), read.Exchanges...)
	assert.Equal(t, record.Pass, run.Verdict, run.Findings)
	assert.True(t, run.Stream)
	assert.Equal(t, "Done.", run.Answer)
}
