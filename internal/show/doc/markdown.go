package doc

import (
	"net/url"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
)

// Markdown writes the document with its first-level headings at level top.
func (d Doc) Markdown(top int) string {
	var out strings.Builder
	previous := gap
	for _, b := range d.blocks {
		if b.kind == gap || b.kind == figure {
			continue
		}
		if previous != gap && (previous != item || b.kind != item) {
			out.WriteString("\n")
		}
		switch previous = b.kind; b.kind {
		case heading:
			out.WriteString(strings.Repeat("#", top+b.level-1) + " " + safe.Markdown(b.text()) + "\n")
		case text:
			var lines []string
			for line := range strings.Lines(b.text()) {
				lines = append(lines, safe.Markdown(line))
			}
			out.WriteString(strings.Join(lines, "  \n") + "\n")
		case item:
			out.WriteString("- " + markdown(b.spans, " ") + "\n")
		case line:
			out.WriteString(markdown(b.spans, " ") + "\n")
		case code:
			out.WriteString(safe.Fence("text", b.text()))
		default:
			out.WriteString(b.table.markdown())
		}
	}
	return out.String()
}

func (t Table) markdown() string {
	head := Spans(Plain, t.Head...)
	if t.Head == nil && len(t.Rows) > 0 {
		head = make([]Span, len(t.Rows[0]))
	}
	var out strings.Builder
	out.WriteString("| " + markdown(head, " | ") + " |\n")
	for i := range head {
		if slices.Contains(t.Numbers, i) {
			out.WriteString("|--:")
		} else {
			out.WriteString("|---")
		}
	}
	out.WriteString("|\n")
	for _, row := range t.Rows {
		out.WriteString("| " + markdown(row, " | ") + " |\n")
	}
	return out.String()
}

func markdown(spans []Span, separator string) string {
	texts := make([]string, len(spans))
	for i, span := range spans {
		switch texts[i] = safe.Markdown(span.Text); {
		case texts[i] == "":
		case span.Style == Bold || span.Style == Danger:
			texts[i] = "**" + texts[i] + "**"
		case span.Style == Mono && !strings.ContainsAny(span.Text, "`|"): // either would end the code early
			texts[i] = "`" + safe.Line(span.Text) + "`"
		}
		if span.Link != "" {
			texts[i] = "[" + texts[i] + "](" + (&url.URL{Path: span.Link, Fragment: span.Anchor}).String() + ")"
		}
	}
	return strings.Join(texts, separator)
}
