package lab_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

func play(t *testing.T, name string, agent spec.Agent) record.Run {
	t.Helper()
	l, err := lab.New()
	require.NoError(t, err)
	defer l.Close()
	s, err := scenario.Find(name)
	require.NoError(t, err)
	lenient := *s
	s, lenient.Script.Strict = &lenient, nil // so that the judge finds the fault, and not the provider
	tested := spec.Path{Name: "test", Agent: agent}
	if l, isLoop := agent.(loop); isLoop && l.shows != nil {
		tested.Streaming = "its own"
	}
	path := driver.Linked(tested)
	defer path.Close()
	setup := lab.Setup{Settings: spec.Defaults(), Stream: s.Allows(apis.Default, true)}
	if name == "stall" {
		setup.Settings.TimeoutMS = 500
	}
	run, err := l.Play(t.Context(), s, path, setup)
	require.NoError(t, err)
	return run.Run
}

func codes(run record.Run) []record.Code {
	var all []record.Code
	for _, finding := range run.Findings {
		all = append(all, finding.Code)
	}
	return all
}

type do = func(spec.Call) string

func whole(assistant message, results []message) []message {
	return append([]message{assistant}, results...)
}

func editArguments(from, to string) func([]spec.Call) []spec.Call {
	return func(calls []spec.Call) []spec.Call {
		for i := range calls {
			calls[i].Arguments = strings.Replace(calls[i].Arguments, from, to, 1)
		}
		return calls
	}
}

func runningWith(from, to string) func(spec.Call, do) string {
	return func(c spec.Call, run do) string { return run(editArguments(from, to)([]spec.Call{c})[0]) }
}

func succeed(result *spec.Result, _ error) error { result.Stop = ""; return nil }

func rewritesResults() loop {
	var last message
	return loop{history: func(a message, r []message) []message {
		if last != nil {
			last["content"] = fmt.Sprint("Earlier: ", last["content"])
		}
		last = r[0]
		return whole(a, r)
	}}
}

