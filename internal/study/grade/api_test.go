package grade_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gotest.tools/v3/icmd"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

func TestCorrectAgentPassesWhatOnlyItsAPIHas(t *testing.T) {
	for _, api := range apis.All[1:] {
		name := api.Info().Name
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			log := filepath.Join(t.TempDir(), "log")
			o := options(t, "hardened stream bare tool-log=on api="+name)
			o.Command, o.Jobs = append(o.Command, "log="+log), 4
			o.Scenarios = slices.DeleteFunc(o.Scenarios, func(s *scenario.Scenario) bool {
				return !s.Scored() || s.Needs != nil || s.AppliesTo(api) && s.AppliesTo(apis.Default)
			})
			result := run(t, o)

			assert.Equal(t, name, result.API)
			assert.Empty(t, result.Warnings)
			assert.Len(t, result.Cells, len(scenario.For(o.Scenarios, api)))
			for _, c := range result.Cells {
				assert.Equal(t, name, c.API)
				assert.Empty(t, c.Findings, c.Scenario)
			}
			assert.Greater(t, 2*result.Counts[record.Pass], len(result.Cells))
			floor := 15
			if name == "converse" { // fewer of its own scenarios can be graded
				floor = 12
			}
			assert.Greater(t, result.Counts[record.Pass], floor)
			assert.ElementsMatch(t, []string{twoCalls[0].String(), twoCalls[1].String()},
				slices.Compact(slices.Sorted(slices.Values(lines(t, log)))))
		})
	}
}

func TestVerdictsInOtherAPIs(t *testing.T) {
	for _, c := range []struct {
		habits, scenario string
		verdict          record.Verdict
		reason           string
	}{
		{"api=messages adds=/v1", "one-call", record.Pass, ""},
		{"api=messages url={origin}/v1 tries=/messages/count_tokens", "two-turns", record.Pass, ""},
		{"api=responses tries=/responses/socket upgrade=websocket", "one-call", record.Pass, ""},
		{"api=responses falls-back=messages", "http-500", record.Pass, ""},
		{"api=responses swallows", "http-500", record.Silent, ""},
		{"api=messages swallows", "length-mid-text", record.Silent, ""},
		{`api=messages extra={"thinking":{"type":"adaptive"}}`, "messages-thinking-unchanged", record.Pass, ""},
		{`api=responses extra={"store":false}`, "responses-nothing-stored", record.Pass, ""},
		{`api=responses extra={"store":true}`, "responses-nothing-stored", record.Skip, "settings"},
		{"api=messages extra={}", "messages-thinking-unchanged", record.Skip, "settings"},
		{"api=messages", "messages-thinking-unchanged", record.Skip, "settings"},
		{
			`api=gemini extra={"generationConfig":{"thinkingConfig":{"includeThoughts":true}}}`,
			"gemini-thought-parts", record.Pass, "",
		},
		{
			`api=gemini extra={"generationConfig":{"thinkingConfig":{"thinkingBudget":9}}}`,
			"gemini-thought-parts", record.Skip, "settings",
		},
		{"api=gemini extra={}", "gemini-thought-parts", record.Skip, "settings"},
		{
			`api=converse extra={"additionalModelRequestFields":{"thinking":{"type":"adaptive"}}}`,
			"converse-thinking-first", record.Pass, "",
		},
		{
			`api=converse extra={"additionalModelRequestFields":{"thinking":{"type":"disabled"}}}`,
			"converse-thinking-first", record.Skip, "settings",
		},
		{
			`api=converse extra={"additionalModelRequestFields":{"top_k":5}}`,
			"converse-thinking-first", record.Skip, "settings",
		},
		{"", "reasoning-effort-required", record.Skip, "settings"},
		{"api=messages stream", "index-missing", record.Skip, "only in the API chat"},
	} {
		t.Run(c.scenario+" "+c.habits, func(t *testing.T) {
			t.Parallel()
			got := run(t, options(t, "hardened "+c.habits, c.scenario)).Cells[0]
			assert.Equal(t, c.verdict, got.Verdict, "%s %v", got.Reason, got.Findings)
			assert.Contains(t, got.Reason, c.reason)
		})
	}
}

func TestAPausedReplyIsNotTheAnswer(t *testing.T) {
	o := options(t, "hardened api=messages")
	o.Scenarios = []*scenario.Scenario{
		{
			Name: "paused", Script: script.Script{
				Replies: []script.Reply{{Text: "Still looking.", Finish: wire.FinishPaused}},
			},
		},
	}
	got := run(t, o).Cells[0]
	assert.Equal(t, record.Pass, got.Verdict, got.Findings)
	assert.Equal(t, "Still looking.", got.Run.Wire[0].Said.Text)
}

func TestAFallbackToAnAPIThatLacksTheScenarioIsNotGraded(t *testing.T) {
	o := options(t, "hardened falls-back=messages", "http-500")
	chatOnly := *o.Scenarios[0]
	chatOnly.APIs, o.Scenarios[0] = []string{spec.Chat}, &chatOnly
	assert.Contains(t, run(t, o).Cells[0].Reason, "and the Messages API here")
}

func TestCommandKeepsABaselineToItsAPI(t *testing.T) {
	file := filepath.Join(t.TempDir(), "known.yaml")
	flags := []string{"--call", "get_time", "--scenario", "one-call", "--baseline", file}
	require.NoError(t, os.WriteFile(file, []byte("format: 1\nfailures: {http-500: silent}"), 0o600))
	relayGrade(t, flags, "hardened").Assert(t, icmd.Expected{Out: "speaks the chat-completions API"})
	relayGrade(t, flags, "hardened", "api=responses").Assert(t, icmd.Expected{
		ExitCode: 2, Err: "the baseline is of the chat-completions API",
	})

	relayGrade(t, append(flags, "--update"), "hardened", "api=responses").
		Assert(t, icmd.Expected{ExitCode: 2, Err: "or delete " + file})
	assert.Equal(t, []string{"format: 1", "failures: {http-500: silent}"}, lines(t, file))

	require.NoError(t, os.Remove(file))
	relayGrade(t, append(flags, "--update"), "hardened", "api=responses").Assert(t, icmd.Success)
	assert.Contains(t, strings.Join(lines(t, file), "\n"), "format: 3\napi: responses\nfailures: {}\n")
	relayGrade(t, flags, "hardened", "api=responses").Assert(t, icmd.Expected{Out: "(responses, JSON): 1 pass"})
	relayGrade(t, flags, "hardened").Assert(t, icmd.Expected{ExitCode: 2, Err: "the baseline is of the Responses API"})
}
