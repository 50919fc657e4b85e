package verify

import (
	"fmt"
	"strings"

	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/show/report"
)

// Report has one row for each run, then what failed, and apart from that what the model got wrong.
func (e *Evidence) Report() (d doc.Doc) {
	d.Text(doc.Faint, 0, fmt.Sprintf("provider %s, model %s", e.Provider, e.Model))
	table := doc.Table{Head: []string{"task", "path", "verdict", "model calls", "tools", "ms", "lines", "check"}, Numbers: []int{3, 4, 5}}
	var problems, slips []string
	for i, made := range e.Checks {
		run, check := e.Runs[i], doc.Span{Text: "ok", Style: doc.Good}
		if !made.OK {
			check = doc.Span{Text: "FAILED", Style: doc.Danger}
		} else if made.Expected != "" {
			check.Text = fmt.Sprintf("ok: %s, as expected", made.Expected)
		}
		table.Rows = append(table.Rows, append(doc.Spans(doc.Plain, run.Task, run.Path, string(run.Verdict),
			fmt.Sprint(run.ModelCalls), fmt.Sprint(len(run.ToolCalls)), fmt.Sprintf("%.1f", run.MS.Total), run.LOC.String()), check))
		for _, problem := range made.Problems {
			problems = append(problems, fmt.Sprintf("%s, %s: %s", run.Path, run.Task, problem))
		}
		if made.Model != "" {
			slips = append(slips, fmt.Sprintf("%s, %s: %s", run.Path, run.Task, made.Model))
		}
	}
	d.Table(table)
	list := func(style doc.Style, title string, items []string) {
		if len(items) > 0 {
			d.Gap()
			d.Heading(1, style, title)
			d.Text(doc.Plain, 2, strings.Join(items, "\n"))
		}
	}
	list(doc.Danger, "Failed:", problems)
	list(doc.Warn, "The model's doing, which fails nothing:", slips)
	list(doc.Warn, "What to change:", report.Hints(e.Runs))
	list(doc.Warn, "Left out:", e.LeftOut)
	return d
}
