package mutation_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// reading has the loop take all that matches a pattern in a reply for something else.
func reading(pattern, as string) mutant {
	return mutant{text: func(text string) string { return regexp.MustCompile(pattern).ReplaceAllString(text, as) }}
}

func checkWordsOn(t *testing.T, name string, trials map[string]trial) {
	t.Parallel()
	api, err := apis.Named(name)
	require.NoError(t, err)
	for fault, c := range trials {
		t.Run(fault, func(t *testing.T) { t.Parallel(); c.check(t, api) })
	}
}

func TestEachFaultThatConverseInvites(t *testing.T) {
	const end = ":event-type messageStop\ndata: {\"stopReason\":\"end_turn\"}\n\n"
	takesExceptionForEnd := reading(`:exception-type .*\n.*\n\n`, end)
	checkWordsOn(t, spec.Converse, map[string]trial{
		"takes an exception for the end": {takesExceptionForEnd, "error-in-stream", "silent swallowed-error"},
		"skips a damaged frame": {
			reading(`:bytes .*\n\n`, ""), "converse-frame-damaged", "silent cut-answer",
		},
		"takes the body's end for the reply's": {reading(`\z`, end), "stream-cut-mid-text", "silent cut-answer"},
		"takes a new stop reason for a good one": {
			reading(`model_context_window_exceeded`, "end_turn"), "converse-context-window-exceeded",
			"silent cut-answer",
		},
		"reads the arguments at the block's start": {
			reading(`"toolUse":\{"input":"(\\.|[^"\\])*"\}`, `"toolUse":{"input":""}`), "one-call",
			"loud wrong-arguments wrong-history",
		},
		"leaves the cache out of the input": {
			reading(`"cache\w+":\d+,`, ""), "converse-usage-cached", "silent wrong-usage",
		},
		"drops the signature": {dropsSignature, "converse-signature-comes-last", "loud lost-field"},
		"parses a result that is a number": {inField("toolResult", func(result object) {
			text := result["content"].([]any)[0].(object)["text"].(string)
			result["content"] = []object{{"json": json.RawMessage(text)}}
		}), "one-call", "loud rejected-request"},
	})
}

// sumsUsage adds up the counts of all chunks, and puts the sum so far into each.
var sumsUsage = mutant{text: func(text string) string {
	sums := map[string]int{}
	return regexp.MustCompile(`"\w+TokenCount":\d+`).ReplaceAllStringFunc(text, func(field string) string {
		name, digits, _ := strings.Cut(field, ":")
		count, _ := strconv.Atoi(digits)
		sums[name] += count
		return name + ":" + strconv.Itoa(sums[name])
	})
}}

// pairsByName keeps one result for each tool, which then answers all of its calls.
var pairsByName = editing(func(_ *life, items []wire.Item) []wire.Item {
	if at := slices.IndexFunc(items, func(item wire.Item) bool { return item.Kind == wire.Result }); at >= 0 {
		items[at].Text = items[at+1].Text
	}
	return items
})

func TestEachFaultThatGeminiInvites(t *testing.T) {
	const end = `data: {"candidates":[{"finishReason":"STOP"}]}` + "\r\n\r\n"
	checkWordsOn(t, spec.Gemini, map[string]trial{
		"swaps the results of one tool":  {swapsResults, conversation, "silent wrong-result"},
		"swaps the results of two tools": {swapsResults, "parallel-calls-plain", "pass"},
		"drops a signature":              {dropsThoughtSignature, "gemini-first-call-signed", "loud lost-field"},
		"stops at the first STOP": {
			reading(`(?s)("finishReason":"STOP".*?\r\n\r\n).*`, "$1"), "gemini-stop-twice", "loud gave-up",
		},
		"takes any finish for STOP": {reading(`MAX_TOKENS`, "STOP"), "length-mid-text", "silent cut-answer"},
		"leaves thoughts out of the output": {
			reading(`,"thoughtsTokenCount":\d+`, ""), "gemini-usage-thoughts", "silent wrong-usage",
		},
		"keeps one result for each tool": {pairsByName, conversation, "silent wrong-result"},
		"sums the usage over chunks":     {sumsUsage, "usage-summed", "silent wrong-usage"},
		"takes a bare error for the end": {
			reading(`(?sm)^\{.*`, end), "error-in-stream", "silent swallowed-error",
		},
		"takes the body's end for the reply's": {reading(`\z`, end), "stream-cut-mid-text", "silent cut-answer"},
		"takes STOP for an answer": {
			reading(`"functionCall":`, `"text":"Done.","unread":`), "one-call", "silent lost-call",
		},
	})
}

// Where calls have no ids, only their order says whose a result is, and grade must see that too.
func TestSwappedResultsAreSilentInGrade(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	api, _ := apis.Named(spec.Gemini)
	for _, logs := range []bool{true, false} {
		cell := inGrade(t, api, program{SwapsResults: true, Logs: logs}, conversation)
		assert.Equal(t, record.Silent, cell.Verdict, "with a tool log: %v. %s", logs, cell.Reason)
		assert.Equal(t, []record.Code{record.WrongResult}, failing(cell.Findings))
	}
}
