package align

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

func asks(agent string, names ...string) record.Exchange {
	e := record.Exchange{Agent: agent}
	for _, name := range names {
		e.Said.Calls = append(e.Said.Calls, spec.Call{Name: name, Arguments: "{}"})
	}
	return e
}

func ran(name string, turn, call int) record.ToolCall {
	return record.ToolCall{Name: name, Arguments: []byte("{}"), Turn: turn, Call: call}
}

func waits(name, decision string) record.Waiting {
	return record.Waiting{Call: spec.Call{Name: name, Arguments: "{}"}, Decision: decision}
}

func pause(turn, runs int, waiting ...record.Waiting) []record.Pause {
	return []record.Pause{{Turn: turn, Runs: runs, Waiting: waiting}}
}

// outline gives each step's kind, with its call and its agent.
func outline(run record.Run) string {
	var words []string
	for _, step := range Steps(run) {
		word := step.Kind
		if name, isCall := strings.CutSuffix(step.Title, " {}"); isCall {
			word += ":" + name
		}
		words = append(words, strings.TrimSuffix(word+"@"+step.Agent, "@"))
	}
	return strings.Join(words, " ")
}

func TestStepsStandInTheirTrueOrder(t *testing.T) {
	type (
		wire  = []record.Exchange
		tools = []record.ToolCall
	)
	both, answers := asks("", "pay", "look"), asks("")
	for _, c := range []struct {
		want string
		run  record.Run
	}{
		{"model tool:look pause decision:pay tool:pay model answer", record.Run{
			Wire: wire{both, answers}, ToolCalls: tools{ran("look", 1, 2), ran("pay", 1, 1)},
			Pauses: pause(1, 1, waits("pay", "approve")),
		}},
		{"model pause decision:pay tool:look model answer", record.Run{
			Wire: wire{both, answers}, ToolCalls: tools{ran("look", 1, 2)}, Pauses: pause(1, 0, waits("pay", "reject")),
		}},
		{"model pause decision:pay hole:pay hole:look model answer", record.Run{
			Wire: wire{both, answers}, Pauses: pause(1, 0, waits("pay", "approve")),
		}},
		{"model tool:pay pause held:look waits", record.Run{
			Wire: wire{both}, ToolCalls: tools{ran("pay", 1, 1)}, Pauses: pause(1, 1, waits("pay", "")),
		}},
		{"model hole:look model pause waits", record.Run{
			Wire: wire{asks("", "look"), asks("", "pay")}, Pauses: pause(2, 0, waits("pay", "")),
		}},
		{"model pause decision:pay decision:pay tool:pay model answer", record.Run{
			Wire: wire{asks("", "pay", "pay"), answers}, ToolCalls: tools{ran("pay", 1, 1)},
			Pauses: pause(1, 0, waits("pay", "reject"), waits("pay", "approve")),
		}},
		{"model hole:look agent:to_billing@billing model@billing answer", record.Run{
			Wire: wire{asks("", "look", "to_billing"), asks("billing")},
		}},
		{"model agent:billing@billing model@billing tool:look model answer", record.Run{
			Wire: wire{asks("", "billing", "look"), asks("billing"), answers}, ToolCalls: tools{ran("look", 2, 0)},
		}},
		{"model agent:hand_over@billing model model@billing answer", record.Run{
			Wire: wire{asks("", "hand_over"), answers, asks("billing")},
		}},
		{"model hole:to_billing model answer", record.Run{Wire: wire{asks("", "to_billing"), answers}}},
		{"model answer restart prompt model answer", record.Run{
			Wire: wire{answers, answers}, Rounds: []record.Round{{ModelCalls: 1}, {ModelCalls: 1}},
			Pauses: []record.Pause{{Turn: 1, Restarted: true}},
		}},
		{"model answer user model answer", record.Run{
			Wire: wire{answers, answers}, Rounds: []record.Round{{ModelCalls: 1}, {ModelCalls: 1, Beside: true}},
		}},
	} {
		assert.Equal(t, c.want, outline(c.run))
	}
}

func TestAPauseStaysAbreastWhicheverSideOfItASiblingRuns(t *testing.T) {
	wire := []record.Exchange{asks("", "pay", "look"), asks("")}
	tools := []record.ToolCall{ran("look", 1, 2)}
	var labels []string
	for _, row := range Rows([]record.Run{
		{Wire: wire, ToolCalls: tools, Pauses: pause(1, 0, waits("pay", "reject"))},
		{Wire: wire, ToolCalls: tools, Pauses: pause(1, 1, waits("pay", "reject"))},
	}) {
		labels = append(labels, row.Label+map[bool]string{true: "!"}[row.Differs])
	}
	assert.Equal(t, []string{"model 1", "tool!", "pause", "decision", "tool!", "model 2", "end"}, labels)
}

func TestTheNameOfAHandoffsToolIsNoDifference(t *testing.T) {
	for _, row := range Rows([]record.Run{
		{Wire: []record.Exchange{asks("", "transfer_to_billing"), asks("billing")}},
		{Wire: []record.Exchange{asks("", "transfer_to_agent"), asks("billing")}},
	}) {
		assert.False(t, row.Differs, row.Label)
	}
}
