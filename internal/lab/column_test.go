package lab_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire/apis"
)

func TestOneDefectCountsOnce(t *testing.T) {
	earned := map[string]record.Finding{
		"parallel-calls-plain": {Code: record.LostCall, Verdict: record.Loud},
		"three-calls":          {Code: record.LostCall, Verdict: record.Loud},
		"ten-calls":            {Code: record.LostCall, Verdict: record.Loud},
		"index-missing":        {Code: record.LostCall, Verdict: record.Silent},
		"index-always-zero":    {Code: record.GaveUp, Verdict: record.Loud},
		"every-call-answered":  {Code: record.LostCall, Verdict: record.Loud},
	}
	played := map[string]int{}
	column := lab.NewColumn("p", apis.Default, true, func(_ context.Context, s *scenario.Scenario) (lab.Result, error) {
		played[s.Name]++
		run := record.Run{Verdict: record.Pass}
		if finding, ok := earned[s.Name]; ok {
			run = record.Run{Verdict: finding.Verdict, Findings: []record.Finding{finding}}
		}
		return lab.Result{Run: run, Unreached: s.Name == "every-call-answered"}, nil
	})
	for name, want := range map[string]struct {
		verdict   record.Verdict
		inherited string
	}{
		"parallel-calls-plain": {record.Loud, ""},
		"ten-calls":            {record.Loud, "parallel-calls-plain"},
		"index-missing":        {record.Silent, ""}, // worse than its control
		"index-always-zero":    {record.Loud, ""},   // another code
		"every-call-answered":  {record.Skip, ""},   // failed before the behaviour
		"leading-whitespace":   {record.Skip, ""},   // exists only in JSON
	} {
		s, err := scenario.Find(name)
		require.NoError(t, err)
		made, err := column.Cell(t.Context(), s)
		require.NoError(t, err)
		assert.Equal(t, want.verdict, made.Verdict, name)
		assert.Equal(t, want.verdict == record.Skip, made.Reason != "", name)
		for _, finding := range made.Findings {
			assert.Equal(t, want.inherited, finding.Inherited, name)
		}
	}
	assert.Equal(t, 1, played["parallel-calls-plain"])
	assert.Zero(t, played["leading-whitespace"])
}

func TestAPassThatNeverMetTheBehaviourIsASkip(t *testing.T) {
	l, err := lab.New()
	require.NoError(t, err)
	defer l.Close()
	path := driver.Linked(hardened.Path)
	defer path.Close()
	s, err := scenario.Find("usage-every-chunk")
	require.NoError(t, err)
	for asksForUsage, want := range map[bool]record.Verdict{true: record.Pass, false: record.Skip} {
		setup := lab.Repeatable(apis.Default, true)
		setup.Settings.StreamUsage = asksForUsage
		result, err := l.Play(t.Context(), s, path, setup)
		require.NoError(t, err)
		assert.Equal(t, want, result.Verdict)
	}
}

func TestAFailureThatMayBeTheMachinesCountsIfItHappensTwice(t *testing.T) {
	s, err := scenario.Find("plain-answer")
	require.NoError(t, err)
	runs := map[rune]lab.Result{
		'p': {Run: record.Run{Verdict: record.Pass}}, 'l': {Run: record.Run{Verdict: record.Loud}},
		'H': {Run: record.Run{Verdict: record.Hang}, PlayAgain: true},
		'S': {Run: record.Run{Verdict: record.Skip}, PlayAgain: true},
	}
	for order, want := range map[string]record.Verdict{
		"p": record.Pass, "l": record.Loud, "HH": record.Hang, "HpH": record.Hang, "HppppH": record.Hang,
		"HlH": record.Hang, "Hppppp": record.Pass, "Sppppp": record.Pass, "Hplppp": record.Loud, "SS": record.Skip,
	} {
		var played []record.Verdict
		made, err := lab.NewColumn("p", apis.Default, true,
			func(context.Context, *scenario.Scenario) (lab.Result, error) {
				run := runs[rune(order[len(played)])]
				played = append(played, run.Verdict)
				return run, nil
			}).Cell(t.Context(), s)
		require.NoError(t, err)
		assert.Equal(t, want, made.Verdict, order)
		assert.Len(t, played, len(order), order)
		if len(order) > 1 {
			assert.Equal(t, played, made.Attempts, order)
		}
	}
}

func TestAPanicInTheStubSpoilsOneRun(t *testing.T) {
	l, err := lab.New()
	require.NoError(t, err)
	defer l.Close()
	path := driver.Linked(hardened.Path)
	defer path.Close()
	s, err := scenario.Find("one-call")
	require.NoError(t, err)
	trial, err := l.Trial(s, lab.Repeatable(apis.Default, true))
	require.NoError(t, err)
	trial.Provider = stub.Func(func(provider.Request) provider.Reply { panic("a bug") })
	result, err := l.Run(t.Context(), path, trial)
	require.NoError(t, err)
	assert.Equal(t, record.Skip, result.Verdict)
	assert.Contains(t, result.Reason, "a bug of its own: panic: a bug")
}
