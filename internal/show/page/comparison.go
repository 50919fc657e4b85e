package page

import (
	"cmp"
	"html/template"
	"net/url"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario/settings"
	"github.com/relay/relay/internal/show/align"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/wire/apis"
)

// runsAbreast is the most runs in one table. Each further table repeats the first run, to compare with.
const runsAbreast = 3

type comparisonView struct {
	record.Comparison
	Described []string
	Tasks     []taskView
	Sources   []pathSources
	// Changed holds the settings that the user changed. Unsent is true if a path did not send one as given.
	Changed []string
	Unsent  bool
	// Cancelled is true if a run was stopped before its end.
	Cancelled bool
}

type taskView struct {
	Name, Prompt string
	// Anchor is its address in relay serve, without the #, and so also its place in a saved page.
	Anchor       string
	Hints, Skips []string
	// Unsent names the settings that no path sent as given.
	Unsent []string
	Boards []board
}

// A board is runs of one task, side by side.
type board struct {
	Runs []runView
	Rows []rowView
}

type runView struct {
	record.Run
	Info             record.PathInfo
	Split, Timeline  []bar
	TimelineLengthMS float64
}

type rowView struct {
	align.Row
	Cells []*stepView
}

type stepView struct {
	align.Step
	MS     float64
	Bodies []Body
	// Path names the step's run, for a narrow screen, where an open step leaves its column.
	Path string
	// Waiting marks a call that has not run yet, and still may.
	Waiting bool
}

// A callView is a call's key, taken apart.
type callView struct{ Name, Arguments string }

func splitCall(key string) (call callView) {
	call.Name, call.Arguments, _ = strings.Cut(key, " ")
	return call
}

// Comparison is the page of a finished comparison, with the sources of the paths that ran.
func Comparison(c record.Comparison, ran []driver.Path) []byte { return ComparisonAt("", c, ran) }

// ComparisonAt is [Comparison] for one task that has an address in relay serve, to which its heading links.
func ComparisonAt(address string, c record.Comparison, ran []driver.Path) []byte {
	view := comparisonView{Comparison: c}
	for _, flag := range settings.Flags(c.Settings) {
		view.Changed = append(view.Changed, strings.TrimPrefix(flag, "--")) // the page has fields, not flags
	}
	view.Unsent = slices.ContainsFunc(c.Runs, func(run record.Run) bool { return run.Unsent != nil })
	view.Cancelled = slices.ContainsFunc(c.Runs, func(run record.Run) bool { return run.Ending == record.Cancelled })
	var names []string
	for _, runs := range align.ByTask(c.Runs) {
		task := newTaskView(runs, c.Paths)
		task.Anchor = cmp.Or(strings.TrimPrefix(address, "#"), task.Anchor)
		view.Tasks, names = append(view.Tasks, task), append(names, runs[0].Task)
	}
	view.Described = report.DescribeEach(c)
	for _, path := range ran {
		for _, api := range path.Info().APIs {
			if at := slices.IndexFunc(c.Runs,
				func(run record.Run) bool { return run.Path == path.Name() && run.API == api }); at >= 0 {
				view.Sources = append(view.Sources, newPathSources(path, api, c.Runs[at].Stream))
			}
		}
	}
	return Document("relay: "+safe.Clip(strings.Join(names, ", "), 80), render("comparison", view))
}

// sentByNone names the settings that no run's first request holds as given.
func sentByNone(runs []record.Run) (names []string) {
	for i, run := range slice.Keep(runs, func(run record.Run) bool { return len(run.Wire) > 0 }) {
		if i == 0 {
			names = run.Unsent
		}
		names = slice.Keep(names, func(name string) bool { return slices.Contains(run.Unsent, name) })
	}
	return names
}

func anchorOf(runs []record.Run) string {
	anchor := "run?task=" + url.QueryEscape(runs[0].Task)
	for i, run := range runs[:min(len(runs), 2)] {
		anchor += "&" + "ab"[i:i+1] + "=" + url.QueryEscape(run.Path)
	}
	if api, _ := apis.Named(runs[0].API); api != apis.Default {
		anchor += "&api=" + runs[0].API
	}
	if runs[0].Stream {
		anchor += "&stream=1"
	}
	return anchor
}

