package responses_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

func stream(events ...string) string { return "data: " + strings.Join(events, "\n\ndata: ") + "\n\n" }

func done(index int, item string) string {
	return fmt.Sprintf(`{"type":"response.output_item.done","output_index":%d,"item":%s}`, index, item)
}

func completed(items ...string) string {
	return `{"type":"response.completed","response":{"output":[` + strings.Join(items, ",") + `]}}`
}

func callWith(id, callID string) string {
	return `{"type":"function_call","id":"` + id + `","call_id":"` + callID + `","name":"f","arguments":"{}"}`
}

func message(phase, text string) string {
	return `{"type":"message","phase":"` + phase + `","content":[{"type":"output_text","text":"` + text + `"}]}`
}

func TestEachCallIsReadOnce(t *testing.T) {
	a, b := callWith("same", "a"), callWith("same", "b")
	for name, body := range map[string]string{
		"one item id for all":  stream(done(0, a), done(1, b), completed(a, b)),
		"one index for all":    stream(done(0, a), done(0, b), completed(a, b)),
		"an event repeated":    stream(done(0, a), done(0, a), done(1, b), completed(a, b)),
		"one only at the end":  stream(done(1, b), completed(a, b)),
		"only the last event":  stream(completed(a, "null", b)),
		"an odd unknown event": stream(`{"type":"response.other.delta","delta":{}}`, completed(a, b), "[DONE]"),
		"a server's own beside": `{"output":[{"type":"tool_search_call","call_id":null,"arguments":{}},` + a +
			"," + b + `]}`,
	} {
		said := api.Read(200, []byte(body))
		require.Len(t, said.Calls, 2, name)
		assert.Equal(t, []string{"a", "b", wire.FinishCalls, ""}, []string{
			said.Calls[0].ID, said.Calls[1].ID, said.Finish, said.Ambiguous,
		}, name)
	}
}

func TestTwoReadingsAreAmbiguous(t *testing.T) {
	for want, body := range map[string]string{
		"arguments of f": stream(
			`{"type":"response.function_call_arguments.delta","output_index":0,"delta":"{\"n\":1}"}`, completed(call)),
		"not among those": stream(done(0, callWith("1", "a")), done(1, callWith("2", "b")),
			completed(callWith("1", "a"))),
		"text of a":        stream(done(0, message("", "One")), completed(message("", "Two"))),
		"several messages": stream(completed(message("", "One"), message("", "Two"))),
		"commentary":       stream(completed(message("commentary", "One"), message("final_answer", "Two"))),
		"wraps others": stream(
			completed(`{"type":"function_call","name":"parallel","arguments":"{\"tool_uses\":[]}"}`)),
		"custom_tool_call": stream(completed(`{"type":"custom_tool_call"}`)),
	} {
		assert.Contains(t, api.Read(200, []byte(body)).Ambiguous, want)
	}
}

func TestEachFailureHasItsKind(t *testing.T) {
	for body, want := range map[string]record.FailureKind{
		"": record.Cut, `{"output":[`: record.Cut, stream(done(0, call), "[DONE]"): record.Cut,
		`data: {"type":"response.comp`:  record.Cut,
		stream(`{"type":`, completed()): record.Unreadable, stream(`{"choices":[]}`): record.Unreadable,
		`{"choices":[]}`: record.Unreadable,
		`{"output":5}`:   record.Unreadable, `{"status":"queued","output":[]}`: record.Unreadable,
		"plain words":                        record.Unreadable,
		stream(`{"type":"response.failed"}`): record.Errored, stream(`{"error":"no"}`): record.Errored,
		`{"status":"cancelled","output":[]}`:                                       record.Errored,
		`{"output":[` + strings.Repeat(call+",", limit.CallsPerTurn) + call + `]}`: record.OverLimit,
	} {
		failure := api.Read(200, []byte(body)).Failure
		require.NotNil(t, failure, "%.80s", body)
		assert.Equal(t, want, failure.Kind, "%.80s", body)
	}
}

// A scenario file may name dialects that clash. The stub must still answer.
func TestDialectsThatClashDoNotPanic(t *testing.T) {
	request, dialects := wire.Parse(api, []byte(samples().Streamed)), api.Parts().Dialects
	for _, first := range dialects {
		for _, second := range dialects {
			cue := twoCalls()
			if cue.Dialects, cue.Faults = []string{first.Name, second.Name},
				[]string{"cut-cleanly"}; first.Clashes(second) {
				require.NotPanics(t, func() { api.Spell(request, cue) }, cue.Dialects)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(api.Spell(wire.Parse(api, []byte(samples().Streamed)), twoCalls()).Body)
	f.Add([]byte(stream(done(0, call), completed(call, message("", "Hi")))))
	request := wire.Parse(api, []byte(samples().Whole))
	f.Fuzz(func(t *testing.T, body []byte) {
		said := api.Read(200, body)
		assert.NotEqual(t, said.Failure == nil, said.Finish == "", "a reply either fails or finishes")
		api.Shows(wire.Exchange{
			Asked: request, Exchange: record.Exchange{Status: 200, Reply: string(body), Said: said},
		}, nil)
		api.Keeps(request, body)
	})
}
