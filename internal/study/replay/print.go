package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/report"
)

// Print writes what the file holds, a line for each path, and the findings.
func (r *Result) Print(t *report.Terminal) {
	t.Paragraph(report.Faint, "", strings.TrimSuffix(r.Kind+" from "+r.Provider, " from ")+"; tools are stand-ins, and nothing was executed or fetched")
	r.printConversations(t)
	for _, note := range r.Notes {
		t.Paragraph(report.Warn, "", "note: "+note)
	}
	t.Blank()
	r.printDialects(t)
	for _, summary := range r.Conversations {
		if summary.Played {
			r.printRuns(t, summary)
		}
	}
	for _, info := range r.Missing {
		t.Blank()
		t.Paragraph(report.Faint, "", "not played: "+info.Fix)
	}
}

func (r *Result) printConversations(t *report.Terminal) {
	const mostListed = 20
	if len(r.Conversations) == 1 {
		return
	}
	t.Linef(report.Plain, "It holds %d conversations; choose with --conversation N, or all:", len(r.Conversations))
	var rows [][]report.Cell
	for i, c := range r.Conversations {
		if what := safe.Clip(cmp.Or(c.Run, c.Prompt), 44); c.Played {
			rows = append(rows, report.Cells(report.Bold, "", fmt.Sprint(c.Number), what, c.size(), "played"))
		} else if i < mostListed {
			rows = append(rows, report.Cells(report.Faint, "", fmt.Sprint(c.Number), what, c.size()))
		}
	}
	if t.Table(rows); len(rows) < len(r.Conversations) {
		t.Linef(report.Faint, "  and %d more, which --json lists", len(r.Conversations)-len(rows))
	}
}

func (s Summary) size() string {
	return fmt.Sprintf("%s, %s, %s", count(s.Replies, "reply", "replies"), count(s.Calls, "call", "calls"), report.Mode(s.Stream))
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

func (r *Result) printDialects(t *report.Terminal) {
	if len(r.Dialects) == 0 {
		t.Linef(report.Plain, "No known dialect or fault in this traffic.")
		return
	}
	t.Linef(report.Bold, "Known dialects and faults in this traffic:")
	for _, dialect := range r.Dialects {
		for i, line := range report.Wrap(dialect.Name+": "+dialect.About, t.Width-4) {
			t.Linef(report.Plain, "%*s%s", 2+2*min(i, 1), "", line)
		}
	}
}

func (r *Result) printRuns(t *report.Terminal, summary Summary) {
	runs := slices.DeleteFunc(slices.Clone(r.Runs), func(run record.Run) bool { return run.Task != summary.Task })
	t.Blank()
	t.Linef(report.Bold, "%s: %s", summary.Task, summary.size())
	rows := [][]report.Cell{report.Cells(report.Faint, "", "path", "verdict", "calls run", "outcome")}
	for _, run := range runs {
		row := report.Cells(report.Plain, "", run.Path, string(run.Verdict), fmt.Sprintf("%d of %d", len(run.ToolCalls), summary.Calls), outcome(run, t.Width-44))
		if row[2].Style = report.StyleOf(run.Verdict); run.Verdict == record.Skip {
			row[3].Text = "-"
		}
		rows = append(rows, row)
	}
	t.Table(rows)
	for _, run := range runs {
		t.Findings(run.Path, run.Findings, run.Again)
	}
}

func outcome(run record.Run, width int) string {
	switch {
	case run.Verdict == record.Skip:
		return run.Reason
	case run.Error != "":
		return safe.Clip(safe.Line("error: "+run.Error), max(width, 20))
	}
	return safe.Clip(safe.Line(cmp.Or(strings.TrimSpace(run.Answer), fmt.Sprintf("no answer; stop %q", run.Stop))), max(width, 20))
}