// Steps is a fragment that shows runs which have not ended: their steps so far, and no verdict.
// Such steps do not tell of pauses or users, so with lifecycle no call is taken for a hole.
func Steps(runs []record.Run, lifecycle bool) template.HTML {
	view := board{}
	for _, run := range runs {
		view.Runs = append(view.Runs, runView{Run: run})
	}
	for _, row := range align.Rows(runs) {
		if row.Label == "end" {
			continue
		}
		// One path being ahead of another is no difference.
		shown := rowView{Row: align.Row{Label: row.Label}}
		for i, step := range row.Steps {
			cell := newStepView(step, runs[i])
			if cell != nil {
				cell.Waiting = step.Kind == align.Hole && step.Turn == len(runs[i].Wire)
			}
			if cell != nil && lifecycle && step.Kind == align.Hole && !cell.Waiting {
				cell = nil
			}
			shown.Cells = append(shown.Cells, cell)
		}
		if slices.ContainsFunc(shown.Cells, func(cell *stepView) bool { return cell != nil }) {
			view.Rows = append(view.Rows, shown)
		}
	}
	return render("live", view)
}

func newTaskView(runs []record.Run, infos []record.PathInfo) taskView {
	task := taskView{Name: runs[0].Task, Prompt: runs[0].Prompt, Anchor: anchorOf(runs), Hints: report.Hints(runs)}
	if runs, task.Skips = align.Played(runs); len(runs) == 0 {
		return task
	}
	task.Unsent = sentByNone(runs)
	for others := range slices.Chunk(runs[1:], runsAbreast-1) {
		task.Boards = append(task.Boards, newBoard(append(runs[:1:1], others...), infos))
	}
	if len(runs) == 1 {
		task.Boards = []board{newBoard(runs, infos)}
	}
	return task
}

func newBoard(runs []record.Run, infos []record.PathInfo) board {
	var made board
	scale := timeScale(runs)
	for _, run := range runs {
		view := runView{
			Run: run, Split: splitBars(run.MS, scale), Timeline: timelineBars(run, scale), TimelineLengthMS: scale,
		}
		if at := slices.IndexFunc(infos, func(info record.PathInfo) bool { return info.Name == run.Path }); at >= 0 {
			view.Info = infos[at]
		}
		made.Runs = append(made.Runs, view)
	}
	for _, row := range align.Rows(runs) {
		shown := rowView{Row: row}
		for i, step := range row.Steps {
			cell := newStepView(step, runs[i])
			if cell != nil {
				cell.Bodies = stepBodies(*step, runs[i])
			}
			shown.Cells = append(shown.Cells, cell)
		}
		made.Rows = append(made.Rows, shown)
	}
	return made
}

func newStepView(step *align.Step, run record.Run) *stepView {
	if step == nil {
		return nil
	}
	view := &stepView{Step: *step, Path: run.Path}
	switch step.Kind {
	case align.Model:
		view.MS = length(run.Wire[step.Turn-1].Span)
	case align.Tool:
		view.MS = length(run.ToolCalls[step.Tool].Span)
	}
	return view
}

// stepBodies is what a step opens to. A call that no tool ran for opens to its reply, and the request that follows.
func stepBodies(step align.Step, run record.Run) []Body {
	exchange := func(turn int) []Body {
		return exchangeBodies(report.TurnName(run, turn), run.Wire[turn-1], runBodyLimit)
	}
	switch step.Kind {
	case align.Model:
		return exchange(step.Turn)
	case align.Tool:
		call := run.ToolCalls[step.Tool]
		return []Body{
			newBody("Arguments", string(call.Arguments), runBodyLimit), newBody("Output", call.Output(), runBodyLimit),
		}
	case align.Hole, align.Agent:
		if step.Turn < len(run.Wire) {
			return []Body{exchange(step.Turn)[1], exchange(step.Turn + 1)[0]}
		}
		return exchange(step.Turn)[1:]
	}
	return nil
}

// Has reports whether any of the board's runs has something for the named row.
func (b board) Has(row string) bool {
	return slices.ContainsFunc(b.Runs, func(run runView) bool {
		return map[string]bool{
			"findings": len(run.Findings) > 0 || run.Reason != "" || run.Error != "",
			"correct":  run.Correct != nil,
			"unequal":  len(run.Unequal) > 0,
		}[row]
	})
}
