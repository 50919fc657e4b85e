// Package report writes results for a terminal.
package report

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/mattn/go-runewidth"
	"golang.org/x/term"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/record"
)

// A Terminal writes text that is safe to show. Colour only ever repeats what the words say.
type Terminal struct {
	out    io.Writer
	Width  int
	colour bool
	err    error
}

// NewTerminal fits the width of out, and uses colour if it is a terminal and NO_COLOR is not set.
func NewTerminal(out io.Writer) *Terminal {
	t := &Terminal{out: out, Width: 100}
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		t.colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width >= 40 {
			t.Width = min(width, 160)
		}
	}
	return t
}

// Err returns the first error in writing.
func (t *Terminal) Err() error { return t.err }

// A Style is an ANSI text attribute.
type Style string

// The styles.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Faint  Style = "2"
	Good   Style = "32"
	Warn   Style = "33"
	Danger Style = "1;31"
)

// StyleOf returns the style of a verdict.
func StyleOf(verdict record.Verdict) Style {
	switch verdict {
	case record.Pass:
		return Good
	case record.Loud:
		return Warn
	case record.Skip:
		return Faint
	}
	return Danger
}

// A Cell is text with a style.
type Cell struct {
	Text  string
	Style Style
	Right bool
}

// Spans writes one line made of cells.
func (t *Terminal) Spans(cells ...Cell) {
	var line strings.Builder
	for _, cell := range cells {
		if text := safe.Terminal(cell.Text); t.colour && cell.Style != Plain {
			fmt.Fprintf(&line, "\x1b[%sm%s\x1b[0m", cell.Style, text)
		} else {
			line.WriteString(text)
		}
	}
	if _, err := fmt.Fprintln(t.out, strings.TrimRight(line.String(), " ")); t.err == nil {
		t.err = err
	}
}

// Linef writes one line, unwrapped, so that a command in it can be copied.
func (t *Terminal) Linef(style Style, format string, args ...any) {
	t.Spans(Cell{Text: fmt.Sprintf(format, args...), Style: style})
}

// Blank writes an empty line.
func (t *Terminal) Blank() { t.Spans() }

// Paragraph writes text wrapped to the width, each line after indent.
func (t *Terminal) Paragraph(style Style, indent, text string) {
	for _, line := range Wrap(text, t.Width-len(indent)) {
		t.Linef(style, "%s%s", indent, line)
	}
}

// Table writes rows in columns as wide as their widest cell.
func (t *Terminal) Table(rows [][]Cell) {
	var widths []int
	for _, row := range rows {
		for i := range row {
			if row[i].Text = safe.Line(row[i].Text); i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], runewidth.StringWidth(row[i].Text))
		}
	}
	for _, row := range rows {
		var spans []Cell
		for i, cell := range row {
			padding := Cell{Text: strings.Repeat(" ", widths[i]-runewidth.StringWidth(cell.Text))}
			if cell.Right {
				spans = append(spans, padding, cell, Cell{Text: "  "})
			} else {
				spans = append(spans, cell, padding, Cell{Text: "  "})
			}
		}
		t.Spans(spans...)
	}
}

// Cells returns a row in one style.
func Cells(style Style, texts ...string) []Cell {
	row := make([]Cell, len(texts))
	for i, text := range texts {
		row[i] = Cell{Text: text, Style: style}
	}
	return row
}

// Wrap makes text safe and breaks it into lines, at spaces where it can.
func Wrap(text string, width int) []string {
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
