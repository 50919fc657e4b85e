package verify

import (
	"fmt"
	"slices"

	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/show/report"
)

// Print writes one row for each run, then what failed, and apart from that what the model got wrong.
func (e *Evidence) Print(t *report.Terminal) {
	t.Paragraph(report.Faint, "", fmt.Sprintf("provider %s, model %s", e.Provider, e.Model))
	rows := [][]report.Cell{report.Cells(report.Bold, "task", "path", "verdict", "model calls", "tools", "ms", "lines", "check")}
	var problems, slips, hints []string
	for i, made := range e.Checks {
		run, outcome := e.Runs[i], report.Cell{Text: "ok", Style: report.Good}
		if !made.OK {
			outcome = report.Cell{Text: "FAILED", Style: report.Danger}
		} else if made.Expected != "" {
			outcome.Text = fmt.Sprintf("ok: %s, as expected", made.Expected)
		}
		row := report.Cells(report.Plain, run.Task, run.Path, string(run.Verdict), fmt.Sprint(run.ModelCalls), fmt.Sprint(len(run.ToolCalls)),
			fmt.Sprintf("%.1f", run.MS.Total), lines.Tally(run.LOC).String())
		row[3].Right, row[4].Right, row[5].Right = true, true, true
		rows = append(rows, append(row, outcome))
		for _, problem := range made.Problems {
			problems = append(problems, fmt.Sprintf("%s, %s: %s", run.Path, run.Task, problem))
		}
		if made.Model != "" {
			slips = append(slips, fmt.Sprintf("%s, %s: %s", run.Path, run.Task, made.Model))
		}
		if run.Hint != "" && !slices.Contains(hints, run.Hint) {
			hints = append(hints, run.Hint)
		}
	}
	t.Table(rows)
	printList(t, report.Danger, "Failed:", problems)
	printList(t, report.Warn, "The model's doing, which fails nothing:", slips)
	printList(t, report.Warn, "What to change:", hints)
	printList(t, report.Warn, "Left out:", e.LeftOut)
}

func printList(t *report.Terminal, style report.Style, title string, items []string) {
	if len(items) == 0 {
		return
	}
	t.Blank()
	t.Linef(style, "%s", title)
	for _, item := range items {
		t.Paragraph(report.Plain, "  ", item)
	}
}
