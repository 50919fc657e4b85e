package hunt

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/relay/relay/internal/show/report"
)

// Print writes each find, and then how each path fared.
func (r *Result) Print(t *report.Terminal) {
	for _, find := range r.Finds {
		find.print(t)
		t.Blank()
	}
	rows := [][]report.Cell{tallyRow(report.Faint, "path", "runs", "failed", "finds", "")}
	for _, path := range r.Paths {
		note := path.Skipped
		if path.Unrepeatable > 0 {
			note = count(path.Unrepeatable, "failure") + " did not repeat"
		}
		rows = append(rows, tallyRow(report.Plain, path.Name, strconv.Itoa(path.Runs), strconv.Itoa(path.Failed), strconv.Itoa(path.Finds), note))
	}
	t.Table(rows)
	t.Blank()
	scope := "within OpenAI's documented behaviour"
	if r.Like != "" {
		scope = "with the dialects of " + r.Like
	}
	summary := fmt.Sprintf("%s from seed %d, %s.", count(len(r.Finds), "find"), r.Seed, scope)
	if r.Interrupted {
		summary += " The hunt was stopped early."
	} else if len(r.Finds) == 0 {
		summary += " To look further, change --seed, raise --runs or add --like PROVIDER."
	}
	t.Paragraph(report.Plain, "", summary)
}

func tallyRow(style report.Style, texts ...string) []report.Cell {
	row := report.Cells(style, texts...)
	for i := 1; i < len(row)-1; i++ {
		row[i].Right = true
	}
	return row
}

func (f Find) print(t *report.Terminal) {
	mode := "JSON"
	if f.BothModes {
		mode = "JSON and stream"
	} else if f.Stream {
		mode = "stream"
	}
	t.Spans(
		report.Cell{Text: fmt.Sprintf("%s, %s: ", f.Path, mode), Style: report.Bold},
		report.Cell{Text: fmt.Sprintf("%s (%s)", f.Code, f.Verdict), Style: report.StyleOf(f.Verdict)},
		report.Cell{Text: fmt.Sprintf(", first in run %d", f.Run), Style: report.Faint},
	)
	label := "needs: "
	if !f.Minimal {
		label = "not fully shrunk: "
	}
	t.Paragraph(report.Plain, "  ", label+strings.Join(f.Needs, "; "))
	t.Paragraph(report.Plain, "  ", f.Detail)
	if f.Again != "" {
		t.Linef(report.Faint, "  again: %s", f.Again)
	}
}
