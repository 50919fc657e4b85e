package align

import (
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
)

// LeftWaiting returns the calls that still waited for a decision when a run ended, or nil.
func LeftWaiting(run record.Run) []record.Waiting {
	if len(run.Pauses) == 0 || run.Error != "" || run.Ending != "" {
		return nil
	}
	waiting := run.Pauses[len(run.Pauses)-1].Waiting
	if slices.ContainsFunc(waiting, func(w record.Waiting) bool { return w.Decision != "" }) {
		return nil
	}
	return waiting
}

func waitsStep(waiting []record.Waiting, round record.Round) Step {
	var names []string
	for _, call := range waiting {
		names = append(names, call.Name)
	}
	title := "left waiting for a decision on " + strings.Join(names, ", ")
	return Step{Kind: Waits, Title: title, Detail: round.Answer, Tool: -1}
}

var restartStep = Step{Kind: Restart, Title: "starts anew, from its saved state", Tool: -1}

func (t *trace) addRestartBetweenPrompts() {
	if t.at.round > 0 && len(t.pauses) > 0 && t.pauses[0].Waiting == nil && t.pauses[0].Turn <= t.turn {
		t.add(restartStep)
		t.pauses = t.pauses[1:]
	}
}

// addPause gives each kind of step a phase, whether or not there is one, so that runs stay abreast.
func (t *trace) addPause(pause record.Pause) {
	step := Step{Kind: Pause, Title: "waits for a decision on", Turn: t.turn, Tool: -1}
	for _, call := range pause.Waiting {
		step.Calls = append(step.Calls, wire.Key(call.Name, call.Arguments))
	}
	t.at.phase++
	t.add(step)
	if t.at.phase++; pause.Restarted {
		t.add(restartStep)
	}
	t.at.phase++
	for i, call := range pause.Waiting {
		decision := Step{Kind: Decision, Title: step.Calls[i], Detail: "approved", Turn: t.turn, Tool: -1}
		if call.Decision == script.Reject {
			decision.Detail, decision.Failed = "refused", true
		}
		if call.Decision != "" {
			t.add(decision)
		}
	}
	t.at.phase++
}
