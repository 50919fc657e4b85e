// Package align lays the runs of one task side by side, step by step.
package align

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// The kinds of Step. A Hole is a call that the model asked for and that did not run.
const (
	Prompt = "prompt"
	Model  = "model"
	Tool   = "tool"
	Hole   = "hole"
	Answer = "answer"
	Error  = "error"
)

// A Step is what one run did in one row, as relay saw it from outside.
type Step struct {
	Kind   string
	Title  string
	Detail string
	// Failed marks a reply or a tool that gave an error.
	Failed bool
	// Turn is the number of the reply that the step is or follows, from 1; 0 for the run's end.
	Turn int
	// Tool indexes the run's tool calls, or is -1.
	Tool int

	// round counts the prompts from 0, and place is Turn counted within that prompt, as findings count it.
	round, place int
}

// A Row holds one step of each run, or nil where a run has none.
type Row struct {
	Label   string
	Steps   []*Step
	Differs bool
	// First marks the first row that differs.
	First bool

	round, place int
}

// ByTask groups neighbouring runs of the same task in the same API.
func ByTask(runs []record.Run) [][]record.Run {
	var groups [][]record.Run
	for _, run := range runs {
		n := len(groups) - 1
		if n < 0 || groups[n][0].Task != run.Task || groups[n][0].API != run.API || groups[n][0].Path == run.Path {
			groups, n = append(groups, nil), n+1
		}
		groups[n] = append(groups[n], run)
	}
	return groups
}

// Played takes out the runs that never began, such as that of a path which lacks the API, and says why of each.
func Played(runs []record.Run) (played []record.Run, skips []string) {
	for _, run := range runs {
		if run.Verdict == record.Skip && len(run.Wire) == 0 && run.Ending == "" && run.Error == "" {
			skips = append(skips, "No run of "+run.Path+": "+run.Reason+".")
		} else {
			played = append(played, run)
		}
	}
	return played, skips
}

// Rows aligns runs by turn, and within a turn by the model's own order of calls.
func Rows(runs []record.Run) []Row {
	var rows []Row
	position := map[string]int{}
	for column, run := range runs {
		seen := map[string]int{}
		for _, step := range steps(run) {
			label, name := "end", ""
			switch step.Kind {
			case Prompt:
				label = fmt.Sprint("prompt ", step.round+1)
			case Model:
				label = fmt.Sprint("model ", step.place)
			case Tool, Hole:
				name, _, _ = strings.Cut(step.Title, " ")
				label = "tool"
			}
			key := fmt.Sprint(step.round, step.place, label, name)
			seen[key]++
			key += fmt.Sprint("#", seen[key])
			if _, ok := position[key]; !ok {
				position[key] = len(rows)
				rows = append(rows, Row{
					Label: label, Steps: make([]*Step, len(runs)), round: step.round, place: step.place,
				})
			}
			rows[position[key]].Steps[column] = &step
		}
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Or(a.round-b.round, cmp.Compare(a.place, b.place)) })
	found := false
	for i, row := range rows {
		rows[i].Differs = slices.ContainsFunc(row.Steps, func(step *Step) bool {
			return gist(step) != gist(row.Steps[0])
		})
		rows[i].First = rows[i].Differs && !found
		found = found || rows[i].Differs
	}
	return rows
}

var timestamp = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ`)

// gist leaves out the clock, which moves between runs, and the wording of a run's error.
func gist(step *Step) string {
	switch {
	case step == nil:
		return ""
	case step.Kind == Error:
		return Error
	}
	return timestamp.ReplaceAllString(step.Kind+step.Title+strings.TrimSpace(step.Detail), "")
}

func steps(run record.Run) (all []Step) {
	turn := 0
	for i, round := range run.AllRounds() {
		add := func(place int, steps ...Step) {
			for _, step := range steps {
				step.round, step.place = i, place
				all = append(all, step)
			}
		}
		if i > 0 {
			add(0, Step{Kind: Prompt, Detail: round.Prompt, Tool: -1})
		}
		for place := 1; place <= round.ModelCalls && turn < len(run.Wire); place++ {
			turn++
			said, tools := run.Wire[turn-1].Said, toolSteps(run, turn)
			// A reply that failed owes no runs once the loop has gone on.
			if said.Failure != nil && turn < len(run.Wire) {
				tools = slices.DeleteFunc(tools, func(step Step) bool { return step.Kind == Hole })
			}
			add(place, modelStep(turn, said))
			add(place, tools...)
		}
		add(math.MaxInt, endStep(round))
	}
	return all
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

func modelStep(turn int, said record.Said) Step {
	step := Step{Kind: Model, Title: "answers", Turn: turn, Tool: -1}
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

// toolSteps lists a turn's calls in the model's order, as the judge paired them with tool runs,
// then any tool that ran unasked.
func toolSteps(run record.Run, turn int) (steps []Step) {
	for _, call := range run.Wire[turn-1].Said.Calls {
		steps = append(steps, Step{
			Kind: Hole, Title: wire.Key(call.Name, call.Arguments), Detail: "never ran", Turn: turn, Tool: -1,
		})
	}
	for i, ran := range run.ToolCalls {
		if ran.Turn != turn {
			continue
		}
		step := Step{
			Kind: Tool, Title: wire.Key(ran.Name, string(ran.Arguments)), Detail: ran.Output(), Failed: ran.Error != "",
			Turn: turn, Tool: i,
		}
		if ran.Call > 0 {
			steps[ran.Call-1] = step
		} else {
			steps = append(steps, step)
		}
	}
	return steps
}

// PairRuns sets the Call of each tool run, in a run that is still under way. The judge does that for any other.
func PairRuns(run *record.Run) {
	for i, exchange := range run.Wire {
		runs := slices.DeleteFunc(slices.Clone(run.ToolCalls),
			func(ran record.ToolCall) bool { return ran.Turn != i+1 })
		pairs := wire.Match(wire.Runs(runs), wire.Calls(exchange.Said.Calls))
		for at, ran := range run.ToolCalls {
			if ran.Turn == i+1 {
				run.ToolCalls[at].Call, pairs = pairs[0].At+1, pairs[1:]
			}
		}
	}
}
