package grade_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/grade"
	"github.com/relay/relay/spec"
)

func call(flag grade.Flag, typed string) grade.Call {
	parsed, err := grade.ParseCall(flag, typed)
	if err != nil {
		panic(err)
	}
	return parsed
}

var twoCalls = []grade.Call{call(grade.Works, `get_weather={"city":"Paris"}`), call(grade.Works, `get_time={}`)}

func options(t *testing.T, habits string, refs ...string) grade.Options {
	t.Helper()
	scenarios, err := scenario.Select(refs, "")
	require.NoError(t, err)
	return grade.Options{
		Command: agent(strings.Fields(habits)...), Calls: slices.Clone(twoCalls), Scenarios: scenarios, Named: refs,
		Timeout: time.Minute, Jobs: 1, FailOn: record.Silent,
	}
}

func run(t *testing.T, o grade.Options) *grade.Result {
	t.Helper()
	require.NoError(t, o.Check())
	result, err := grade.Run(t.Context(), o)
	require.NoError(t, err)
	return result
}

func lines(t *testing.T, file string) []string {
	t.Helper()
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	return strings.Split(strings.TrimSpace(string(data)), "\n")
}

func TestCorrectAgentPassesAndRunsOnlyNamedCalls(t *testing.T) {
	for _, habits := range []string{"hardened bare tool-log=on", "hardened stream boxes prints-errors"} {
		t.Run(habits, func(t *testing.T) {
			t.Parallel()
			log := filepath.Join(t.TempDir(), "log")
			o := options(t, habits)
			o.Command, o.Jobs = append(o.Command, "log="+log), 4
			o.ErrorText = "^Failed: "
			o.Calls = append(o.Calls,
				call(grade.Works, `get_weather={"city":"Köln {{turn}}"}`),
				call(grade.Works, `get_time={"id":9007199254740993,"zones":["a"]}`),
				call(grade.Fails, `get_weather={"city":"Atlantis"}`),
				call(grade.Empty, `get_weather={"city":"Nowhere"}`))
			o.Scenarios = slices.DeleteFunc(o.Scenarios, func(s *scenario.Scenario) bool {
				return !s.Scored() || stalls(s)
			})
			result := run(t, o)

			assert.Equal(t, strings.Contains(habits, "stream"), result.Stream)
			assert.Empty(t, result.Warnings)
			for _, c := range result.Cells {
				assert.Empty(t, c.Findings, c.Scenario)
				assert.Equal(t, c.Verdict == record.Skip, c.Reason != "", c.Scenario)
			}
			assert.Greater(t, result.Counts[record.Pass], 55)
			assert.Equal(t, strings.Contains(habits, "tool-log"), result.ToolLog)
			assert.Equal(t, result.ToolLog, result.Unchecked == "")
			var named []string
			for _, c := range o.Calls {
				named = append(named, c.String())
			}
			assert.ElementsMatch(t, named, slices.Compact(slices.Sorted(slices.Values(lines(t, log)))))
		})
	}
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		habits, scenario string
		verdict          record.Verdict
		code             string
	}{
		{"drops", "parallel-calls-plain", record.Silent, "lost-call"},
		{"forgets", "parallel-calls-plain", record.Loud, "unanswered-call"},
		{"forgets", "same-call-twice", record.Silent, "unanswered-call"},
		{"swaps", "parallel-calls-plain", record.Silent, "wrong-result"},
		{"answers-twice", "one-call", record.Loud, "repeated-result"},
		{"doubles", "one-call", record.Silent, "repeated-call"},
		{"mangles", "one-call", record.Silent, "wrong-history"},
		{"mangles tool-log=on", "one-call", record.Silent, "wrong-arguments"},
		{"repairs", "length-mislabelled", record.Silent, "ran-truncated-call"},
		{"trusts-finish", "finish-stop-with-calls", record.Silent, "lost-call"},
		{"", "text-before-call", record.Silent, "lost-text"},
		{"", "empty-answer", record.Silent, "empty-success"},
		{"stream swallows", "error-in-stream", record.Silent, "swallowed-error"},
		{"stream swallows boxes", "stream-cut-mid-text", record.Silent, "cut-answer"},
		{"swallows", "length-mid-text", record.Silent, "cut-answer"},
		{"swallows mute", "http-500", record.Silent, "swallowed-error"},
		{"swallows", "never-stops", record.Silent, "turn-limit"},
		{"unlimited", "never-stops", record.Hang, "turn-limit"},
		{"panics", "one-call", record.Crash, "crash"},
		{"forgets-question", "one-call", record.Silent, "lost-prompt"},
		{"system-becomes=Dawdle", "one-call", record.Silent, "lost-prompt"},
		{"dangles", "one-call", record.Silent, "wrong-schema"},
		{"thinks-aloud", "reasoning-content", record.Silent, "leaked-reasoning"},
		{"thinks-aloud bare", "reasoning-content", record.Silent, "leaked-reasoning"},
		{"stream shortens", "repeated-deltas", record.Silent, "lost-text"},
		{"stream shortens bare", "repeated-deltas", record.Silent, "lost-text"},
		{"stutters", "plain-answer", record.Silent, "lost-text"},
		{"names-session", "empty-answer", record.Silent, "empty-success"},
		{"ends-only", "plain-answer", record.Silent, "lost-text"},
		{"stream parts bare", "content-parts-array", record.Silent, "lost-text"},
		{"stream parts", "content-parts-array", record.Silent, "leaked-reasoning"},
		{"stringifies", "one-call", record.Silent, "wrong-result"},
		{"says=Sorry!", "http-500", record.Silent, "swallowed-error"},
		{"says=Sorry!", "never-stops", record.Silent, "turn-limit"},
		{"swallows tips", "http-500", record.Silent, "swallowed-error"},
		{"swallows tips", "empty-answer", record.Silent, "empty-success"},
		{"stream drops-blanks", "blank-deltas", record.Silent, "lost-text"},
		{"stream drops-blanks bare", "blank-deltas", record.Silent, "lost-text"},
		{"stream retries keeps-attempt", "retry-reset-after-tool", record.Silent, "invented-text"},
		{"stream serves=sse shortens", "repeated-deltas", record.Silent, "lost-text"},
		{"stream serves=text swallows", "stream-cut-mid-text", record.Silent, "cut-answer"},
		{"serves=jsonl swallows", "length-mid-text", record.Silent, "cut-answer"},
		{"repeats=get_time tool-log=on", "each-call", record.Silent, "repeated-call"},
		{"restarts tool-log=on", "http-500-after-tool", record.Silent, "repeated-call"},
		{"runs-twice tool-log=on", "one-call", record.Silent, "repeated-call"},
		{"runs-twice tool-log=indented", "one-call", record.Silent, "repeated-call"},
		{"counts trusts-finish", "finish-stop-with-calls", record.Silent, "lost-call"},
		{"repairs picky", "length-mislabelled", record.Silent, "ran-truncated-call"},
		{"repairs picky tool-log=on", "length-mislabelled", record.Loud, "ran-truncated-call"},
		{"raises", "two-turns", record.Loud, "gave-up"},
		{"says=Failed:", "http-500", record.Loud, "wrong-error"},
		{"", "echo-reasoning-content", record.Loud, "lost-field"},

		{"", "never-stops", record.Pass, ""},
		{"system-becomes=Hurry", "one-call", record.Pass, ""},
		{"patient", "never-stops", record.Pass, ""},
		{"says=Failed:", "never-stops", record.Pass, ""},
		{"says=Failed:", "length-mid-text", record.Pass, ""},
		{"stream", "blank-deltas", record.Pass, ""},
		{"stream boxes", "blank-deltas", record.Pass, ""},
		{"stream serves=sse", "blank-deltas", record.Pass, ""},
		{"stream serves=text", "blank-deltas", record.Pass, ""},
		{"stream serves=jsonl", "blank-deltas", record.Pass, ""},
		{"stream retries", "retry-reset-after-tool", record.Pass, ""},
		{"tips", "one-call", record.Pass, ""},
		{"counts-builds", "parallel-calls-plain", record.Pass, ""},
		{"tool-log=on", "each-call", record.Pass, ""},
		{"retries", "http-500-after-tool", record.Pass, ""},
		{"tool-log=on", "malformed-arguments", record.Pass, ""},
		{"tool-log=on", "same-call-twice", record.Pass, ""},
		{"tool-log=on titles", "two-turns", record.Pass, ""},
		{"restarts", "http-500", record.Pass, ""},
		{"counts bare", "one-call", record.Pass, ""},
		{"polite", "unknown-tool", record.Pass, ""},
		{"defaults", "two-turns", record.Pass, ""},
		{"titles", "parallel-calls-plain", record.Pass, ""},
		{"offers-once", "one-call", record.Pass, ""},

		{"mute", "one-call", record.Skip, ""},
		{"restarts", "http-500-after-tool", record.Skip, ""},
		{"hands-off", "one-call", record.Skip, ""},
		{"", "same-call-twice", record.Skip, ""},
		{"forces-answer", "never-stops", record.Skip, ""},
		{"prints-blocks", "plain-answer", record.Skip, ""},
		{"dumps-blocks", "plain-answer", record.Skip, ""},
		{"numbers-words", "plain-answer", record.Skip, ""},
		{"", "schema-with-defs", record.Skip, ""},
		{"polite", "malformed-arguments", record.Skip, ""},
		{"", "length-mid-arguments", record.Skip, ""},
		{"offers-once", "two-turns", record.Skip, ""},
		{"mute", "plain-answer", record.Skip, ""},
		{"mute swallows", "length-mid-text", record.Skip, ""},
		{"", "index-missing", record.Skip, ""},
		{"", "three-calls", record.Skip, ""},
		{"", "big-integers", record.Skip, ""},
		{"", "tool-fails", record.Skip, ""},
		{"", "usage-summed", record.Skip, ""},
		{"", "max-tokens-rejected", record.Skip, ""},
	} {
		t.Run(c.scenario+" "+c.habits, func(t *testing.T) {
			t.Parallel()
			o := options(t, c.habits, c.scenario)
			o.ErrorText = "Failed:"
			got := run(t, o).Cells[0]
			require.Equal(t, c.verdict, got.Verdict, "%s %v", got.Reason, got.Findings)
			if !c.verdict.Failed() {
				assert.Equal(t, c.verdict == record.Skip, got.Reason != "",
					"a skip says why, and a pass has no need to")
				return
			}
			assert.NotEmpty(t, got.Fixes[record.Code(c.code)], got.Findings)
			assert.Contains(t, got.Again, " --scenario "+c.scenario+" -- ")
			refused := c.habits == "forgets" || c.habits == "answers-twice"
			assert.Equal(t, (c.verdict != record.Loud || refused) && got.Class != scenario.Advisory, got.Fails)
		})
	}
}

