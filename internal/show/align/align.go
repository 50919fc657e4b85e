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

// The kinds of Step.
const (
	Prompt   = "prompt"
	User     = "user" // another user's prompt, asked at the same time as the one before it
	Model    = "model"
	Tool     = "tool"
	Agent    = "agent" // a call that a second agent took up
	Hole     = "hole"  // a call that the model asked for, that was due to run, and that did not
	Held     = "held"  // a call that needs no approval, and has not run since another waits for one
	Pause    = "pause"
	Restart  = "restart"
	Decision = "decision"
	Answer   = "answer"
	Error    = "error"
	Waits    = "waits" // the end of a run that got no decision
)

// A Step is what one run did in one row, as relay saw it from outside.
type Step struct {
	Kind   string
	Title  string
	Detail string
	// Failed marks a reply or a tool that gave an error, or a decision that refused.
	Failed bool
	// Excused marks a Hole in a run that did not fail.
	Excused bool
	// Agent names the second agent that sent the request, or that took up the call.
	Agent string
	// Calls lists those that wait in a Pause.
	Calls []string
	// Turn is the number of the reply that the step is or follows, from 1; 0 for the run's end.
	Turn int
	// Tool indexes the run's tool calls, or is -1.
	Tool int

	position
	// asked names what a reply calls, with each agent under its own name.
	asked string
}

// A position orders the steps of different runs.
type position struct {
	// round counts the prompts from 0, and place is Turn counted within that prompt, as findings count it.
	round, place int
	// phase orders what follows one reply: tools, a pause, a restart, decisions, and tools again.
	phase int
}

// Label names the step's row.
func (s Step) Label() string {
	switch s.Kind {
	case Prompt, User:
		return fmt.Sprint(s.Kind, " ", s.round+1)
	case Model:
		return fmt.Sprint("model ", s.place)
	case Hole, Held:
		return Tool
	case Answer, Error, Waits:
		return "end"
	}
	return s.Kind
}

// A Row holds one step of each run, or nil where a run has none.
type Row struct {
	Label   string
	Steps   []*Step
	Differs bool
	// First marks the first row that differs.
	First bool

	position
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
	rowOf := map[string]int{}
	for column, run := range runs {
		seen := map[string]int{}
		for _, step := range Steps(run) {
			label, name := step.Label(), ""
			if label == Tool || label == Decision {
				name, _, _ = strings.Cut(step.Title, " ")
			}
			key := fmt.Sprint(step.position, label, name)
			seen[key]++
			key += fmt.Sprint("#", seen[key])
			if _, ok := rowOf[key]; !ok {
				rowOf[key] = len(rows)
				rows = append(rows, Row{Label: label, Steps: make([]*Step, len(runs)), position: step.position})
			}
			rows[rowOf[key]].Steps[column] = &step
		}
	}
	slices.SortStableFunc(rows, func(a, b Row) int {
		return cmp.Or(a.round-b.round, cmp.Compare(a.place, b.place), a.phase-b.phase)
	})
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

// gist leaves out the clock, which moves between runs, the wording of a run's error,
// and how a framework spells the call of an agent.
func gist(step *Step) string {
	switch {
	case step == nil:
		return ""
	case step.Kind == Error:
		return Error
	case step.Kind == Agent:
		return Agent + step.Agent
	}
	title := step.Title
	if !step.Failed {
		title = cmp.Or(step.asked, title)
	}
	text := fmt.Sprint(step.Kind, step.Agent, title, step.Calls, strings.TrimSpace(step.Detail))
	return timestamp.ReplaceAllString(text, "")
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
