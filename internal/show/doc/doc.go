// Package doc is a report that can be written to a terminal, as Markdown or as HTML.
//
//	var d doc.Doc
//	d.Heading(1, doc.Bold, "Scores")
//	d.Table(doc.Table{Head: []string{"path", "pass"}, Rows: rows})
//	err := doc.NewTerminal(os.Stdout).Write(d)
//
// Whatever is added stays text in all three.
package doc

import (
	"cmp"
	"fmt"
	"html/template"
	"strings"

	"github.com/relay/relay/internal/record"
)

// A Doc is a list of blocks. The zero value is empty and ready to use.
type Doc struct{ blocks []block }

type block struct {
	kind kind
	// level is a heading's depth, from 1. Indent is in columns, and shows only in a terminal.
	level, indent int
	spans         []Span
	table         Table
	figure        template.HTML
}

type kind int

const (
	heading kind = iota
	text
	item
	line
	code
	gap
	table
	columns
	figure
)

func (b block) text() string {
	var all strings.Builder
	for _, span := range b.spans {
		all.WriteString(span.Text)
	}
	return all.String()
}

// A Span is text in one style.
type Span struct {
	Text  string
	Style Style
	// Link is the relative name of another Markdown file, so only Markdown shows it. Anchor is a place in that.
	Link, Anchor string
}

// A Style only ever repeats what the words say, so a form that lacks it loses nothing.
type Style int

// The styles.
const (
	Plain Style = iota
	Bold
	Faint
	Mono
	Good
	Warn
	Danger
)

// StyleOf returns the style of a verdict.
func StyleOf(verdict record.Verdict) Style {
	return cmp.Or(map[record.Verdict]Style{record.Pass: Good, record.Loud: Warn, record.Skip: Faint}[verdict], Danger)
}

// Spans returns each text in one style.
func Spans(style Style, texts ...string) []Span {
	spans := make([]Span, len(texts))
	for i, text := range texts {
		spans[i] = Span{Text: text, Style: style}
	}
	return spans
}

// A Table has a span in each cell. Its head may be left out.
type Table struct {
	Head []string
	Rows [][]Span
	// Numbers lists the columns that are set to the right, from 0.
	Numbers []int
}

// Add adds a plain row, and returns it so that a cell can be given a style.
func (t *Table) Add(cells ...string) []Span {
	t.Rows = append(t.Rows, Spans(Plain, cells...))
	return t.Rows[len(t.Rows)-1]
}

func (d *Doc) add(b block) { d.blocks = append(d.blocks, b) }

// Append adds all of another document.
func (d *Doc) Append(other Doc) { d.blocks = append(d.blocks, other.blocks...) }

// Heading opens a section. In HTML, one in a verdict's style is set off as a notice.
func (d *Doc) Heading(level int, style Style, title string) {
	d.add(block{kind: heading, level: level, indent: 2 * (level - 1), spans: Spans(style, title)})
}

// Text adds a paragraph, unless it is empty. A terminal wraps it, and every form keeps its line breaks.
func (d *Doc) Text(style Style, indent int, words string) {
	if words != "" {
		d.add(block{kind: text, indent: indent, spans: Spans(style, words)})
	}
}

// Item adds an entry of a list.
func (d *Doc) Item(indent int, spans ...Span) { d.add(block{kind: item, indent: indent, spans: spans}) }

// Line adds a line that is never wrapped, so that a command in it can be copied.
func (d *Doc) Line(spans ...Span) { d.add(block{kind: line, spans: spans}) }

// Linef is Line in one style.
func (d *Doc) Linef(style Style, format string, args ...any) {
	d.Line(Span{Text: fmt.Sprintf(format, args...), Style: style})
}

// Code adds text whose spacing matters.
func (d *Doc) Code(indent int, source string) {
	d.add(block{kind: code, indent: indent, spans: Spans(Plain, strings.TrimSpace(source))})
}

// Gap adds an empty line in a terminal. The other forms space their blocks themselves.
func (d *Doc) Gap() { d.add(block{kind: gap}) }

// Table adds a table whose columns are as wide as their widest cell.
func (d *Doc) Table(t Table) { d.add(block{kind: table, table: t}) }

// Columns adds a table with a label before each row. In a terminal, its other columns share the width and wrap.
func (d *Doc) Columns(t Table) { d.add(block{kind: columns, table: t}) }

// Figures adds charts, which only HTML shows.
func (d *Doc) Figures(svgs []template.HTML) {
	for _, svg := range svgs {
		d.add(block{kind: figure, figure: svg})
	}
}