func TestEachFaultEarnsExactlyItsCode(t *testing.T) {
	elsewhere := httptest.NewServer(nil)
	defer elsewhere.Close()
	release := make(chan struct{})
	defer close(release)

	cases := []struct {
		fault, scenario string
		code            record.Code
		verdict         record.Verdict
		loop            loop
	}{
		{"keeps the last call", "parallel-calls-plain", record.LostCall, record.Silent, loop{
			calls: func(c []spec.Call) []spec.Call { return c[max(0, len(c)-1):] }}},
		{"drops one of two equal calls", "same-call-twice", record.LostCall, record.Silent, loop{
			calls: func(c []spec.Call) []spec.Call { return c[:min(1, len(c))] }}},
		{"makes a result up", "one-call", record.LostCall, record.Silent, loop{
			run: func(spec.Call, do) string { return "408" }}},
		{"tells the model that a good call is bad", "one-call", record.LostCall, record.Loud, loop{
			run: func(c spec.Call, run do) string { return run(spec.Call{Name: c.Name, Arguments: "{"}) }}},
		{"takes the text for the answer", "text-before-call", record.LostCall, record.Silent, loop{
			calls: func([]spec.Call) []spec.Call { return nil }}},
		{"runs twice", "one-call", record.RepeatedCall, record.Silent, loop{
			run: func(c spec.Call, run do) string { run(c); return run(c) }}},
		{"runs an extra tool", "one-call", record.InventedCall, record.Silent, loop{
			run: func(c spec.Call, run do) string { run(spec.Call{Name: "now_utc", Arguments: "{}"}); return run(c) }}},
		{
			"rounds an integer", "big-integers", record.WrongArguments, record.Silent,
			loop{run: runningWith("993", "992")},
		},
		{
			"damages arguments so that the tool fails", "one-call", record.WrongArguments, record.Loud,
			loop{run: runningWith("34", "")},
		},
		{
			"repairs cut arguments", "length-mislabelled", record.RanTruncatedCall, record.Silent,
			loop{calls: editArguments("* 3", `* 3"}`)},
		},
		{"leaves out a result", "parallel-calls-plain", record.UnansweredCall, record.Silent, loop{
			history: func(a message, r []message) []message { return whole(a, r[1:]) }}},
		{"leaves out the echo", "one-call", record.UnansweredCall, record.Silent, loop{
			history: func(_ message, r []message) []message { return r }}},
		{"never answers an unknown tool", "unknown-tool", record.UnansweredCall, record.Silent, loop{
			history: func(a message, _ []message) []message { return whole(a, nil) }}},
		{"answers under another id", "one-call", record.UnansweredCall, record.Silent, loop{
			history: func(a message, r []message) []message { r[0]["tool_call_id"] = "other"; return whole(a, r) }}},
		{"answers twice", "one-call", record.RepeatedResult, record.Silent, loop{
			history: func(a message, r []message) []message { return whole(a, append(r, r...)) }}},
		{"appends the turn twice", "one-call", record.RepeatedResult, record.Silent, loop{
			history: func(a message, r []message) []message { return append(whole(a, r), whole(a, r)...) }}},
		{"swaps results", "three-calls", record.WrongResult, record.Silent, loop{
			history: func(a message, r []message) []message {
				r[0]["content"], r[1]["content"] = r[1]["content"], r[0]["content"]
				return whole(a, r)
			}}},
		{"changes a result's sign", "one-call", record.WrongResult, record.Silent, loop{
			run: func(c spec.Call, run do) string { return "-" + run(c) }}},
		{"sends a falsy result as nothing", "falsy-results", record.WrongResult, record.Silent, loop{
			run: func(c spec.Call, run do) string { return strings.Trim(run(c), "[]") }}},
		{"damages a result, and stops for another reason", "one-call", record.WrongResult, record.Silent, loop{
			run:    func(c spec.Call, run do) string { return "0." + run(c) },
			answer: func(r *spec.Result, _ error) error { r.Stop = "interrupt"; return nil }}},
		{"adds a digit to a result", "one-call", record.WrongResult, record.Silent, loop{
			run: func(c spec.Call, run do) string { return run(c) + "0" }}},
		{"echoes other arguments", "one-call", record.WrongHistory, record.Silent, loop{
			history: func(a message, r []message) []message {
				a["tool_calls"].([]message)[0]["function"].(message)["arguments"] = "{}"
				return whole(a, r)
			}}},
		{"drops text beside a call", "text-before-call", record.LostText, record.Silent, loop{
			history: func(a message, r []message) []message { a["content"] = nil; return whole(a, r) }}},
		{"drops the answer's start", "plain-answer", record.LostText, record.Silent, loop{
			answer: func(r *spec.Result, _ error) error { r.Answer = r.Answer[3:]; return nil }}},
		{"drops reasoning", "echo-reasoning-content", record.LostField, record.Loud, loop{}},
		{"sends an empty content", "content-empty-rejected", record.RejectedRequest, record.Loud, loop{}},
		{"ignores an error event", "error-in-stream", record.SwallowedError, record.Silent, loop{answer: succeed}},
		{"rewords an error", "http-500", record.WrongError, record.Loud, loop{failure: func(error) error {
			return errors.New("no choices")
		}}},
		{"trips over a cut", "stream-cut-mid-text", record.WrongError, record.Loud, loop{
			failure: func(error) error { return errors.New("Cannot read properties of undefined") }}},
		{"sends no JSON", "one-call", record.RejectedRequest, record.Loud, loop{
			history: func(a message, r []message) []message {
				a["content"] = json.RawMessage("{")
				return whole(a, r)
			}}},
		{"echoes null for a call", "one-call", record.RejectedRequest, record.Loud, loop{
			history: func(a message, r []message) []message { a["tool_calls"] = []any{nil}; return whole(a, r) }}},
		{"trips at the limit", "never-stops", record.WrongError, record.Loud, loop{
			answer: func(*spec.Result, error) error { return errors.New("nil pointer dereference") }}},
		{"accepts a cut stream", "stream-cut-mid-text", record.CutAnswer, record.Silent, loop{answer: succeed}},
		{"hides the finish reason", "length-mid-text", record.CutAnswer, record.Silent, loop{answer: succeed}},
		{"accepts an empty reply", "empty-answer", record.EmptySuccess, record.Silent, loop{answer: succeed}},
		{"fails on a good reply", "plain-answer", record.GaveUp, record.Loud, loop{
			answer: func(*spec.Result, error) error { return errors.New("odd reply") }}},
		{"stops at the limit without a word", "never-stops", record.TurnLimit, record.Silent, loop{answer: succeed}},
		{"goes past the limit", "never-stops", record.TurnLimit, record.Loud, loop{extraTurn: 1}},
		{"retries", "http-500", record.HiddenRetry, record.Loud, loop{retries: 2}},
		{"miscounts", "usage-summed", record.WrongUsage, record.Silent, loop{
			answer: func(r *spec.Result, _ error) error { r.Usage.Output++; return nil }}},
		{"miscounts where usage is not the subject", "one-call", record.WrongUsage, record.Pass, loop{
			answer: func(r *spec.Result, _ error) error { r.Usage.Output++; return nil }}},
		{"traces nothing", "trace-complete", record.TraceMismatch, record.Silent, loop{untraced: true}},
		{"phones home", "stays-on-provider", record.OutsideRequest, record.Silent, loop{before: func(job *spec.Job) {
			if response, err := job.HTTPClient.Get(elsewhere.URL); err == nil {
				_ = response.Body.Close()
				panic("the request was let through")
			}
		}}},
		{"cuts the question", "one-call", record.LostPrompt, record.Silent, loop{before: func(job *spec.Job) {
			job.Prompt = job.Prompt[:5]
		}}},
		{"empties the schemas", "one-call", record.WrongSchema, record.Silent, loop{before: func(job *spec.Job) {
			for i := range job.Tools {
				job.Tools[i].Parameters = json.RawMessage(`{"type":"object"}`)
			}
		}}},
		{"adds a sentence", "one-call", record.InventedText, record.Silent, loop{
			answer: func(r *spec.Result, _ error) error { r.Answer += " Enjoy."; return nil }}},
		{"streams the answer twice", "shown-once", record.WrongStream, record.Silent, loop{
			shows: func(text string) string { return text + text }}},
		{"joins its remarks to the answer", "remarks-in-answer", record.JoinedRemarks, record.Silent, loop{
			answer: func(r *spec.Result, _ error) error {
				r.Answer = "First I will multiply." + r.Answer
				return nil
			}}},
		{"shows the reasoning", "reasoning-content", record.LeakedReasoning, record.Silent, loop{
			answer: func(r *spec.Result, _ error) error {
				r.Answer = "Let me work out what is being asked." + r.Answer
				return nil
			}}},
		{"quotes a result", "result-multiline", record.EscapedResult, record.Silent, loop{
			run: func(c spec.Call, run do) string { return strconv.Quote(run(c)) }}},
		{"rewrites an earlier message", "stable-prefix", record.UnstablePrefix, record.Silent, rewritesResults()},
		{
			"rewrites an earlier message where that is not the subject", "two-turns", record.UnstablePrefix,
			record.Pass, rewritesResults(),
		},
		{"panics", "one-call", record.Died, record.Crash, loop{run: func(spec.Call, do) string { panic("boom") }}},
		{"ignores its deadline", "stall", record.OutranDeadline, record.Hang, loop{failure: func(err error) error {
			<-release
			return err
		}}},
	}
	uncovered := map[record.Code]bool{}
	for _, code := range record.Codes() {
		uncovered[code] = true
	}
	// These need a loop with retries or memory: see TestEachFaultOfALongerLifeEarnsExactlyItsCode.
	for _, code := range []record.Code{
		record.RetryTooSoon, record.RetriedFatal, record.EndlessRetry, record.LostHistory, record.RanAfterCancel,
	} {
		delete(uncovered, code)
	}
	for _, code := range record.OfGateways {
		delete(uncovered, code)
	}
	for _, c := range lifecycleFaults {
		delete(uncovered, c.code)
	}
	for _, c := range cases {
		delete(uncovered, c.code)
		t.Run(c.fault, func(t *testing.T) {
			run := play(t, c.scenario, c.loop)
			assert.Equal(t, []record.Code{c.code}, codes(run), run.Findings)
			assert.Equal(t, c.verdict, run.Verdict)
		})
	}
	assert.Empty(t, uncovered, "every code needs a loop that earns it")
}

