package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/align"
	"github.com/relay/relay/spec"
)

const (
	labelWidth     = 12
	narrowestRun   = 30
	longestStep    = 240
	longestOutcome = 1200
)

// Comparison writes runs side by side, task by task.
func (t *Terminal) Comparison(c record.Comparison) {
	timing := "the paths ran at the same time"
	if c.Isolated {
		timing = "each path ran alone"
	}
	t.Paragraph(Faint, "", fmt.Sprintf("provider %s, model %s; %s", c.Provider, c.Model, timing))
	for _, info := range c.Paths {
		t.Paragraph(Faint, "", Describe(info))
	}
	for _, runs := range align.ByTask(c.Runs) {
		t.Blank()
		t.Paragraph(Bold, "", runs[0].Task+": "+safe.Clip(runs[0].Prompt, longestStep))
		// Where the runs do not fit, each batch starts with the first, to compare with.
		for others := range slices.Chunk(runs[1:], max(1, (t.Width-labelWidth)/narrowestRun-1)) {
			t.sideBySide(append(runs[:1:1], others...))
		}
		if len(runs) == 1 {
			t.sideBySide(runs)
		}
		t.notes(runs)
	}
}

// Describe says in one line what a path is.
func Describe(info record.PathInfo) string {
	text := fmt.Sprintf("%s: %s on %s (%s)", info.Name, info.Constructor, info.Adapter,
		strings.TrimSpace(fmt.Sprintf("%s %s, %s", cmp.Or(info.Framework, "relay"), info.Version, info.Runtime)))
	if info.AlwaysStreams {
		text += "; it cannot ask for plain JSON, so it always streams"
	}
	if info.Note != "" {
		text += ". " + info.Note
	}
	return text
}

func (t *Terminal) sideBySide(runs []record.Run) {
	row := func(label string, cell func(record.Run) Cell) {
		var cells []Cell
		for _, run := range runs {
			cells = append(cells, cell(run))
		}
		t.columns(Cell{Text: "  " + label, Style: Faint}, cells)
	}
	text := func(label string, of func(record.Run) string) {
		if slices.ContainsFunc(runs, func(run record.Run) bool { return of(run) != "" }) {
			row(label, func(run record.Run) Cell { return Cell{Text: of(run)} })
		}
	}
	t.Blank()
	row("", func(run record.Run) Cell { return Cell{Text: run.Path + " (" + Mode(run.Stream) + ")", Style: Bold} })
	for _, aligned := range align.Rows(runs) {
		t.step(aligned)
	}
	t.Blank()
	row("verdict", func(run record.Run) Cell {
		return Cell{Text: string(run.Verdict) + "\n" + run.Reason, Style: StyleOf(run.Verdict)}
	})
	text("correct", correctness)
	text("calls", callSummary)
	text("tokens", tokenSummary)
	text("time", func(run record.Run) string {
		return fmt.Sprintf("%.1f ms: model %.1f, tools %.1f, loop %.1f", run.MS.Total, run.MS.Model, run.MS.Tools, run.MS.Loop)
	})
	text("lines", func(run record.Run) string {
		return fmt.Sprintf("%v; %d hold settings equal; %d source tokens", lines.Tally(run.LOC), run.LOC.Equal, run.LOC.Tokens)
	})
	text("it says", OwnAccount)
}

func (t *Terminal) step(aligned align.Row) {
	label := Cell{Text: "  " + aligned.Label, Style: Faint}
	if aligned.First {
		label = Cell{Text: "> " + aligned.Label, Style: Warn}
	}
	var cells []Cell
	for _, step := range aligned.Steps {
		cells = append(cells, stepCell(step))
	}
	if t.columns(label, cells); aligned.First {
		t.Linef(Warn, "%*s^ first difference", labelWidth, "")
	}
}

func stepCell(step *align.Step) Cell {
	if step == nil {
		return Cell{Text: "-", Style: Faint}
	}
	title, detail := safe.Clip(step.Title, longestStep), safe.Clip(strings.Join(strings.Fields(step.Detail), " "), longestStep)
	switch step.Kind {
	case align.Hole:
		return Cell{Text: "NEVER RAN: " + title, Style: Danger}
	case align.Tool:
		return Cell{Text: title + " -> " + detail}
	case align.Answer:
		return Cell{Text: safe.Clip(step.Detail, 4*longestOutcome)}
	case align.Error:
		return Cell{Text: title + ": " + safe.Clip(step.Detail, longestOutcome), Style: Warn}
	}
	return Cell{Text: title + "\n" + detail}
}

