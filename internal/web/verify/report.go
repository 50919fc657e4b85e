package verify

import (
	"fmt"
	"strings"

	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/wire/apis"
)

// Report has one row for each run, then what failed, and apart from that what the model got wrong.
func (e *Evidence) Report() (d doc.Doc) {
	d.Text(doc.Faint, 0, fmt.Sprintf("provider %s, model %s", e.Provider, e.Model))
	table := doc.Table{
		Head:    []string{"task", "path", "api", "verdict", "model calls", "tools", "ms", "lines", "check"},
		Numbers: []int{4, 5, 6},
	}
	var problems, slips []string
	for i, made := range e.Checks {
		run, check := e.Runs[i], doc.Span{Text: "ok", Style: doc.Good}
		if !made.OK {
			check = doc.Span{Text: "FAILED", Style: doc.Danger}
		} else if made.Expected != "" {
			check.Text = fmt.Sprintf("ok: %s, as expected", made.Expected)
		}
		table.Rows = append(table.Rows, append(doc.Spans(doc.Plain, run.Task, run.Path, run.API, string(run.Verdict),
			fmt.Sprint(run.ModelCalls), fmt.Sprint(len(run.ToolCalls)), fmt.Sprintf("%.1f", run.MS.Total),
			run.LOC.String()), check))
		subject := run.Path + ", " + run.Task
		if run.API != apis.Default.Info().Name {
			subject += ", " + run.API
		}
		for _, problem := range made.Problems {
			problems = append(problems, subject+": "+problem)
		}
		if made.Model != "" {
			slips = append(slips, subject+": "+made.Model)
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
