package matrix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/report"
)

// Legend explains Symbol.
const Legend = ". pass   L loud   S silent   C crash   H hang   - skip   lower case: inherited from the control"

// Symbol is a cell in one character.
func Symbol(c record.Cell) string {
	symbol := map[record.Verdict]string{
		record.Pass: ".", record.Skip: "-", record.Loud: "L", record.Silent: "S", record.Crash: "C", record.Hang: "H",
	}[c.Verdict]
	if c.Own() != c.Verdict {
		return strings.ToLower(symbol)
	}
	return symbol
}

// Print writes the grid and the scores, and the detail of each cell if there are few.
func (r *Result) Print(t *report.Terminal) {
	if len(r.Scenarios) == 1 && len(r.Paths) == 1 {
		for _, c := range r.Cells {
			r.printDetail(t, c)
		}
		return
	}
	r.printGrid(t)
	t.Blank()
	r.printScores(t)
	t.Blank()
	for _, info := range r.Paths {
		t.Paragraph(report.Faint, "", report.Describe(info))
	}
	for _, info := range r.Missing {
		t.Paragraph(report.Warn, "", "Left out: "+info.Fix)
	}
	t.Paragraph(report.Faint, "", Scope)
	if at := slices.IndexFunc(r.Cells, func(c record.Cell) bool { return c.Own().Failed() }); at >= 0 {
		worst := slices.IndexFunc(r.Cells, func(c record.Cell) bool { return c.Own() == record.Silent })
		t.Blank()
		t.Linef(report.Plain, "Open one cell: %s", r.Cells[max(at, worst)].Again)
	}
}

func (r *Result) printGrid(t *report.Terminal) {
	nameWidth := len("advisory (not scored)")
	for _, s := range r.Scenarios {
		nameWidth = max(nameWidth, len(s.Name)+2)
	}
	header := ""
	for p := range r.Paths {
		header += fmt.Sprintf(" %2d", p+1)
	}
	for p, info := range r.Paths {
		t.Linef(report.Plain, "%*s%s%2d %s", nameWidth+1, "", strings.Repeat(" | ", p), p+1, info.Name)
	}
	class := ""
	for s, played := range r.Scenarios {
		if played.Class != class {
			class = played.Class
			title := class
			if class == scenario.Advisory {
				title += " (not scored)"
			}
			t.Linef(report.Bold, "%-*s%s", nameWidth, title, header)
		}
		spans := []report.Cell{{Text: fmt.Sprintf("%-*s", nameWidth, "  "+played.Name)}}
		for p := range r.Paths {
			spans = append(spans, report.Cell{Text: strings.Repeat(" ", 3-len(r.Modes))})
			for _, c := range r.At(s, p) {
				spans = append(spans, report.Cell{Text: Symbol(c), Style: report.StyleOf(c.Verdict)})
			}
		}
		t.Spans(append(spans, report.Cell{Text: "  " + played.Evidence.For(r.Like), Style: report.Faint})...)
	}
	t.Blank()
	t.Paragraph(report.Faint, "", r.ModeNote())
	t.Linef(report.Faint, "%s", strings.Replace(Legend, "   lower", "\nlower", 1))
}

// ModeNote says which modes a path's symbols stand for.
func (r *Result) ModeNote() string {
	if len(r.Modes) == 1 {
		return "Every cell is " + report.Mode(r.Modes[0]) + "."
	}
	return "Each path has two cells: JSON, then streamed."
}

// ScoreHeader names the columns of ScoreRow.
var ScoreHeader = []string{"path", "silent causes", "silent", "loud", "crash/hang", "inherited", "pass", "skip", "lines"}

// ScoreRow is a score as text. After the causes, its figures count scenarios.
func ScoreRow(s Score) []string {
	row := []string{s.Path}
	n := s.Scenarios
	for _, figure := range []int{len(s.Silent), n[record.Silent], n[record.Loud], n[record.Crash] + n[record.Hang], s.Inherited, n[record.Pass], n[record.Skip]} {
		row = append(row, fmt.Sprint(figure))
	}
	return append(row, lines.Tally(s.LOC).String())
}

// ScoreNote explains the scores.
const ScoreNote = "Silent causes counts distinct defects. The other figures count scored scenarios by their worst verdict in any mode; " +
	"one that fails only as its control does is inherited. Lines are agent (+bridge = total), streaming included."

func (r *Result) printScores(t *report.Terminal) {
	rows := [][]report.Cell{report.Cells(report.Bold, ScoreHeader...)}
	rows[0][1].Text, rows[0][4].Text, rows[0][5].Text = "causes", "died", "inher."
	for _, score := range r.Scores {
		row := report.Cells(report.Plain, ScoreRow(score)...)
		for i := 1; i < len(row)-1; i++ {
			row[i].Right = true
		}
		if len(score.Silent) > 0 {
			row[1].Style = report.Danger
		}
		rows = append(rows, row)
	}
	t.Table(rows)
	t.Paragraph(report.Faint, "", strings.Replace(ScoreNote, "Silent causes counts distinct defects", "Causes counts the distinct defects behind the silent failures; died is crash or hang", 1))
}
