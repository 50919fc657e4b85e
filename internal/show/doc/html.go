package doc

import (
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
)

// classes name the rules in the pages' stylesheet.
var classes = map[Style]string{
	Bold: "strong", Faint: "muted", Mono: "mono", Good: "badge pass", Warn: "badge loud", Danger: "badge silent",
}

var notices = map[Style]string{Warn: ` class="notice loud"`, Danger: ` class="notice silent"`}

// HTML writes the document with its first-level headings at level top. It has no script and no style attribute.
func (d Doc) HTML(top int) template.HTML {
	var out strings.Builder
	out.WriteString("<section>")
	for _, b := range d.blocks {
		switch b.kind {
		case heading:
			fmt.Fprintf(&out, "</section><section%s><h%d>%s</h%[2]d>",
				notices[b.spans[0].Style], top+b.level-1, escape(b.text()))
		case text, line, item:
			class := "text"
			if b.kind == item {
				class = "small"
			}
			fmt.Fprintf(&out, `<p class="%s">%s</p>`, class, html(b.spans...))
		case code:
			fmt.Fprintf(&out, `<code class="command">%s</code>`, escape(b.text()))
		case figure:
			fmt.Fprintf(&out, `<figure class="card scroll">%s</figure>`, b.figure)
		case table, columns:
			b.table.html(&out)
		}
	}
	return template.HTML(strings.TrimPrefix(out.String()+"</section>", "<section></section>"))
}

func (t Table) html(out *strings.Builder) {
	cell := func(tag, attributes string, column int, span Span) {
		if slices.Contains(t.Numbers, column) {
			attributes += ` class="num"`
		}
		fmt.Fprintf(out, "<%s%s>%s</%[1]s>", tag, attributes, html(span))
	}
	out.WriteString(`<div class="card flush scroll"><table class="scores"><thead><tr>`)
	for i, name := range t.Head {
		cell("th", ` scope="col"`, i, Span{Text: name})
	}
	out.WriteString("</tr></thead><tbody>\n")
	for _, row := range t.Rows {
		out.WriteString("<tr>")
		cell("th", ` scope="row"`, 0, row[0])
		for i, span := range row[1:] {
			cell("td", "", i+1, span)
		}
		out.WriteString("</tr>\n")
	}
	out.WriteString("</tbody></table></div>")
}

func html(spans ...Span) string {
	texts := make([]string, len(spans))
	for i, span := range spans {
		if texts[i] = escape(span.Text); span.Style != Plain {
			texts[i] = fmt.Sprintf(`<span class="%s">%s</span>`, classes[span.Style], texts[i])
		}
	}
	return strings.Join(texts, " ")
}

func escape(text string) string { return template.HTMLEscapeString(safe.Visible(text)) }