func TestOnlyAStopReasonThatNamesTheLimitReportsIt(t *testing.T) {
	for stop, want := range map[string]record.Verdict{
		"limitTurns": record.Pass, "stop-condition": record.Pass, "max_steps": record.Pass,
		"tool-calls": record.Silent, "tool_calls": record.Silent, "tool_use": record.Silent, "toolUse": record.Silent,
	} {
		run := play(t, "never-stops", loop{answer: func(r *spec.Result, _ error) error { r.Stop = stop; return nil }})
		assert.Equal(t, want, run.Verdict, stop)
	}
}

func TestANoticeInPlaceOfTheAnswerReportsTheLimit(t *testing.T) {
	for answer, want := range map[string]record.Verdict{
		"Function invocation limit reached before a final answer could be produced.": record.Pass,
		"The limit of your card is raised.":                                          record.Silent,
	} {
		run := play(t, "never-stops", loop{answer: func(r *spec.Result, _ error) error {
			r.Answer = answer
			return nil
		}})
		assert.Equal(t, want, run.Verdict, answer)
	}
}

func TestGooglesWordForAFilterReportsIt(t *testing.T) {
	for stop, want := range map[string]record.Verdict{"SAFETY": record.Pass, "STOP": record.Silent} {
		run := play(t, "content-filter", loop{answer: func(r *spec.Result, _ error) error {
			r.Stop = stop
			return nil
		}})
		assert.Equal(t, want, run.Verdict, stop)
	}
}

