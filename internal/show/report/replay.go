package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/study/replay"
)

// Replay reports what a file holds, a line for each path, and the findings.
func Replay(r *replay.Result, width int) (d doc.Doc) {
	d.Text(doc.Faint, 0, strings.TrimSuffix(r.Kind+" from "+r.Provider, " from ")+"; tools are stand-ins, and nothing was executed or fetched")
	if len(r.Conversations) > 1 {
		addConversations(&d, r.Conversations)
	}
	for _, note := range r.Notes {
		d.Text(doc.Warn, 0, "note: "+note)
	}
	d.Gap()
	if len(r.Dialects) == 0 {
		d.Linef(doc.Plain, "No known dialect or fault in this traffic.")
	} else {
		d.Heading(1, doc.Bold, "Known dialects and faults in this traffic:")
	}
	for _, dialect := range r.Dialects {
		d.Item(2, doc.Span{Text: dialect.Name + ": " + dialect.About})
	}
	for _, summary := range r.Conversations {
		if summary.Played {
			addReplayed(&d, summary, slices.DeleteFunc(slices.Clone(r.Runs), func(run record.Run) bool { return run.Task != summary.Task }), width)
		}
	}
	for _, info := range r.Missing {
		d.Gap()
		d.Text(doc.Faint, 0, "not played: "+info.Fix)
	}
	return d
}

func addConversations(d *doc.Doc, all []replay.Summary) {
	const mostListed = 20
	d.Linef(doc.Plain, "It holds %d conversations; choose with --conversation N, or all:", len(all))
	var table doc.Table
	for i, c := range all {
		if what := safe.Clip(cmp.Or(c.Run, c.Prompt), 44); c.Played {
			table.Rows = append(table.Rows, doc.Spans(doc.Bold, "", fmt.Sprint(c.Number), what, sizeOf(c), "played"))
		} else if i < mostListed {
			table.Rows = append(table.Rows, doc.Spans(doc.Faint, "", fmt.Sprint(c.Number), what, sizeOf(c)))
		}
	}
	d.Table(table)
	if len(table.Rows) < len(all) {
		d.Linef(doc.Faint, "  and %d more, which --json lists", len(all)-len(table.Rows))
	}
}

func sizeOf(s replay.Summary) string {
	return fmt.Sprintf("%s, %s, %s", safe.Count(s.Replies, "reply"), safe.Count(s.Calls, "call"), inAPI(record.ModeName(s.Stream), s.API))
}

func addReplayed(d *doc.Doc, summary replay.Summary, runs []record.Run, width int) {
	d.Gap()
	d.Heading(1, doc.Bold, summary.Task+": "+sizeOf(summary))
	table := doc.Table{Head: []string{"", "path", "verdict", "calls run", "outcome"}}
	for _, run := range runs {
		ran := fmt.Sprintf("%d of %d", len(run.ToolCalls), summary.Calls)
		end := cmp.Or(strings.TrimSpace(run.Answer), fmt.Sprintf("no answer; stop %q", run.Stop))
		if run.Error != "" {
			end = "error: " + run.Error
		}
		end = safe.Brief(end, max(width-44, 20))
		if run.Verdict == record.Skip {
			ran, end = "-", run.Reason
		}
		table.Add("", run.Path, string(run.Verdict), ran, end)[2].Style = doc.StyleOf(run.Verdict)
	}
	d.Table(table)
	for _, run := range runs {
		addFindings(d, run.Path, run.Findings, run.Again)
	}
}
