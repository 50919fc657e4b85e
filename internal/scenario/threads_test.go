package scenario_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/spec"
)

const (
	shop = `prompt: Refund me.
tools: [{name: look}, {name: pay, approval: true}]
`
	team = shop + `turns: [{calls: [{agent: billing}]}]
agents:
  - name: billing
    as: tool
    tools: [pay]
    turns: [{calls: [{name: pay, decision: approve}]}]
`
	twoUsers = "prompt: Mine.\nbeside: {prompt: Yours., turns: [{calls: [{name: now_utc}]}]}\n"
)

func calling(calls string) string { return shop + "turns: [{calls: [" + calls + "]}]\n" }

func teamWith(old, changed string) string { return strings.Replace(team, old, changed, 1) }

func TestMistakesInTheKeysOfAFeatureAreRefused(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{calling("{name: pay, decision: aprove}"), `f.yaml:3: unknown decision "aprove"; did you mean "approve"?`},
		{calling("{name: look, decision: reject}"), "f.yaml:3: the call has a decision, but look needs none"},
		{calling("{name: look, input: x}"), "`input` goes with `agent`"},
		{calling("{agent: billing}"), "describe it under `agents:`"},
		{shop + "turns: [{text: a, again: [{name: pay}]}]", "this turn has none"},
		{shop + "turns: [{calls: [{name: pay}], again: [{name: pai}]}]", `did you mean "pay"?`},
		{"script: one-call\nrestart: true", "f.yaml:2: the agent is restarted at a pause or before a further prompt"},

		{teamWith("{agent: billing}", "{agent: biling}"), `f.yaml:3: unknown agent "biling"; did you mean "billing"?`},
		{teamWith("{agent: billing}", "{agent: billing, name: look}"), "takes only `agent` and `input`"},
		{teamWith("{agent: billing}", "{agent: billing}, {agent: billing}"), "billing is called 2 times"},
		{teamWith("{agent: billing}", "{name: pay}"), "the first agent calls pay, which only billing has"},
		{strings.ReplaceAll(team, "billing", "Billing"), "f.yaml:5: an agent needs a name of small letters"},
		{strings.ReplaceAll(team, "billing", "look"), "the name look is taken"},
		{team + "  - {name: billing, as: tool}", "f.yaml:9: the name billing is taken"},
		{teamWith("    as: tool\n", ""), "`as: handoff` or `as: tool`"},
		{teamWith("as: tool", "as: tol"), `f.yaml:6: unknown role "tol"; did you mean "tool"?`},
		{teamWith("[pay]", "[pai]"), `f.yaml:7: unknown tool "pai"; did you mean "pay"?`},
		{teamWith("[pay]", "[look]"), "billing calls pay, which it does not have"},
		{team + "  - {name: other, as: tool, system: billing agent}", "give other one of its own"},
		{team + "  - {name: third, as: tool}\n  - {name: other, as: tool, turns: [{calls: [{agent: third}]}]}",
			"only the first agent can call on another"},
		{team + "    faults: [{name: http-500, turn: 3}]", "f.yaml:9: a fault needs a name, and a turn from 1 to 2"},
		{team + "then: [{prompt: More.}]", "`agents` cannot go with `then`"},
		{team + "cancel: {turn: 1}", "`agents` cannot go with `then`"},

		{"prompt: Mine.\nbeside: {answer: x}", "f.yaml:2: `beside:` needs the other user's prompt"},
		{"prompt: Mine.\nbeside: {prompt: Mine. Too.}", "neither may hold the other"},
		{twoUsers + "then: [{prompt: More.}]", "`beside` cannot go with"},
		{shop + "beside: {prompt: Yours.}", "`beside` cannot go with"},
		{strings.Replace(twoUsers, "now_utc", "now_ut", 1), `did you mean "now_utc"?`},
	} {
		_, err := scenario.Parse("f.yaml", []byte(c.text))
		assert.ErrorContains(t, err, c.want, c.text)
	}
}

func TestAFileNeedsTheFeaturesThatItUses(t *testing.T) {
	again := shop + "turns: [{calls: [{name: pay}], again: [{name: pay, decision: reject}]}]"
	for text, want := range map[string][]spec.Feature{
		"script: one-call":                  nil,
		again:                               {spec.Approval},
		"script: follow-up\nrestart: true":  {spec.Restart},
		"script: restart-approved":          {spec.Approval, spec.Restart},
		team:                                {spec.Approval, spec.AgentTool, spec.NestedApproval},
		team + "    faults: [http-500]":     {spec.Approval, spec.AgentTool, spec.NestedApproval},
		teamWith("as: tool", "as: handoff"): {spec.Approval, spec.Handoff},
		twoUsers:                            {spec.Overlap},
	} {
		s, err := scenario.Parse("file.yaml", []byte(text))
		require.NoError(t, err, text)
		assert.Equal(t, want, s.Needs, text)
		requireSurvivesAFile(t, s)
	}
}

func TestAnAgentGetsAPromptOfItsOwnAndTheUsersQuestion(t *testing.T) {
	s, err := scenario.Parse("f.yaml", []byte(team))
	require.NoError(t, err)
	assert.Contains(t, s.Script.Agents[0].System, "billing")
	assert.Contains(t, s.Script.Agents[0].Description, "billing")
	assert.Equal(t, []script.Call{{Agent: "billing", Input: "Refund me."}}, s.Script.Replies[0].Calls)
}

func TestNoAgentIsCalledThroughAnothersTool(t *testing.T) {
	s := script.Script{Given: []string{"look"}, Agents: []script.Agent{{Name: "billing"}, {Name: "bill"}}}
	offered := []spec.Tool{{Name: "look"}, {Name: "billing"}, {Name: "transfer_to_agent"}}
	assert.Equal(t, "billing", s.ToolFor("billing", offered).Name)
	assert.Equal(t, "transfer_to_agent", s.ToolFor("bill", offered).Name)
}

func TestTheControlOfAFileHasItsAgentsAndItsNeeds(t *testing.T) {
	s, err := scenario.Parse("f.yaml", []byte(team+"    faults: [http-500]"))
	require.NoError(t, err)
	assert.Equal(t, s.Needs, s.Control.Needs)
	assert.Equal(t, s.Script.Agents[0].System, s.Control.Script.Agents[0].System)
}

func TestAFileChangesNothingOfTheScenarioThatItBuildsOn(t *testing.T) {
	base, err := scenario.Find("agent-tool-500")
	require.NoError(t, err)
	before, err := scenario.Marshal(base)
	require.NoError(t, err)
	s, err := scenario.Parse("f.yaml", []byte("script: agent-tool-500\nprompt: Another question."))
	require.NoError(t, err)
	assert.Empty(t, s.Plain().Script.AllFaults())
	after, err := scenario.Marshal(base)
	require.NoError(t, err)
	assert.Equal(t, string(before), string(after))
}
