package hunt

import (
	"math/rand/v2"
	"slices"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/spec"
)

// features holds those that a path has.
type features map[spec.Feature]string

func (f features) has(feature spec.Feature) bool { return f[feature] != "" }

var (
	decisions = table(decision, "%s", []row{
		{"an approval", "decision", script.Approve, ""},
		{"a refusal", "decision", script.Reject, "an approval"},
	})
	anotherCall = &trait{name: "another call if the model is asked again", place: otherReply, slot: "again"}
	newProcess  = &trait{name: "a restart", place: restart, slot: "restart"}

	// Of a second party, the slot says who it is, and the value where the call of it stands.
	secondUser = &trait{name: "a second user", place: secondParty, slot: script.OtherUser}
	handoffs   = callsOfAgent(script.AsHandoff, "a handoff")
	agentTools = callsOfAgent(script.AsTool, "an agent as a tool")
)

// Where a call of an agent stands, if not alone in a reply before the turn's own.
const (
	beforeCalls = "before"
	afterCalls  = "after"
)

func callsOfAgent(role, name string) []*trait {
	return table(secondParty, "%s", []row{
		{name, role, "", ""},
		{name + " before calls", role, beforeCalls, name},
		{name + " after calls", role, afterCalls, name},
	})
}

// One in so many gets each. Restarts are rare, since each starts a process.
const (
	lifecycleOdds  = 2 // of conversations
	secondUserOdds = 6 // of those
	gateOdds       = 3 // of calls
	otherReplyOdds = 4 // of turns
	restartOdds    = 12
)

// withLifecycle gives some conversations approvals, second agents, a restart or a second user,
// as far as the path has them. For a path with none it draws no number, so its seeds keep their conversations.
func withLifecycle(random *rand.Rand, n node, f features) node {
	if !slices.ContainsFunc(spec.Abilities(), f.has) || random.IntN(lifecycleOdds) > 0 || len(n.children) == 0 {
		return n
	}
	if f.has(spec.Overlap) && random.IntN(secondUserOdds) == 0 {
		return n.withParty(random, secondUser)
	}
	var agents []*trait
	if f.has(spec.Handoff) {
		agents = append(agents, handoffs...)
	}
	if f.has(spec.AgentTool) {
		agents = append(agents, agentTools...)
	}
	count := pick(random, []int{0, 0, 0, 1, 1, 2})
	for i := 0; i < count && agents != nil; i++ {
		n = n.withParty(random, pick(random, agents))
	}
	if f.has(spec.Approval) && (count == 0 || random.IntN(2) == 0) {
		gated := n.withDecisions(random)
		if f.has(spec.NestedApproval) || !slices.Contains(gated.scenario().Needs, spec.NestedApproval) {
			n = gated
		}
	}
	if f.has(spec.Restart) && random.IntN(restartOdds) == 0 && n.with(newProcess).scenario().Script.Restart {
		return n.with(newProcess)
	}
	return n
}

// withParty brings in a second party at some turn. No scenario can have further prompts beside one.
func (n node) withParty(random *rand.Rand, party *trait) node {
	n.children = slices.Clone(n.children)
	at := random.IntN(len(n.children))
	for i, turn := range n.children {
		n.children[i].traits = slice.Drop(turn.traits, func(t *trait) bool {
			return t.place == followUp || i == at && t.place == secondParty
		})
	}
	n.children[at] = n.children[at].with(party)
	return n
}

// withDecisions gates some of the calls, and one at least.
func (n node) withDecisions(random *rand.Rand) node {
	untilSure := random.IntN(n.calls())
	n.children = slices.Clone(n.children)
	for i := range n.children {
		turn, gated := &n.children[i], false
		turn.children = slices.Clone(turn.children)
		for c, call := range turn.children {
			if untilSure--; untilSure == -1 || random.IntN(gateOdds) == 0 {
				turn.children[c], gated = call.with(pick(random, decisions)), true
			}
		}
		if gated && random.IntN(otherReplyOdds) == 0 {
			*turn = turn.with(anotherCall)
		}
	}
	return n
}