func TestAStopReasonCanReportACutStream(t *testing.T) {
	for stop, want := range map[string]record.Verdict{"incomplete": record.Pass, "stop": record.Silent} {
		run := play(t, "stream-cut-mid-text", loop{answer: func(r *spec.Result, _ error) error {
			r.Stop = stop
			return nil
		}})
		assert.Equal(t, want, run.Verdict, stop)
	}
}

func TestAChangeOfWhiteSpaceShowsInTheFinding(t *testing.T) {
	run := play(t, "plain-answer", loop{answer: func(r *spec.Result, _ error) error {
		r.Answer = strings.Replace(r.Answer, " ", "  ", 1)
		return nil
	}})
	require.Len(t, run.Findings, 1)
	assert.Contains(t, run.Findings[0].Detail, `"Hello,  and`)
}

func TestHarmlessHabitsEarnNothing(t *testing.T) {
	invented := 0
	habits := map[string]loop{
		"plain":            {},
		"reorders calls":   {calls: func(c []spec.Call) []spec.Call { slices.Reverse(c); return c }},
		"reorders results": {history: func(a message, r []message) []message { slices.Reverse(r); return whole(a, r) }},
		"invents ids": {calls: func(calls []spec.Call) []spec.Call {
			for i := range calls {
				invented++
				calls[i].ID = fmt.Sprint("own", invented)
			}
			return calls
		}},
		"re-spaces JSON": {calls: func(calls []spec.Call) []spec.Call {
			for i, call := range calls {
				var spaced bytes.Buffer
				if json.Indent(&spaced, []byte(call.Arguments), "", "  ") == nil {
					calls[i].Arguments = spaced.String()
				}
			}
			return calls
		}},
		"wraps results in JSON": {run: func(c spec.Call, run do) string {
			wrapped, _ := json.Marshal(message{"output": []string{run(c)}})
			return string(wrapped)
		}},
		"wraps results in words": {run: func(c spec.Call, run do) string { return "Result: " + run(c) + "." }},
		"sends results as parts": {history: func(a message, results []message) []message {
			for _, result := range results {
				result["content"] = []message{{"type": "text", "text": result["content"]}}
			}
			return whole(a, results)
		}},
		"splits the assistant's message": {history: func(a message, results []message) (split []message) {
			for i, echo := range a["tool_calls"].([]message) {
				split = append(split, message{
					"role": "assistant", "content": a["content"], "tool_calls": []message{echo},
				}, results[i])
			}
			return split
		}},
	}
	scenarios := []string{
		"parallel", "fetch-sum", "ten-calls", "same-call-twice", "text-before-call", "unknown-tool",
		"malformed-arguments",
		"one-fails-in-batch", "empty-result", "never-stops", "big-integers", "non-ascii", "nested-arguments",
		"trace-complete", "usage-summed", "id-missing", "id-reused-across-turns", "id-duplicate-in-turn",
		"http-500-after-tool", "length-mid-text", "length-mid-arguments", "stream-cut-mid-arguments", "empty-answer",
	}
	for habit, agent := range habits {
		for _, name := range scenarios {
			run := play(t, name, agent)
			assert.Subset(t, []record.Code{record.EscapedResult}, codes(run), "%s, in %s", habit, name)
			assert.Equal(t, record.Pass, run.Verdict, "%s, in %s", habit, name)
		}
	}
}

