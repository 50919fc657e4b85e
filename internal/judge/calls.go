package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/jsontext"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// runnable reports whether a call names a known tool and has arguments that parse.
func runnable(call spec.Call, said record.Said, tools []string) bool {
	arguments := call.Arguments
	if said.Failure == nil && !wire.CutShort(said) {
		arguments = wire.OrEmpty(arguments)
	}
	return slices.Contains(tools, call.Name) && jsontext.IsObject(arguments)
}

// PairRuns sets the Call of each tool run. Reports show this pairing, also of a run that is still under way.
func PairRuns(run *record.Run) {
	byTurn := map[int][]int{}
	for i, ran := range run.ToolCalls {
		byTurn[ran.Turn] = append(byTurn[ran.Turn], i)
	}
	for i, exchange := range run.Wire {
		var runs []record.ToolCall
		for _, at := range byTurn[i+1] {
			runs = append(runs, run.ToolCalls[at])
		}
		for n, pair := range wire.Match(wire.Runs(runs), wire.Calls(exchange.Said.Calls)) {
			run.ToolCalls[byTurn[i+1][n]].Call = pair.At + 1
		}
	}
}

// checkRuns compares the tools that ran after a reply with the calls in it. It
// returns the calls that did not run, and whether any ran with other arguments.
func (j *runJudge) checkRuns(turn int, said record.Said) (unrun []spec.Call, damaged bool) {
	done := make([]bool, len(said.Calls))
	for i, ran := range j.run.ToolCalls {
		if ran.Turn == turn && ran.Call == 0 {
			j.checkUnasked(i)
		} else if ran.Turn == turn {
			done[ran.Call-1] = true
			damaged = !j.checkArguments(i, said) || damaged
		}
	}
	for i, call := range said.Calls {
		if !done[i] {
			unrun = append(unrun, call)
		}
	}
	return unrun, damaged
}

// checkArguments reports whether tool run i had the arguments of its call.
func (j *runJudge) checkArguments(i int, said record.Said) bool {
	ran, verdict := j.run.ToolCalls[i], j.unlessReported()
	if ran.Error != "" {
		verdict = record.Loud
	}
	switch call := said.Calls[ran.Call-1]; {
	case !runnable(call, said, j.rules.Tools):
		j.findOnce(i, record.RanTruncatedCall, ran.Turn, verdict, "the arguments in reply %d do not parse: %s\nit ran as %s", ran.Turn, show(call), showRun(ran))
	case wire.Key(call.Name, call.Arguments) != keyOf(ran):
		j.findOnce(i, record.WrongArguments, ran.Turn, verdict, "reply %d asked for %s\nit ran as %s", ran.Turn, show(call), showRun(ran))
	default:
		return true
	}
	return false
}

// checkUnasked judges tool run i, which stands for no call.
func (j *runJudge) checkUnasked(i int) {
	ran := j.run.ToolCalls[i]
	if slices.ContainsFunc(j.run.ToolCalls, func(other record.ToolCall) bool {
		return other.Turn <= ran.Turn && other.Call > 0 && keyOf(other) == keyOf(ran)
	}) {
		j.findOnce(i, record.RepeatedCall, ran.Turn, j.unlessReported(), "ran again after reply %d, though asked for once: %s", ran.Turn, showRun(ran))
	} else {
		j.findOnce(i, record.InventedCall, ran.Turn, j.unlessReported(), "ran after reply %d, which did not ask for it: %s", ran.Turn, showRun(ran))
	}
}

// checkUnrun judges the calls that did not run in a turn that another request
// followed. Told is what that request tells the model besides real results.
func (j *runJudge) checkUnrun(turn int, said record.Said, unrun []spec.Call, told []string) {
	var lost []spec.Call
	for _, call := range unrun {
		switch {
		case runnable(call, said, j.rules.Tools):
			lost = append(lost, call)
		case len(told) == 0:
			j.find(record.UnansweredCall, turn, j.unlessReported(), "the model was never told that this call of reply %d could not run: %s", turn, show(call))
		default:
			told = told[1:]
		}
	}
	complaint := slices.IndexFunc(told, soundsLikeError)
	switch {
	case len(lost) > 0 && complaint >= 0 && wire.CutShort(said):
	case len(lost) > 0 && complaint >= 0:
		j.find(record.LostCall, turn, record.Loud, "%s\nthe model was told: %s", lostDetail(turn, said, unrun, lost), clip(told[complaint]))
	case len(lost) > 0:
		j.find(record.LostCall, turn, j.unlessReported(), "%s", lostDetail(turn, said, unrun, lost))
	case len(told) > 0:
		j.checkSurplus(turn, told[0])
	}
}

// checkSurplus judges a result that no call accounts for.
func (j *runJudge) checkSurplus(turn int, result string) {
	for _, ran := range j.run.ToolCalls {
		if ran.Turn <= turn && ran.Output() != "" && wire.Carries(result, ran.Output()) {
			j.find(record.RepeatedResult, turn, j.unlessReported(), "request %d holds the result of %s more than once", turn+1, showRun(ran))
			return
		}
	}
	verdict := j.unlessReported()
	if soundsLikeError(result) {
		verdict = record.Loud
	}
	j.find(record.InventedCall, turn, verdict, "request %d answers a call that the model never made: %s", turn+1, clip(result))
}

func lostDetail(turn int, said record.Said, unrun, lost []spec.Call) string {
	var detail strings.Builder
	fmt.Fprintf(&detail, "the model asked for %s in reply %d; %d ran", safe.Count(len(said.Calls), "tool"), turn, len(said.Calls)-len(unrun))
	for _, call := range lost[:min(len(lost), 10)] {
		detail.WriteString("\nlost: " + show(call))
	}
	return detail.String()
}

func keyOf(ran record.ToolCall) string { return wire.Key(ran.Name, string(ran.Arguments)) }

func show(call spec.Call) string { return clip(call.Name + " " + call.Arguments) }

func showRun(ran record.ToolCall) string { return clip(ran.Name + " " + string(ran.Arguments)) }
