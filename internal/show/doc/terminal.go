package doc

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
	"golang.org/x/term"

	"github.com/relay/relay/internal/base/safe"
)

// A Terminal writes documents as plain or coloured text.
type Terminal struct {
	// Width is in columns. A report may use it to choose how much to set side by side.
	Width  int
	out    *bufio.Writer
	colour bool
}

// NewTerminal fits the width of out, and uses colour if it is a terminal and NO_COLOR is not set.
func NewTerminal(out io.Writer) *Terminal {
	t := &Terminal{out: bufio.NewWriter(out), Width: 100}
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		t.colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width >= 40 {
			t.Width = min(width, 160)
		}
	}
	return t
}

// LabelWidth is the room that [Doc.Columns] gives its labels.
const LabelWidth = 12

// Write writes a document.
func (t *Terminal) Write(d Doc) error {
	for _, b := range d.blocks {
		indent := Span{Text: strings.Repeat(" ", b.indent)}
		switch b.kind {
		case heading, line, gap:
			t.line(append([]Span{indent}, b.spans...)...)
		case text:
			for _, words := range wrap(b.text(), t.Width-b.indent) {
				t.line(indent, Span{Text: words, Style: b.spans[0].Style})
			}
		case item:
			// Further lines hang, so that it shows where each entry begins.
			t.line(indent, Span{Text: strings.Join(wrap(b.text(), t.Width-b.indent-2), "\n  "+indent.Text)})
		case code:
			t.line(indent, Span{Text: strings.ReplaceAll(b.text(), "\n", "\n"+indent.Text)})
		case table:
			t.table(b.table)
		case columns:
			for _, row := range b.table.Rows {
				t.columns(row[0], row[1:])
			}
		}
	}
	return t.out.Flush()
}

var ansi = map[Style]string{Bold: "1", Faint: "2", Good: "32", Warn: "33", Danger: "1;31"}

func (t *Terminal) line(spans ...Span) {
	var line strings.Builder
	for _, span := range spans {
		if text := safe.Terminal(span.Text); t.colour && ansi[span.Style] != "" {
			fmt.Fprintf(&line, "\x1b[%sm%s\x1b[0m", ansi[span.Style], text)
		} else {
			line.WriteString(text)
		}
	}
	_, _ = fmt.Fprintln(t.out, safe.Inert(strings.TrimRight(line.String(), " "))) // Flush returns the first error
}

// padding fills what text leaves of a width.
func padding(text string, width int) Span {
	return Span{Text: strings.Repeat(" ", max(0, width-runewidth.StringWidth(text)))}
}

func (t *Terminal) table(table Table) {
	rows, widths := table.Rows, map[int]int{}
	if table.Head != nil {
		rows = append([][]Span{Spans(Bold, table.Head...)}, rows...)
	}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], runewidth.StringWidth(safe.Line(cell.Text)))
		}
	}
	for _, row := range rows {
		var spans []Span
		for i, cell := range row {
			cell.Text = safe.Line(cell.Text)
			if slices.Contains(table.Numbers, i) {
				spans = append(spans, padding(cell.Text, widths[i]), cell, Span{Text: "  "})
			} else {
				spans = append(spans, cell, padding(cell.Text, widths[i]+2))
			}
		}
		t.line(spans...)
	}
}

func (t *Terminal) columns(label Span, cells []Span) {
	width := (t.Width - LabelWidth) / len(cells)
	wrapped, height := make([][]string, len(cells)), 1
	for i, cell := range cells {
		wrapped[i] = wrap(cell.Text, width-2)
		height = max(height, len(wrapped[i]))
	}
	for line := range height {
		spans := []Span{label, padding(label.Text, LabelWidth)}
		for i, cell := range cells {
			cell.Text = ""
			if line < len(wrapped[i]) {
				cell.Text = wrapped[i][line]
			}
			spans = append(spans, cell, padding(cell.Text, width))
		}
		t.line(spans...)
		label.Text = ""
	}
}

// wrap makes text safe and breaks it into lines, at spaces where it can.
func wrap(text string, width int) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(safe.Terminal(text), "\n") {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			if line != "" && runewidth.StringWidth(line+" "+word) <= width {
				line += " " + word
				continue
			}
			if line != "" {
				lines = append(lines, line)
			}
			pieces := strings.Split(runewidth.Wrap(word, max(width, 2)), "\n")
			lines, line = append(lines, pieces[:len(pieces)-1]...), pieces[len(pieces)-1]
		}
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}
