// Package report turns the results of runs and studies into documents.
package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/align"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/spec"
)

const (
	narrowestRun   = 30
	longestStep    = 240
	longestOutcome = 1200
)

// Comparison sets runs side by side, task by task, as many abreast as fit a width.
func Comparison(c record.Comparison, width int) (d doc.Doc) {
	timing := "the paths ran at the same time"
	if c.Isolated {
		timing = "each path ran alone"
	}
	d.Text(doc.Faint, 0, fmt.Sprintf("provider %s, model %s; %s", c.Provider, c.Model, timing))
	for _, line := range DescribeEach(c) {
		d.Text(doc.Faint, 0, line)
	}
	for _, runs := range align.ByTask(c.Runs) {
		d.Gap()
		d.Text(doc.Bold, 0, runs[0].Task+": "+safe.Clip(runs[0].Prompt, longestStep))
		runs, skips := align.Played(runs)
		d.Text(doc.Warn, 2, strings.Join(skips, "\n"))
		if len(runs) == 0 {
			continue
		}
		// Where the runs do not fit, each batch starts with the first, to compare with.
		for others := range slices.Chunk(runs[1:], max(1, (width-doc.LabelWidth)/narrowestRun-1)) {
			sideBySide(&d, append(runs[:1:1], others...))
		}
		if len(runs) == 1 {
			sideBySide(&d, runs)
		}
		addNotes(&d, runs)
	}
	return d
}

// DescribeEach is [Describe] for each path of a comparison, on each API in which it ran.
func DescribeEach(c record.Comparison) (lines []string) {
	for _, info := range c.Paths {
		for _, run := range c.Runs {
			line := Describe(info, run.API)
			if run.Path == info.Name && info.Speaks(run.API) && !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// Describe says in one line what a path is on an API.
func Describe(info record.PathInfo, api string) string {
	text := fmt.Sprintf("%s: %s on %s (%s, %s)",
		info.Name, info.Constructor, info.AdapterOn(api), info.Tested(), info.Runtime)
	if len(info.APIs) > 1 && info.Framework != "" {
		text += "; its default API is " + info.DefaultAPI
	}
	if info.AlwaysStreams {
		text += "; it cannot ask for plain JSON, so it always streams"
	}
	if info.Note != "" {
		text += ". " + info.Note
	}
	return text
}

func sideBySide(d *doc.Doc, runs []record.Run) {
	row := func(label string, cell func(record.Run) doc.Span) {
		cells := doc.Spans(doc.Faint, "  "+label)
		for _, run := range runs {
			cells = append(cells, cell(run))
		}
		d.Columns(doc.Table{Rows: [][]doc.Span{cells}})
	}
	text := func(label string, of func(record.Run) string) {
		if slices.ContainsFunc(runs, func(run record.Run) bool { return of(run) != "" }) {
			row(label, func(run record.Run) doc.Span { return doc.Span{Text: of(run)} })
		}
	}
	d.Gap()
	row("", func(run record.Run) doc.Span {
		return doc.Span{Text: run.Path + " (" + record.Manner(run.API, run.Stream) + ")", Style: doc.Bold}
	})
	for _, aligned := range align.Rows(runs) {
		addStep(d, aligned)
	}
	d.Gap()
	row("verdict", func(run record.Run) doc.Span {
		return doc.Span{Text: string(run.Verdict) + "\n" + run.Reason, Style: doc.StyleOf(run.Verdict)}
	})
	text("flagged", func(run record.Run) string {
		if run.Flagged {
			return Flagged
		}
		return ""
	})
	text("correct", correctness)
	text("calls", callSummary)
	text("tokens", tokenSummary)
	text("time", func(run record.Run) string {
		return fmt.Sprintf("%.1f ms: model %.1f, tools %.1f, loop %.1f",
			run.MS.Total, run.MS.Model, run.MS.Tools, run.MS.Loop)
	})
	text("lines", func(run record.Run) string {
		return fmt.Sprintf("%v; %s hold settings equal; %s source tokens",
			run.LOC, run.LOC.Figure(run.LOC.Equal), run.LOC.Figure(run.LOC.Tokens))
	})
	text("apart", LinesApart)
	text("it says", OwnAccount)
}

func addStep(d *doc.Doc, aligned align.Row) {
	cells := doc.Spans(doc.Faint, "  "+aligned.Label)
	if aligned.First {
		cells = doc.Spans(doc.Warn, "> "+aligned.Label)
	}
	for _, step := range aligned.Steps {
		cells = append(cells, stepCell(step))
	}
	d.Columns(doc.Table{Rows: [][]doc.Span{cells}})
	if aligned.First {
		d.Linef(doc.Warn, "%*s^ first difference", doc.LabelWidth, "")
	}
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
		parts = append(parts, safe.Clip(strings.ReplaceAll(strings.ReplaceAll(string(native), `,"`, ", "), `"`, ""),
			longestOutcome))
	}
	return strings.Join(parts, "; ")
}

func addNotes(d *doc.Doc, runs []record.Run) {
	for _, run := range runs {
		addFindings(d, run.Path+", "+run.Task, run.Findings, run.Again)
		if len(run.Unequal) > 0 {
			d.Gap()
			d.Linef(doc.Faint, "%s sent an unequal request:", run.Path)
			d.Text(doc.Faint, 2, strings.Join(run.Unequal, "\n"))
		}
	}
	for _, hint := range Hints(runs) {
		d.Gap()
		d.Linef(doc.Warn, "%s", hint)
	}
}

// addFindings adds each finding about a subject, and the command that repeats it.
func addFindings(d *doc.Doc, subject string, findings []record.Finding, again string) {
	for _, finding := range findings {
		d.Gap()
		d.Linef(doc.StyleOf(record.Worse(finding.Verdict, record.Loud)), "%s: %s", subject, finding.Code)
		d.Text(doc.Plain, 2, Explain(finding))
	}
	if len(findings) > 0 && again != "" {
		d.Linef(doc.Plain, "  again: %s", again)
	}
}

// Explain is a finding's detail, and what follows from it.
func Explain(finding record.Finding) string {
	text := finding.Detail
	switch {
	case finding.Bytes != nil && finding.Verdict == record.Silent:
		text += "\nthe client was not told"
	case finding.EndedBadly:
		text += "\nthe caller was not told of that"
	case finding.Verdict == record.Silent:
		text += "\nthe run still reported success"
	case finding.Verdict == record.Pass:
		text += "\nshown only: it does not change the verdict here"
	}
	if finding.Inherited != "" {
		text += "\ninherited: it also happens in " + finding.Inherited
	}
	return text
}

// BothSides shows the bytes that a finding about a gateway rests on. For any other, it returns "".
func BothSides(finding record.Finding) string {
	b := finding.Bytes
	if b == nil {
		return ""
	}
	return fmt.Sprintf("the %s sent:\n  %s\nthe %s got:\n  %s", b.From, strings.ReplaceAll(b.Sent, "\n", "\n  "),
		b.From.Other(), strings.ReplaceAll(b.Arrived, "\n", "\n  "))
}

// Hints returns each distinct hint of the runs.
func Hints(runs []record.Run) (hints []string) {
	for _, run := range runs {
		if run.Hint != "" && !slices.Contains(hints, run.Hint) {
			hints = append(hints, run.Hint)
		}
	}
	return hints
}