func TestProbeExplainsOnce(t *testing.T) {
	for habits, want := range map[string][]string{
		"offline": {
			"never called the stub", "HTTPS_PROXY", "no route to my provider",
		},
		"tries=/embeddings": {
			"called POST /v1/embeddings", "/v1/chat/completions", "got a 404",
		},
		"tries=/socket upgrade=websocket":            {"WebSocket mode", "plain HTTP"},
		"url={origin} tries=/v1/models/m:rawPredict": {"Vertex's rawPredict"},
		"url={origin} tries=/model/m/invoke":         {"uses Bedrock's InvokeModel"},
		"reads":                                      {"--stdin", `read ""`},
	} {
		_, err := grade.Run(t.Context(), options(t, habits))
		for _, part := range want {
			assert.ErrorContains(t, err, part)
		}
	}
	o := options(t, "")
	o.Calls = []grade.Call{call(grade.Works, "get_wether")}
	_, err := grade.Run(t.Context(), o)
	assert.ErrorContains(t, err, `did you mean "get_weather"`)

	o.Command = []string{filepath.Join(t.TempDir(), "absent")}
	_, err = grade.Run(t.Context(), o)
	assert.ErrorContains(t, err, "cannot start the agent")
}

func TestStdinBaseURLAndStructuredAnswer(t *testing.T) {
	for _, answer := range []string{`{"ok":true,"text":"{marker}"}`, `{"ok":true,"text":"Sunny all day"}`} {
		o := options(t, "reads url={base_url}", "one-call")
		o.Stdin, o.Answer = "hello", answer
		result := run(t, o)
		assert.True(t, result.AnswerSeen)
		assert.Equal(t, record.Pass, result.Cells[0].Verdict)
		assert.True(t, json.Valid([]byte(result.Cells[0].Run.Wire[1].Said.Text)))
	}
}