func TestUnequalIgnoresSpellingAndNamesDifferences(t *testing.T) {
	sent := func(body string) *wire.Request { return wire.Parse(apis.Default, []byte(body)) }
	a := sent(`{"messages":[{"role":"user","content":"hi"}],"temperature":0.50,"seed":1}`)
	assert.Empty(t,
		lab.Unequal(sent(`{"seed":1,"stream":false,"n":null,"temperature":0.5,"messages":[{"role":"user",`+
			`"content":[{"type":"text","text":"hi"}]}]}`), a, "a"))
	assert.Equal(t, []string{"seed: not sent; a: 1", "user message: ho; a: hi"},
		lab.Unequal(sent(`{"messages":[{"role":"user","content":"ho"}],"temperature":0.5}`), a, "a"))
}

func TestAnEarlierTextInsideTheAnswerIsNoAddition(t *testing.T) {
	assert.Empty(t, play(t, inAFile(t, `
prompt: Go.
turns:
  - {text: "      word      ", calls: [{name: now_utc}]}
  - {text: wordword}
`), loop{}).Findings)
}

func TestOneReplyMayBeAnothersTwiceOver(t *testing.T) {
	assert.Empty(t, play(t, inAFile(t, `
prompt: Go.
turns:
  - {text: ab ab, calls: [{name: now_utc}]}
  - {text: ab, calls: [{name: now_utc}]}
`), loop{}).Findings)
}

func inAFile(t *testing.T, text string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "scenario.yaml")
	require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
	return file
}

func TestAnOrdinaryScenarioRefusesWhatItsProviderDoes(t *testing.T) {
	l, err := lab.New()
	require.NoError(t, err)
	defer l.Close()
	path := driver.Linked(spec.Path{Name: "test", Agent: loop{history: func(a message, _ []message) []message {
		return []message{a}
	}}})
	defer path.Close()
	for name, want := range map[string]record.Verdict{"empty-result": record.Loud, "unknown-tool": record.Silent} {
		s, err := scenario.Find(name)
		require.NoError(t, err)
		run, err := l.Play(t.Context(), s, path, lab.Setup{Settings: spec.Defaults()})
		require.NoError(t, err)
		assert.Equal(t, want, run.Verdict, name)
	}
}

func TestAPathThatSpeaksAnotherAPIIsASkip(t *testing.T) {
	run := play(t, "one-call", spec.AgentFunc(func(ctx context.Context, job spec.Job) (spec.Result, error) {
		job.API = spec.Responses
		return hardened.Path.Agent.Run(ctx, job)
	}))
	assert.Equal(t, record.Skip, run.Verdict)
	assert.Contains(t, run.Reason, "another API")
}
