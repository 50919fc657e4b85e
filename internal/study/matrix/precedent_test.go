package matrix_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/study/matrix"
)

func failure(scenario string, verdict record.Verdict, code record.Code) record.Cell {
	return record.Cell{
		Scenario: scenario, Path: "ai-sdk", API: "chat", Verdict: verdict,
		Findings: []record.Finding{{Code: code, Verdict: verdict}},
	}
}

func TestOnlyTheSameFailureHasAPrecedent(t *testing.T) {
	published, err := matrix.Restore([]byte(`
		{"paths":[{"name":"ai-sdk","framework":"ai","version":"7.0.0","available":true,"apis":["chat"]}],
		 "played":{"chat":["empty-answer","one-call","never-stops"]}}
		{"scenario":"never-stops","path":"ai-sdk","api":"chat","verdict":"pass","flagged":true}
		{"scenario":"empty-answer","path":"ai-sdk","api":"chat","verdict":"silent",
		 "findings":[{"code":"empty-success","verdict":"silent"}]}`))
	require.NoError(t, err)
	same := failure("empty-answer", record.Silent, record.EmptySuccess)
	found := published.Precedent("ai-sdk", "7.0.0", same)
	require.NotNil(t, found)
	assert.Contains(t, found.Remedy, "wrapLanguageModel")
	assert.Empty(t, found.OtherVersion)
	assert.Equal(t, "6.0.0", published.Precedent("ai-sdk", "6.0.0", same).OtherVersion)

	assert.True(t, published.Precedent("ai-sdk", "", failure("never-stops", record.Silent, record.TurnLimit)).Flagged)
	assert.Nil(t, published.Precedent("ai-sdk", "", failure("never-stops", record.Silent, record.LostCall)))
	assert.Nil(t, published.Precedent("strands", "", same))
	for _, change := range []func(*record.Cell){
		func(c *record.Cell) { c.Stream = true },
		func(c *record.Cell) { c.API = "messages" },
		func(c *record.Cell) { c.Scenario = "one-call" },
		func(c *record.Cell) { c.Scenario = "my-own" },
		func(c *record.Cell) { *c = failure("empty-answer", record.Silent, record.LostPrompt) },
	} {
		other := same
		change(&other)
		assert.Nil(t, published.Precedent("ai-sdk", "", other), other)
	}
}

func TestFailuresAreOrderedByTheirHarm(t *testing.T) {
	worstFirst := []record.Cell{
		failure("mine", record.Silent, record.RanUnapproved),
		failure("mine", record.Silent, record.LostCall),
		failure("mine", record.Silent, record.SwallowedError),
		failure("mine", record.Crash, record.Died),
		failure("mine", record.Silent, record.WrongUsage),
		failure("mine", record.Loud, record.LostCall),
	}
	sorted := slices.Clone(worstFirst)
	slices.Reverse(sorted)
	slices.SortStableFunc(sorted, matrix.CompareFailures)
	assert.Equal(t, worstFirst, sorted)
}
