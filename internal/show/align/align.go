// Package align lays the runs of one task side by side, step by step.
package align

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// The kinds of Step. A Hole is a call that the model asked for and that did not run.
const (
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
}

// A Row holds one step of each run, or nil where a run has none.
type Row struct {
	Label   string
	Steps   []*Step
	Differs bool
	// First marks the first row that differs.
	First bool

	turn int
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
			label, name, turn := "end", "", len(run.Wire)+1<<30
			switch step.Kind {
			case Model:
				label, turn = fmt.Sprint("model ", step.Turn), step.Turn
			case Tool, Hole:
				name, _, _ = strings.Cut(step.Title, " ")
				label, turn = "tool", step.Turn
			}
			key := fmt.Sprint(step.Turn, label, name)
			seen[key]++
			key += fmt.Sprint("#", seen[key])
			if _, ok := position[key]; !ok {
				position[key] = len(rows)
				rows = append(rows, Row{Label: label, Steps: make([]*Step, len(runs)), turn: turn})
			}
			rows[position[key]].Steps[column] = &step
		}
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(a.turn, b.turn) })
	found := false
	for i, row := range rows {
		rows[i].Differs = slices.ContainsFunc(row.Steps, func(step *Step) bool { return gist(step) != gist(row.Steps[0]) })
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

func steps(run record.Run) []Step {
	var all []Step
	for i, exchange := range run.Wire {
		all = append(append(all, modelStep(i+1, exchange.Said)), toolSteps(run, i+1)...)
	}
	if run.Error != "" {
		return append(all, Step{Kind: Error, Title: cmp.Or(run.ErrorClass, string(run.Ending), "error"), Detail: run.Error, Failed: true, Tool: -1})
	}
	return append(all, Step{Kind: Answer, Title: "answer", Detail: cmp.Or(run.Answer, "(empty)"), Tool: -1})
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

// toolSteps lists a turn's calls in the model's order, as the judge paired them with tool runs, then any tool that ran unasked.
func toolSteps(run record.Run, turn int) (steps []Step) {
	for _, call := range run.Wire[turn-1].Said.Calls {
		steps = append(steps, Step{Kind: Hole, Title: wire.Key(call.Name, call.Arguments), Detail: "never ran", Turn: turn, Tool: -1})
	}
	for i, ran := range run.ToolCalls {
		if ran.Turn != turn {
			continue
		}
		step := Step{Kind: Tool, Title: wire.Key(ran.Name, string(ran.Arguments)), Detail: ran.Output(), Failed: ran.Error != "", Turn: turn, Tool: i}
		if ran.Call > 0 {
			steps[ran.Call-1] = step
		} else {
			steps = append(steps, step)
		}
	}
	return steps
}
