package page

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

func TestPausesAgentsAndUsersAreStepsAndStayText(t *testing.T) {
	call := spec.Call{Name: "pay" + markup, Arguments: markup}
	asks := func(agent string, calls ...spec.Call) record.Exchange {
		return record.Exchange{Agent: agent, Said: record.Said{Calls: calls}}
	}
	paused := record.Run{
		Task: "a", LOC: record.Lines{Approval: 7, Restart: 8, Team: 9},
		Wire: []record.Exchange{asks("", spec.Call{Name: markup}), asks(markup, call), asks(markup, call)},
		Pauses: []record.Pause{
			{Turn: 2, Restarted: true, Waiting: []record.Waiting{{Call: call, Decision: "reject"}}},
			{Turn: 3, Waiting: []record.Waiting{{Call: call}}},
		},
	}
	shared := record.Run{Task: "b", Rounds: []record.Round{{}, {Prompt: markup, Beside: true}}}
	document := string(Comparison(record.Comparison{Runs: []record.Run{paused, shared}}, nil))
	assert.Empty(t, elements(t, document, "marquee"))
	assert.Empty(t, elements(t, document, "is-hole"))
	for class, want := range map[string]string{
		"is-agent": "goes to the agent", "is-pause": "pay</pre>", "is-restart": "saved state", "is-decision": "refused",
		"is-waits": "left waiting for a decision on pay", "is-user": "at the same time", "track": "pause and restart",
		"strip": "7 lines for approvals, 8 lines for restarts, 9 lines for further agents",
	} {
		found := elements(t, document, class)
		require.NotEmpty(t, found, class)
		assert.Contains(t, textOf(found[0]), want)
	}
}

func TestALiveRunThatMayPauseHasNoHoles(t *testing.T) {
	assert.Empty(t, elements(t, string(Steps([]record.Run{runOf("x")}, true)), "is-hole"))
}
