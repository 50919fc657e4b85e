package chat_test

import (
	"cmp"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/internal/wire/chat"
)

// eachFirstReply gives the first reply of every scenario, in both modes.
func eachFirstReply(visit func(body []byte)) {
	for _, s := range scenario.Catalogue() {
		for _, body := range []string{samples().Whole, samples().Streamed} {
			visit(s.Script.Spell(wire.Parse(chat.API{}, []byte(body)), 1).Body)
		}
	}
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
		{
			name: "alternatives in JSON", text: "a",
			body: `{"choices":[{"message":{"content":"a"},"finish_reason":"stop"},{"index":1,` +
				`"message":{"content":"b"},"finish_reason":"stop"}]}`,
		},
		{name: "alternatives in a stream", text: "a", body: stream(
			`{"choices":[{"index":1,"delta":{"content":"b"},"finish_reason":"stop"}]}`,
			`{"choices":[{"index":0,"delta":{"content":"a"},"finish_reason":"stop"}]}`)},
		{name: "a choice index that counts chunks", text: "ab", body: stream(
			`{"choices":[{"index":0,"delta":{"content":"a"}}]}`,
			`{"choices":[{"index":1,"delta":{"content":"b"},"finish_reason":"stop"}]}`)},
		{name: "an empty error is none", text: "a", body: `{"error":"","choices":[{"message":{"content":"a"}}]}`},
		{
			name: "usage with a decimal point", text: "a",
			body: `{"usage":{"prompt_tokens":3.0},"choices":[{"message":{"content":"a"}}]}`,
		},
		{
			name: "a top-level error before DONE", failure: record.Errored,
			body: stream(`{"object":"error","message":"too long"}`, "[DONE]"),
		},
		{
			name: "nothing after DONE counts", text: "a",
			body: stream(`{"choices":[{"delta":{"content":"a"}}]}`, "[DONE]", "junk"),
		},
		{
			name: "an unknown first line", text: "a",
			body: "hello\n\n" + stream(`{"choices":[{"delta":{"content":"a"}}]}`, "[DONE]"),
		},
		{name: "a broken chunk", failure: record.Unreadable, body: stream(`{"choices":[{"del`, "[DONE]")},
		{name: "a broken last chunk", failure: record.Cut, body: `data: {"choices":[{"del`},
		{
			name: "an index with a decimal point", text: "a",
			body: `{"choices":[{"index":0.0,"message":{"content":"a"}}]}`,
		},
		{
			name: "arguments stated twice, spaced differently", arguments: []string{`{"a": 1}`},
			body: stream(piece(`{"a":1}`), bare(`{"a": 1}`), "[DONE]"),
		},
		{name: "an empty body", failure: record.Cut},
		{name: "no choices", failure: record.Cut, body: `{"choices":[]}`},
		{
			name: "a good body with a bad status", status: 503, failure: record.Errored,
			body: `{"choices":[{"message":{"content":"a"}}]}`,
		},
		{
			name: "snapshots of a nested object", arguments: []string{`{"a":{"a":1}}`},
			body: stream(piece(`{"a":`), bare(`{"a":{"a":1}}`), "[DONE]"),
		},
		{
			name: "an inner object is not the call", arguments: []string{`{"b":{"a":1}`},
			body: stream(piece(`{"b":`), bare(`{"a":1}`), "[DONE]"),
		},
		{
			name: "a brace in a string ends nothing", arguments: []string{`{"a":"\"}"}`},
			body: stream(piece(`{"a":"\"}`), piece(`"}`), "[DONE]"),
		},
		{
			name: "two whole calls with one index and no id", arguments: []string{"{}", "{}"},
			body: stream(piece("{}"), piece("{}"), "[DONE]"),
		},
		{
			name: "too many calls", failure: record.OverLimit,
			body: strings.Repeat(stream(piece("{}")), limit.CallsPerTurn+1),
		},
		{name: "too large an event", failure: record.OverLimit, body: stream(strings.Repeat("x", limit.Event+1))},
		{name: "too deep", failure: record.Unreadable, body: `{"choices":` + strings.Repeat("[", 20_000)},
	} {
		t.Run(c.name, func(t *testing.T) {
			said := apis.Default.Read(cmp.Or(c.status, 200), []byte(c.body))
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

// awkward holds streams of n chunks that tempt a reader to go over a call again for each.
var awkward = map[string]func(n int) string{
	"closing braces": func(n int) string {
		return stream(piece(`{"a":"`)) + strings.Repeat(stream(piece(`aaaaaaaa}`)), n)
	},
	"endless name": func(n int) string {
		return strings.Repeat(stream(fragment(`"index":0,"function":{"name":"abcdefgh"}`),
			fragment(`"index":0,"function":{"name":"hgfedcba"}`)), n/2)
	},
}

func TestReadAllocatesInProportion(t *testing.T) {
	allocated := func(body string) float64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		apis.Default.Read(200, []byte(body))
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
					apis.Default.Read(200, data)
				}
			})
		}
	}
}

func FuzzRead(f *testing.F) {
	eachFirstReply(func(body []byte) {
		if len(body) < 4<<10 {
			f.Add(string(body))
		}
	})
	f.Fuzz(func(t *testing.T, body string) {
		said := apis.Default.Read(200, []byte(body))
		require.LessOrEqual(t, len(said.Calls), limit.CallsPerTurn)
		require.NotNil(t, apis.Default.Read(500, []byte(body)).Failure)
		if !wire.IsStream([]byte(body)) || strings.ContainsAny(body, "\r\uFEFF") {
			return
		}
		for _, lineEnd := range []string{"\r", "\r\n"} {
			require.Equal(t, said, apis.Default.Read(200,
				[]byte(": a comment"+lineEnd+strings.ReplaceAll(body, "\n", lineEnd))), "with %q", lineEnd)
		}
	})
}
