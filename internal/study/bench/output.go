package bench

import (
	"fmt"
	"html/template"
	"regexp"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/show/report"
)

// Print writes the result for a terminal.
func (r *Result) Print(t *report.Terminal) {
	for i, s := range r.sections() {
		if i > 0 {
			t.Blank()
		}
		t.Linef(report.Bold, "%s", s.Title)
		t.Paragraph(report.Faint, "", s.Intro)
		t.Blank()
		rows := [][]report.Cell{s.cells(report.Bold, s.Head)}
		for _, row := range s.Rows {
			rows = append(rows, s.cells(report.Plain, row))
		}
		if t.Table(rows); len(s.Notes) > 0 {
			t.Blank()
		}
		for _, note := range s.Notes {
			t.Paragraph(report.Plain, "", note)
		}
	}
}

func (s section) cells(style report.Style, texts []string) []report.Cell {
	cells := report.Cells(style, texts...)
	for i := range cells {
		cells[i].Right = i >= s.Labels
	}
	return cells
}

// Markdown returns the tables under third-level headings.
func (r *Result) Markdown() string {
	var out strings.Builder
	line := func(cells []string) {
		for _, cell := range cells {
			out.WriteString("| " + safe.Markdown(cell) + " ")
		}
		out.WriteString("|\n")
	}
	for _, s := range r.sections() {
		fmt.Fprintf(&out, "### %s\n\n%s\n\n", s.Title, safe.Markdown(s.Intro))
		line(s.Head)
		out.WriteString(strings.Repeat("|---", s.Labels) + strings.Repeat("|--:", len(s.Head)-s.Labels) + "|\n")
		for _, row := range s.Rows {
			line(row)
		}
		out.WriteString("\n")
		for _, note := range s.Notes {
			out.WriteString("- " + safe.Markdown(note) + "\n")
		}
		out.WriteString("\n")
	}
	return strings.TrimRight(out.String(), "\n") + "\n"
}

var notInName = regexp.MustCompile(`[^\w.+-]`)

// Benchstat returns every sample in Go's benchmark format.
func (r *Result) Benchstat() string {
	var out strings.Builder
	fmt.Fprintf(&out, "goos: %s\ngoarch: %s\ncpu: %s\ntask: %s\n", r.Machine.OS, r.Machine.Arch, safe.Line(r.Machine.CPU), r.Task)
	samples := func(kind, path string, stream bool, timing Timing) {
		for _, us := range timing.SamplesUS {
			// The suffix keeps benchstat from taking the end of a name for one.
			fmt.Fprintf(&out, "Benchmark%s/stream=%t/path=%s-%d 1 %.0f ns/op\n", kind, stream, notInName.ReplaceAllString(path, "_"), r.Machine.CPUs, us*1e3)
		}
	}
	kind := "Task"
	if r.Live != nil {
		kind = "Live"
	}
	for _, row := range r.Rows {
		samples(kind, row.Path, row.Stream, row.Timing)
	}
	for _, floor := range r.Floors {
		samples(kind, floorName(floor.Language), floor.Stream, floor.Timing)
	}
	return out.String()
}

var fragment = template.Must(template.New("cost").Parse(`<h1>What each path costs</h1>
{{range $s := .}}<section>
<h2>{{.Title}}</h2>
<p class="muted">{{.Intro}}</p>
{{range .Charts}}<figure class="card scroll">{{.}}</figure>
{{end}}<div class="card scroll"><table class="scores">
<thead><tr>{{range $i, $_ := .Head}}<th scope="col"{{if ge $i $s.Labels}} class="num"{{end}}>{{.}}</th>{{end}}</tr></thead>
<tbody>{{range .Rows}}
<tr>{{range $i, $_ := .}}{{if eq $i 0}}<th scope="row">{{.}}</th>{{else}}<td{{if ge $i $s.Labels}} class="num"{{end}}>{{.}}</td>{{end}}{{end}}</tr>{{end}}
</tbody></table></div>
{{range .Notes}}<p class="small">{{.}}</p>
{{end}}</section>
{{end}}`))

// HTML returns a body for page.Document, with charts as inline SVG. It has no script and no style attribute.
func (r *Result) HTML() template.HTML {
	var out strings.Builder
	if err := fragment.Execute(&out, r.sections()); err != nil {
		panic(err) // only a mistake in the template can fail
	}
	return template.HTML(out.String())
}
