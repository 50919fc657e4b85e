package reply_test

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire/chat"
	"github.com/relay/relay/internal/wire/reply"
	"github.com/relay/relay/spec"
)

type truthRecorder struct {
	*httptest.ResponseRecorder
	truth record.Said
}

func (r *truthRecorder) TakeTruth(said record.Said) { r.truth = said }

// eachStubReply gives every reply of the catalogue that ends by itself, with the script's truth.
func eachStubReply(t testing.TB, visit func(name string, sent *truthRecorder)) {
	for _, s := range scenario.Catalogue() {
		play := s.Play
		play.Demands, play.Delivery.Bytes = nil, 0
		if slices.ContainsFunc(play.Faults, func(f stub.Fault) bool { return strings.HasPrefix(f.Name, "stall") || f.Name == "connection-reset" }) {
			continue
		}
		for _, stream := range []bool{false, true} {
			body := fmt.Appendf(nil, `{"stream":%t,"stream_options":{"include_usage":true},"messages":[{"role":"user","content":"Go."}]}`, stream)
			request, err := chat.Parse(body)
			require.NoError(t, err)
			for turn := 0; turn < min(play.Replies(), 3) && s.Allows(stream); turn++ {
				sent := &truthRecorder{ResponseRecorder: httptest.NewRecorder()}
				play.Reply(sent, httptest.NewRequest(http.MethodPost, "/", nil), request, body, turn)
				visit(fmt.Sprintf("%s, stream %t, reply %d", s.Name, stream, turn+1), sent)
			}
		}
	}
}

func keys(calls []spec.Call) (keys []string) {
	for _, call := range calls {
		keys = append(keys, call.ID+" "+chat.Key(call.Name, call.Arguments))
	}
	return keys
}

func TestReadAgreesWithEveryScript(t *testing.T) {
	replies := 0
	eachStubReply(t, func(name string, sent *truthRecorder) {
		replies++
		said := reply.Read(sent.Code, sent.Body.Bytes())
		assert.Equal(t, sent.truth.Failure != nil, said.Failure != nil, "%s: %v", name, said.Failure)
		assert.Equal(t, keys(sent.truth.Calls), keys(said.Calls), name)
		assert.Equal(t, sent.truth.Text, said.Text, name)
		if sent.truth.Failure == nil {
			assert.Equal(t, sent.truth.Finish, said.Finish, name)
			assert.Equal(t, sent.truth.Usage, said.Usage, name)
		}
	})
	assert.Greater(t, replies, 200)
}

func stream(chunks ...string) string { return "data: " + strings.Join(chunks, "\n\ndata: ") + "\n\n" }

func fragment(fields string) string {
	return `{"choices":[{"delta":{"tool_calls":[{` + fields + `}]}}]}`
}

func piece(arguments string) string {
	return fragment(fmt.Sprintf(`"index":0,"function":{"name":"f","arguments":%q}`, arguments))
}

func bare(arguments string) string {
	return fragment(fmt.Sprintf(`"index":0,"function":{"arguments":%q}`, arguments))
}

func TestRead(t *testing.T) {
	for _, c := range []struct {
		name, body, text string
		status           int
		arguments        []string
		failure          record.FailureKind
	}{
		{name: "alternatives in JSON", text: "a", body: `{"choices":[{"message":{"content":"a"},"finish_reason":"stop"},{"index":1,"message":{"content":"b"},"finish_reason":"stop"}]}`},
		{name: "alternatives in a stream", text: "a", body: stream(
			`{"choices":[{"index":1,"delta":{"content":"b"},"finish_reason":"stop"}]}`, `{"choices":[{"index":0,"delta":{"content":"a"},"finish_reason":"stop"}]}`)},
		{name: "a choice index that counts chunks", text: "ab", body: stream(
			`{"choices":[{"index":0,"delta":{"content":"a"}}]}`, `{"choices":[{"index":1,"delta":{"content":"b"},"finish_reason":"stop"}]}`)},
		{name: "an empty error is none", text: "a", body: `{"error":"","choices":[{"message":{"content":"a"}}]}`},
		{name: "usage with a decimal point", text: "a", body: `{"usage":{"prompt_tokens":3.0},"choices":[{"message":{"content":"a"}}]}`},
		{name: "a top-level error before DONE", failure: record.Errored, body: stream(`{"object":"error","message":"too long"}`, "[DONE]")},
		{name: "nothing after DONE counts", text: "a", body: stream(`{"choices":[{"delta":{"content":"a"}}]}`, "[DONE]", "junk")},
		{name: "an unknown first line", text: "a", body: "hello\n\n" + stream(`{"choices":[{"delta":{"content":"a"}}]}`, "[DONE]")},
		{name: "a broken chunk", failure: record.Cut, body: stream(`{"choices":[{"del`, "[DONE]")},
		{name: "an empty body", failure: record.Cut},
		{name: "no choices", failure: record.Cut, body: `{"choices":[]}`},
		{name: "a good body with a bad status", status: 503, failure: record.Errored, body: `{"choices":[{"message":{"content":"a"}}]}`},
		{name: "snapshots of a nested object", arguments: []string{`{"a":{"a":1}}`}, body: stream(piece(`{"a":`), bare(`{"a":{"a":1}}`), "[DONE]")},
		{name: "an inner object is not the call", arguments: []string{`{"b":{"a":1}`}, body: stream(piece(`{"b":`), bare(`{"a":1}`), "[DONE]")},
		{name: "a brace in a string ends nothing", arguments: []string{`{"a":"\"}"}`}, body: stream(piece(`{"a":"\"}`), piece(`"}`), "[DONE]")},
		{name: "two whole calls with one index and no id", arguments: []string{"{}", "{}"}, body: stream(piece("{}"), piece("{}"), "[DONE]")},
		{name: "too many calls", failure: record.OverLimit, body: strings.Repeat(stream(piece("{}")), limit.CallsPerTurn+1)},
		{name: "too large an event", failure: record.OverLimit, body: stream(strings.Repeat("x", limit.Event+1))},
		{name: "too deep", failure: record.Cut, body: `{"choices":` + strings.Repeat("[", 2*limit.JSONDepth)},
	} {
		t.Run(c.name, func(t *testing.T) {
			said := reply.Read(cmp.Or(c.status, 200), []byte(c.body))
			var arguments []string
			for _, call := range said.Calls {
				arguments = append(arguments, call.Arguments)
			}
			assert.Equal(t, c.text, said.Text)
			assert.Equal(t, c.arguments, arguments)
			assert.Equal(t, c.failure, cmp.Or(said.Failure, &record.Failure{}).Kind)
		})
	}
}