func TestScenarioFiles(t *testing.T) {
	for text, want := range map[string]string{
		"script: one-call\ndialects: [id-empty]": `get_weather={"city":"Paris"}`,
		"prompt: Hi\ntools: [{name: get_time}]\nturns: [{calls: [{name: get_time, arguments: " +
			"{zone: CET}}]}]": `get_time={"zone":"CET"}`,
		"prompt: Hi\ntools: [{name: get_mail}]\nturns: [{calls: [{name: get_mail}]}]": "",
	} {
		folder := t.TempDir()
		file, log := filepath.Join(folder, "mine.yaml"), filepath.Join(folder, "log")
		require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
		o := options(t, "", file)
		o.Command = append(o.Command, "log="+log)
		got := run(t, o).Cells[0]
		if want == "" {
			assert.Contains(t, got.Reason, "get_mail, which the agent does not offer")
			assert.NoFileExists(t, log)
			continue
		}
		assert.Equal(t, record.Pass, got.Verdict)
		assert.Equal(t, []string{want}, slices.Compact(lines(t, log)))
		assert.Equal(t, !strings.HasPrefix(text, "script"), strings.Contains(o.Notice(), file))
	}
}

func TestCallThatAlwaysFailsEarnsAWarning(t *testing.T) {
	o := options(t, "tool-log=on", "one-call")
	o.Calls = []grade.Call{call(grade.Works, `get_weather={"city":"Atlantis"}`)}
	result := run(t, o)
	require.Len(t, result.Warnings, 1)
	assert.Contains(t, result.Warnings[0], "no such city")
}

