package mutation_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

func withoutOwnRetries(l *life) { l.job.Retries = false }

var (
	hidesWithoutRetrying = mutant{start: withoutOwnRetries, end: hides.end}
	forgets              = mutant{start: func(l *life) { l.job.Remember = false }}

	keepsFailedText = ending(func(l *life) {
		l.result.Answer = ""
		for _, said := range l.said {
			l.result.Answer += said.Text
		}
	})
	runsOnAfterCancel = ending(func(l *life) {
		if l.ctx.Err() != nil {
			_, _ = l.do(spec.Call{Name: "calculator", Arguments: `{"expression":"7 * 8"}`})
		}
	})
	repeatsTheConversation = inEarlierPrompts(func(earlier []wire.Item) []wire.Item {
		return slices.Repeat(earlier, 2)
	})
)

// inEarlierPrompts edits what a request holds between the system prompt and the latest prompt.
func inEarlierPrompts(edit func(earlier []wire.Item) []wire.Item) mutant {
	m := editing(func(_ *life, items []wire.Item) []wire.Item {
		at := lastPrompt(items)
		return slices.Concat(items[:1], edit(slices.Clone(items[1:at])), items[at:])
	})
	m.later = true
	return m
}

func lastPrompt(items []wire.Item) (at int) {
	for i, item := range items {
		if item.Kind == wire.User {
			at = i
		}
	}
	return at
}

// keepingPrompts trims the history to so many earlier prompts.
func keepingPrompts(count int) mutant {
	return inEarlierPrompts(func(earlier []wire.Item) []wire.Item {
		from := len(earlier)
		for range count {
			from = lastPrompt(earlier[:from])
		}
		return earlier[from:]
	})
}

// dropsFailedPrompt keeps only the first of the earlier prompts.
var dropsFailedPrompt = inEarlierPrompts(func(earlier []wire.Item) []wire.Item { return earlier[:4] })

func TestEachFaultOfALongerLifeEarnsExactlyItsCode(t *testing.T) {
	eachAPI(t, func(t *testing.T, api wire.API) {
		for fault, c := range map[string]struct {
			mutant
			scenario string
			code     record.Code
			verdict  record.Verdict
		}{
			"retries at once":       {mutant{retries: true}, "retry-after-3s", record.RetryTooSoon, record.Silent},
			"retries a refused key": {mutant{retries: true}, "retry-not-401", record.RetriedFatal, record.Loud},
			"never gives up": {
				mutant{neverGivesUp: true}, "retry-never-clears", record.EndlessRetry, record.Hang,
			},
			"retries the whole run": {
				mutant{start: withoutOwnRetries, restarts: true}, "retry-stall-after-tool", record.RepeatedCall,
				record.Silent,
			},
			"keeps the failed text":    {keepsFailedText, "retry-reset-after-tool", record.InventedText, record.Silent},
			"forgets everything":       {forgets, "follow-up", record.LostHistory, record.Silent},
			"trims all but one prompt": {keepingPrompts(1), "follow-up-long", record.LostHistory, record.Silent},
			"forgets a tool that ran": {
				dropsFailedPrompt, "follow-up-after-provider-error", record.LostHistory, record.Loud,
			},
			"sends the history twice":    {repeatsTheConversation, "follow-up", record.WrongHistory, record.Silent},
			"runs a tool when cancelled": {runsOnAfterCancel, "cancel-in-tool", record.RanAfterCancel, record.Silent},
			"trims a result off its call": {
				inEarlierPrompts(func(e []wire.Item) []wire.Item { return e[max(0, len(e)-22):] }), "follow-up-long",
				record.UnansweredCall, record.Loud,
			},
		} {
			if !find(t, c.scenario).AppliesTo(api) {
				continue
			}
			t.Run(fault, func(t *testing.T) {
				t.Parallel()
				result := inMatrix(t, api, c.mutant, find(t, c.scenario))
				failing := slices.DeleteFunc(result.Findings, func(f record.Finding) bool {
					return !f.Verdict.Failed()
				})
				require.Len(t, failing, 1, "%s %v", result.Reason, failing)
				assert.Equal(t, c.code, failing[0].Code, failing[0].Detail)
				assert.Equal(t, c.verdict, result.Verdict)
				if fallsTo(api, fault, apisOf(find(t, c.scenario))...) {
					assert.ErrorContains(t, inRelaytest(t, api, c.mutant, c.scenario), string(c.code))
				}
			})
		}
	})
}

// withFollowUp writes the conversation with a second prompt.
func withFollowUp(t *testing.T) string {
	data, err := os.ReadFile(conversation)
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "trip.yaml")
	require.NoError(t, os.WriteFile(file, fmt.Appendln(data,
		"then: [{prompt: The time when that train arrives is all I need., answer: It arrives at noon.}]"), 0o600))
	return file
}

func TestEveryMutantOfAnEarlierPromptFails(t *testing.T) {
	eachAPI(t, func(t *testing.T, api wire.API) {
		file := withFollowUp(t)
		clean := inMatrix(t, api, mutant{}, find(t, file))
		require.Equal(t, record.Pass, clean.Verdict)
		mutations := slices.DeleteFunc(generate(clean), func(m mutation) bool {
			return m.Request != len(clean.Exchanges)
		})
		require.Greater(t, len(mutations), 70)
		for _, m := range mutations {
			result := inMatrix(t, api, m.mutant(), find(t, file))
			assert.Equal(t, record.Silent, result.Verdict, "%v: %s", m, result.Reason)
		}
	})
}

func TestHabitsOfALongerLifePass(t *testing.T) {
	eachAPI(t, func(t *testing.T, api wire.API) {
		check := func(name string, m mutant, ref string) {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				result := inMatrix(t, api, m, find(t, ref))
				assert.Equal(t, record.Pass, result.Verdict, "%s %v", result.Reason, result.Findings)
				if fallsTo(api, name, apis.All...) {
					assert.NoError(t, inRelaytest(t, api, m, ref))
				}
			})
		}
		file := withFollowUp(t)
		for name, h := range habits {
			if h.scenarios == nil {
				check(name, h.mutant, file)
			}
		}
		check("old prompts trimmed whole", keepingPrompts(2), "follow-up-long")
		check("a cancelled prompt taken back", dropsFailedPrompt, "cancel-in-tool")
		check("no retries", mutant{start: withoutOwnRetries}, "retry-500-after-tool")

		again := filepath.Join(t.TempDir(), "again.yaml")
		require.NoError(t, os.WriteFile(again,
			[]byte("script: one-call\nthen: [{prompt: Go on.}, {prompt: Go on.}, {prompt: Go on.}]\nfaults: [{name: "+
				"http-500, turn: 4}]"), 0o600))
		check("a prompt that comes again", mutant{}, again)
		check("a prompt that comes again, and is dropped where it failed",
			inEarlierPrompts(func(e []wire.Item) []wire.Item { return e[:min(len(e), 6)] }), again)
	})
}