func TestEventsFollowTheStandard(t *testing.T) {
	for body, want := range map[string][]string{
		"data:a\n\ndata:  b\n\n":                 {"|a", "| b"},
		"data: a\ndata\ndata: b\n\n":             {"|a\n\nb"},
		"data: a\r\rdata: b\r\n\r\ndata: c\n\r":  {"|a", "|b", "|c"},
		"\uFEFFdata: a\n\n\uFEFFdata: b\n\n":     {"|a"},
		": note\nid: 1\nretry: 2\ndata: a:b\n\n": {"|a:b"},
		"event: x\n\ndata: a\n\n":                {"|a"},
		"data: a\nevent: x\n\ndata: b\n\n":       {"x|a", "|b"},
		"Data: a\n\n data: b\n\ndata : c\n\n":    nil,
		// The two allowances.
		"error: a\n\ndata: b": {"error|a", "|b"},
	} {
		var got []string
		for event := range reply.Events([]byte(body)) {
			got = append(got, event.Name+"|"+string(event.Data))
		}
		assert.Equal(t, want, got, "%q", body)
	}
}

// awkward holds streams of n chunks that tempt a reader to go over a call again for each.
var awkward = map[string]func(n int) string{
	"closing braces": func(n int) string { return stream(piece(`{"a":"`)) + strings.Repeat(stream(piece(`aaaaaaaa}`)), n) },
	"endless name": func(n int) string {
		return strings.Repeat(stream(fragment(`"index":0,"function":{"name":"abcdefgh"}`), fragment(`"index":0,"function":{"name":"hgfedcba"}`)), n/2)
	},
}

func TestReadAllocatesInProportion(t *testing.T) {
	allocated := func(body string) float64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		reply.Read(200, []byte(body))
		runtime.ReadMemStats(&after)
		return float64(after.TotalAlloc - before.TotalAlloc)
	}
	for name, body := range awkward {
		assert.Less(t, allocated(body(8000))/allocated(body(1000)), 12.0, "%s, 8 times as long", name)
	}
}

func BenchmarkRead(b *testing.B) {
	for name, body := range awkward {
		for _, chunks := range []int{1000, 100_000} {
			data := []byte(body(chunks))
			b.Run(fmt.Sprint(name, "/", chunks), func(b *testing.B) {
				b.SetBytes(int64(len(data)))
				for b.Loop() {
					reply.Read(200, data)
				}
			})
		}
	}
}

func FuzzRead(f *testing.F) {
	eachStubReply(f, func(name string, sent *truthRecorder) {
		if sent.Body.Len() < 4<<10 && strings.HasSuffix(name, "reply 1") {
			f.Add(sent.Body.String())
		}
	})
	f.Fuzz(func(t *testing.T, body string) {
		said := reply.Read(200, []byte(body))
		require.LessOrEqual(t, len(said.Calls), limit.CallsPerTurn)
		require.NotNil(t, reply.Read(500, []byte(body)).Failure)
		if !reply.IsStream([]byte(body)) || strings.ContainsAny(body, "\r\uFEFF") {
			return
		}
		for _, lineEnd := range []string{"\r", "\r\n"} {
			require.Equal(t, said, reply.Read(200, []byte(": a comment"+lineEnd+strings.ReplaceAll(body, "\n", lineEnd))), "with %q", lineEnd)
		}
	})
}