func (t *Terminal) columns(label Cell, cells []Cell) {
	width := (t.Width - labelWidth) / len(cells)
	wrapped, height := make([][]string, len(cells)), 1
	for i, cell := range cells {
		wrapped[i] = Wrap(cell.Text, width-2)
		height = max(height, len(wrapped[i]))
	}
	for line := range height {
		spans := []Cell{{Text: runewidth.FillRight(label.Text, labelWidth), Style: label.Style}}
		for i, cell := range cells {
			if cell.Text = ""; line < len(wrapped[i]) {
				cell.Text = wrapped[i][line]
			}
			spans = append(spans, cell, Cell{Text: strings.Repeat(" ", max(0, width-runewidth.StringWidth(cell.Text)))})
		}
		t.Spans(spans...)
		label.Text = ""
	}
}

// Mode names how a run's replies were sent.
func Mode(stream bool) string {
	if stream {
		return "streamed"
	}
	return "JSON"
}

func correctness(run record.Run) string {
	switch {
	case run.Correct == nil:
		return ""
	case *run.Correct:
		return "yes"
	case run.Verdict == record.Pass:
		return "no: the model's doing, not the loop's"
	}
	return "no"
}

func callSummary(run record.Run) string {
	var order []string
	for _, call := range run.ToolCalls {
		order = append(order, call.Name)
	}
	summary := fmt.Sprintf("%d model, %d tool", run.ModelCalls, len(run.ToolCalls))
	if order != nil {
		summary += ": " + safe.Clip(strings.Join(order, ", "), longestStep)
	}
	return summary
}

func tokenSummary(run record.Run) string {
	if run.Usage == nil {
		return "not given"
	}
	if run.Estimated {
		return tokens(run.Usage) + " (estimated)"
	}
	return tokens(run.Usage)
}

func tokens(usage *spec.Usage) string { return fmt.Sprintf("%d in, %d out", usage.Input, usage.Output) }

// OwnAccount sums up what a path reports about its run.
func OwnAccount(run record.Run) string {
	var parts []string
	if run.Stop != "" {
		parts = append(parts, fmt.Sprintf("stop %q", run.Stop))
	}
	if len(run.Trace) > 0 {
		models := 0
		for _, step := range run.Trace {
			if step.Kind == spec.ModelStep {
				models++
			}
		}
		parts = append(parts, fmt.Sprintf("traced %d model, %d tool", models, len(run.Trace)-models))
	}
	if run.ReportedUsage != nil {
		parts = append(parts, tokens(run.ReportedUsage))
	}
	if len(run.Native) > 0 {
		native, _ := json.Marshal(run.Native) // it came from JSON
		parts = append(parts, safe.Clip(strings.ReplaceAll(strings.ReplaceAll(string(native), `,"`, ", "), `"`, ""), longestOutcome))
	}
	return strings.Join(parts, "; ")
}

func (t *Terminal) notes(runs []record.Run) {
	var hints []string
	for _, run := range runs {
		t.Findings(run.Path+", "+run.Task, run.Findings, run.Again)
		if len(run.Unequal) > 0 {
			t.Blank()
			t.Linef(Faint, "%s sent an unequal request:", run.Path)
			t.Paragraph(Faint, "  ", strings.Join(run.Unequal, "\n"))
		}
		if run.Hint != "" && !slices.Contains(hints, run.Hint) {
			hints = append(hints, run.Hint)
		}
	}
	for _, hint := range hints {
		t.Blank()
		t.Linef(Warn, "%s", hint)
	}
}

// Findings writes each finding about a subject, and the command that repeats it.
func (t *Terminal) Findings(subject string, findings []record.Finding, again string) {
	for _, finding := range findings {
		t.Blank()
		t.Linef(StyleOf(record.Worse(finding.Verdict, record.Loud)), "%s: %s", subject, finding.Code)
		t.Paragraph(Plain, "  ", Explain(finding))
	}
	if len(findings) > 0 && again != "" {
		t.Linef(Plain, "  again: %s", again)
	}
}

// Explain is a finding's detail, and what follows from it.
func Explain(finding record.Finding) string {
	text := finding.Detail
	switch finding.Verdict {
	case record.Silent:
		text += "\nthe run still reported success"
	case record.Pass:
		text += "\nshown only: it does not change the verdict here"
	}
	if finding.Inherited != "" {
		text += "\ninherited: it also happens in " + finding.Inherited
	}
	return text
}
