package align

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// Steps returns those of one run in their order. Tools that ran with no pause between them stand in the model's order.
func Steps(run record.Run) []Step {
	t := &trace{Run: run, pauses: run.Pauses}
	for i, round := range run.AllRounds() {
		t.at = position{round: i, place: -1}
		t.addRestartBetweenPrompts()
		if t.at.place = 0; round.Beside {
			t.add(Step{Kind: User, Title: "at the same time", Detail: round.Prompt, Tool: -1})
		} else if i > 0 {
			t.add(Step{Kind: Prompt, Detail: round.Prompt, Tool: -1})
		}
		last := min(t.turn+round.ModelCalls, len(run.Wire))
		t.fates = fatesOf(run, t.turn+1, last)
		for t.turn < last {
			t.turn, t.at.place, t.at.phase = t.turn+1, t.at.place+1, 0
			t.addTurn()
		}
		t.at.place, t.at.phase = math.MaxInt, 0
		if waiting := LeftWaiting(run); waiting != nil && i == len(run.AllRounds())-1 {
			t.add(waitsStep(waiting, round))
		} else {
			t.add(endStep(round))
		}
	}
	return t.steps
}

// A trace is the steps of a run, as far as the reply with the number turn.
type trace struct {
	record.Run
	steps []Step
	turn  int
	at    position
	// pauses holds those that are still to come, and fates what became of the calls of this prompt.
	pauses []record.Pause
	fates  []*fate
}

func (t *trace) add(steps ...Step) {
	for _, step := range steps {
		step.position = t.at
		t.steps = append(t.steps, step)
	}
}

// addTurn adds a reply, and all that came before the next.
func (t *trace) addTurn() {
	reply := modelStep(t.turn, t.Wire[t.turn-1])
	for _, f := range t.fates {
		if f.turn == t.turn {
			reply.asked += cmp.Or(f.agent, f.Name) + " "
		}
	}
	t.add(reply)
	from := 0
	for len(t.pauses) > 0 && t.pauses[0].Turn <= t.turn && t.pauses[0].Waiting != nil {
		pause := t.pauses[0]
		t.add(t.toolSteps(from, pause.Runs, false)...)
		t.addPause(pause)
		from, t.pauses = pause.Runs, t.pauses[1:]
	}
	t.add(t.toolSteps(from, len(t.ToolCalls), true)...)
}

// toolSteps lists the runs since the reply whose index lies in a range: those of its own calls in the model's order,
// then any other. With unrun, the calls that no tool ran for stand among them.
func (t *trace) toolSteps(from, to int, unrun bool) (steps []Step) {
	isDue := func(i int) bool { return from <= i && i < to && t.ToolCalls[i].Turn == t.turn }
	for _, f := range t.fates {
		if f.turn == t.turn && isDue(f.ran) {
			steps = append(steps, t.runStep(f.ran))
		} else if step, shown := t.unrunStep(f); f.turn == t.turn && unrun && shown {
			steps = append(steps, step)
		}
	}
	for i, ran := range t.ToolCalls {
		if isDue(i) && ran.Call == 0 {
			steps = append(steps, t.runStep(i))
		}
	}
	return steps
}

func (t *trace) runStep(i int) Step {
	ran := t.ToolCalls[i]
	return Step{
		Kind: Tool, Title: wire.Key(ran.Name, string(ran.Arguments)), Detail: ran.Output(), Failed: ran.Error != "",
		Turn: ran.Turn, Tool: i,
	}
}

// unrunStep returns the step of a call for which no tool ran, unless another step tells of it or nothing was owed.
func (t *trace) unrunStep(f *fate) (step Step, shown bool) {
	step = Step{Kind: Hole, Title: f.key(), Detail: "never ran", Turn: f.turn, Tool: -1}
	step.Excused = t.Verdict == record.Pass || t.Verdict == record.Skip
	switch {
	case f.ran >= 0, f.withheld:
		return step, false
	case f.agent != "":
		step.Kind, step.Agent, step.Detail = Agent, f.agent, "goes to the agent "+f.agent
	case f.held:
		step.Kind, step.Detail = Held, "not run yet, since the run waits"
	case t.Wire[f.turn-1].Said.Failure != nil && f.turn < len(t.Wire):
		return step, false // a reply that failed owes no runs once the loop has gone on
	}
	return step, true
}

func modelStep(turn int, exchange record.Exchange) Step {
	said, step := exchange.Said, Step{Kind: Model, Title: "answers", Agent: exchange.Agent, Turn: turn, Tool: -1}
	if step.Agent != "" { // the run's end may not show its answer
		step.Detail = said.Text
	}
	if len(said.Calls) > 0 {
		var names []string
		for _, call := range said.Calls {
			names = append(names, call.Name)
		}
		step.Title, step.Detail = "asks for "+strings.Join(names, ", "), said.Text
	}
	if said.Failure != nil {
		step.Title, step.Detail, step.Failed = "fails", said.Failure.Message, true
	}
	return step
}

// stoppedBy names the endings after which a path may return a notice of its own, which is no answer.
var stoppedBy = map[record.Ending]string{record.TimedOut: "its time was up", record.Cancelled: "cancelled"}

func endStep(round record.Round) Step {
	if round.Ending == record.Interrupted {
		return Step{
			Kind: Error, Title: "cancelled by the user", Detail: cmp.Or(round.Error,
				fmt.Sprintf("stop %q, answer %q", round.Stop, round.Answer)), Failed: true, Tool: -1,
		}
	} else if title, stopped := stoppedBy[round.Ending]; stopped && round.Error == "" {
		return Step{
			Kind: Error, Title: title, Detail: fmt.Sprintf("the path then returned stop %q, answer %q",
				round.Stop, round.Answer), Failed: true, Tool: -1,
		}
	} else if round.Error != "" {
		return Step{
			Kind: Error, Title: cmp.Or(round.ErrorClass, string(round.Ending), "error"), Detail: round.Error,
			Failed: true, Tool: -1,
		}
	}
	return Step{Kind: Answer, Title: "answer", Detail: cmp.Or(round.Answer, "(empty)"), Tool: -1}
}
