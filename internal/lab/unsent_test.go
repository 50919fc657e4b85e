package lab_test

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// careless is an agent that is handed other settings than the path was.
type careless struct {
	spec.Agent
	edit func(*spec.Settings)
}

func (c careless) Run(ctx context.Context, job spec.Job) (spec.Result, error) {
	c.edit(&job.Settings)
	return c.Agent.Run(ctx, job)
}

func compare(t *testing.T, s *scenario.Scenario, setup lab.Setup, paths ...spec.Path) []record.Run {
	l, err := lab.New()
	require.NoError(t, err)
	defer l.Close()
	var linked []driver.Path
	for _, path := range paths {
		linked = append(linked, driver.Linked(path))
		defer linked[len(linked)-1].Close()
	}
	c, err := l.Compare(t.Context(), []*scenario.Scenario{s}, linked, setup)
	require.NoError(t, err)
	return c.Runs
}

func TestEveryPathIsHeldToTheSettingsThatWereGiven(t *testing.T) {
	task, err := scenario.Find("plain-answer")
	require.NoError(t, err)
	given := spec.Defaults()
	given.Temperature, given.Extra = new(0.25), map[string]any{"n": json.Number("9007199254740993")}
	for _, api := range apis.All {
		for _, held := range []spec.Settings{given, spec.Defaults()} {
			run := compare(t, task, lab.Setup{Settings: held, API: api, Stream: true}, hardened.Path)[0]
			assert.Empty(t, append(run.Unsent, run.Unequal...), api.Info().Name)
		}
	}
	for setting, edit := range map[string]func(*spec.Settings){
		"temperature":      func(s *spec.Settings) { s.Temperature = nil },
		"seed":             func(s *spec.Settings) { s.Seed = new(int64(1)) },
		"system":           func(s *spec.Settings) { s.System = "Be brief." },
		"max_tokens":       func(s *spec.Settings) { s.MaxTokens = 0 },
		"max_tokens_field": func(s *spec.Settings) { s.MaxTokensField = "max_completion_tokens" },
		"stream_usage":     func(s *spec.Settings) { s.StreamUsage = false },
		"n":                func(s *spec.Settings) { s.Extra = map[string]any{"n": 9007199254740992} },
		"reasoning_effort": func(s *spec.Settings) {
			s.Extra = map[string]any{"n": s.Extra["n"], "reasoning_effort": "none"}
		},
	} {
		first := spec.Path{Name: "careless", Agent: careless{hardened.Path.Agent, edit}}
		runs := compare(t, task, lab.Setup{Settings: given, Stream: true}, first, hardened.Path)
		require.Equal(t, []string{setting}, runs[0].Unsent)
		assert.Contains(t, runs[0].Unequal[0], "; asked: ")
		assert.Empty(t, append(runs[1].Unsent, runs[1].Unequal...), "the second path is not blamed for %s", setting)
	}
}

func TestAPathMayAddToAnObjectThatItWasGiven(t *testing.T) {
	task, err := scenario.Find("plain-answer")
	require.NoError(t, err)
	given := spec.Defaults()
	given.Extra["o"] = map[string]any{"a": 1}
	for a, unsent := range map[int][]string{1: nil, 2: {"o"}} {
		adds := careless{hardened.Path.Agent, func(s *spec.Settings) {
			s.Extra = map[string]any{"reasoning_effort": "none", "o": map[string]any{"a": a, "b": 1}}
		}}
		run := compare(t, task, lab.Setup{Settings: given}, spec.Path{Name: "p", Agent: adds})[0]
		assert.Equal(t, unsent, run.Unsent)
	}
}

func TestASettingThatNoPathCanSendIsNamed(t *testing.T) {
	task, err := scenario.Find(inAFile(t, "script: plain-answer\nsettings: {temperature: 1}"))
	require.NoError(t, err)
	given := spec.Defaults()
	given.Temperature, given.Seed, given.MaxTokensField = new(0.25), new(int64(7)), "max_completion_tokens"
	api, _ := apis.Named(spec.Messages)
	run := compare(t, task, lab.Setup{Settings: given, API: api}, hardened.Path)[0]
	assert.Equal(t, []string{"temperature", "seed", "max_tokens_field"}, run.Unsent)
	assert.Len(t, run.Unequal, 3)
}
