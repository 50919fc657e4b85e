package hunt

import (
	"context"
	"slices"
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

func drawnFor(f features, runs int) (all []node) {
	h := hunter{
		plan: Plan{Seed: 1}, vocabulary: documented(apis.Default), modes: []bool{true}, remembers: true, features: f,
	}
	for run := 1; run <= runs; run++ {
		conversation, _ := h.draw(run)
		all = append(all, conversation)
	}
	return all
}

func TestAPathIsAskedForEachOfItsFeaturesAndNoOther(t *testing.T) {
	for _, had := range [][]spec.Feature{
		nil, {spec.Approval, spec.AgentTool}, {spec.Handoff, spec.Overlap}, {spec.Restart}, spec.Abilities(),
	} {
		f, needed := features{spec.AtLeastOnce: "no ability"}, []spec.Feature{}
		for _, feature := range had {
			f[feature] = "its own"
		}
		for _, n := range drawnFor(f, 200) {
			needed = append(needed, n.scenario().Needs...)
		}
		slices.Sort(needed)
		assert.ElementsMatch(t, had, slices.Compact(needed))
	}
}

func TestAFileHoldsAConversationWithFeaturesAtEachStepOfShrinking(t *testing.T) {
	drawn := map[*trait]bool{}
	for _, n := range drawnFor(hardened.Path.Lifecycle.Features, 120) {
		for _, trait := range n.allTraits() {
			drawn[trait] = true
		}
		needs := len(n.scenario().Needs)
		shrink(n, func(step node) bool {
			played := step.scenario()
			if needs == 0 || len(played.Needs) < needs || step.calls() > 2 || len(step.allTraits()) > 4 {
				return len(played.Needs) >= needs
			}
			data, err := scenario.Marshal(played)
			require.NoError(t, err)
			read, err := scenario.Parse("find.yaml", data)
			require.NoError(t, err, "%s", data)
			require.Equal(t, played.Script, read.Script)
			require.Equal(t, played.Tools, read.Tools)
			return true
		})
	}
	single := []*trait{anotherCall, newProcess, secondUser}
	for _, trait := range slices.Concat(decisions, handoffs, agentTools, single) {
		assert.True(t, drawn[trait], trait.name)
	}
}

func TestPlantedBugsOfTheFeaturesAreFoundAndShrunk(t *testing.T) {
	for want, plant := range map[string]bug{
		"ran-unapproved: 2 calls in one reply; an approval; a refusal": func(job *spec.Job) {
			decided := job.Decisions
			job.Decisions = func() []spec.Decision { // the first decision counts for all
				all := slices.Clone(decided())
				for i := range all {
					all[i].Approved = all[i].Approved || all[0].Approved
				}
				return all
			}
		},
		"ran-unapproved: 1 call; an approval; a handoff": func(job *spec.Job) {
			for _, agent := range job.Agents { // the gate is lost in a handoff
				job.Gated = slices.DeleteFunc(slices.Clone(job.Gated), func(name string) bool {
					return agent.Handoff && slices.Contains(wire.ToolNames(agent.Tools), name)
				})
			}
		},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			planted := hardened.Path
			planted.Agent = spec.BuildFunc(func(ctx context.Context, job spec.Job) (spec.Ask, error) {
				plant(&job)
				return hardened.Path.Agent.(spec.BuildFunc)(ctx, job)
			})
			path := driver.Linked(planted)
			defer path.Close()
			result := huntOnToFirstFind(t, path, Plan{})
			require.Equal(t, []string{want}, summaries(result))
			t.Logf("first in run %d", result.Finds[0].Run)

			require.NoError(t, result.Save(t.TempDir()))
			saved, err := scenario.Find(result.Finds[0].File)
			require.NoError(t, err)
			l, err := lab.New()
			require.NoError(t, err)
			defer l.Close()
			again, err := l.Play(t.Context(), saved, path, lab.Repeatable(apis.Default, result.Finds[0].Stream))
			require.NoError(t, err)
			require.NotEmpty(t, again.Findings)
			assert.Equal(t, record.RanUnapproved, again.Findings[0].Code)
		})
	}
}