func TestParseCallRefuses(t *testing.T) {
	for _, typed := range []string{"", "={}", `{"city":"Paris"}`, "f=", "f={city:Paris}", "f=[]", "f g={}"} {
		_, err := grade.ParseCall(grade.Works, typed)
		assert.ErrorContains(t, err, "--call", typed)
	}
}

func TestAnAnswerIsReadThroughEscapes(t *testing.T) {
	file := filepath.Join(t.TempDir(), "mine.yaml")
	require.NoError(t, os.WriteFile(file, []byte("script: plain-answer\nanswer: \"Grüße\\naus 東京\""), 0o600))
	assert.Equal(t, record.Pass, run(t, options(t, "escapes", file)).Cells[0].Verdict)
}

func TestAToolReceivesWhatTheScenarioSays(t *testing.T) {
	file := filepath.Join(t.TempDir(), "mine.yaml")
	require.NoError(t, os.WriteFile(file, []byte("prompt: Hi\ntools: [{name: get_weather}]\n"+
		`turns: [{calls: [{name: get_weather, arguments: {city: "[CITY_1]"}, receives: {city: Paris}}]}]`), 0o600))
	for habits, want := range map[string]record.Verdict{"restores": record.Pass, "": record.Silent} {
		assert.Equal(t, want, run(t, options(t, "tool-log=on "+habits, file)).Cells[0].Verdict, habits)
	}
}

func TestSampleArgumentsShowCoercion(t *testing.T) {
	sample := grade.SampleCall(spec.Tool{Name: "f", Parameters: json.RawMessage(`{"required":["a","b","c","d"],` +
		`"properties":{"a":{"type":"string"},"b":{"type":"string","format":"date"},"c":{"type":"number"},` +
		`"d":{"type":"number","minimum":5}}}`)})
	assert.JSONEq(t, `{"a":"007","b":"example","c":-2.5,"d":5}`, sample.Arguments)
}
