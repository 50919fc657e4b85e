package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/study/matrix"
)

// Findings is a whole matrix as a page to publish.
func Findings(r *matrix.Result) (d doc.Doc) {
	d.Heading(1, doc.Bold, "Findings")
	d.Text(doc.Plain, 0, fmt.Sprintf("%s %d scenarios ran on %d paths. Advisory scenarios are shown and not scored.", r.Scope, len(r.Scenarios), len(r.Paths)))
	d.Text(doc.Plain, 0, ScoreNote)
	for _, t := range r.Tables {
		level := 2
		if len(r.Tables) > 1 {
			d.Heading(2, doc.Bold, t.Title())
			level = 3
		}
		addFindingsOf(&d, t, r.Like, level)
	}
	for _, info := range r.Missing {
		d.Text(doc.Warn, 0, "Left out: "+info.Fix)
	}
	return d
}

// addFindingsOf adds the sections of one API, with headings of the given level.
func addFindingsOf(d *doc.Doc, t *matrix.Table, like string, level int) {
	d.Heading(level, doc.Bold, "Scores")
	d.Table(ScoreTable(t))
	d.Heading(level, doc.Bold, "Silent failures, by cause")
	for p, info := range t.Paths {
		d.Heading(level+1, doc.Bold, info.Name)
		d.Append(Causes(t, p))
	}
	d.Heading(level, doc.Bold, "Every cell")
	d.Text(doc.Plain, 0, ModeNote(t.Modes))
	d.Code(0, legend)
	d.Table(cellTable(t, like))
	d.Heading(level, doc.Bold, "What was run")
	paths := doc.Table{Head: []string{"path", "framework", "constructor", "model adapter", "runtime", "note"}}
	for _, info := range t.Paths {
		framework := info.Framework + " " + info.Version
		if info.Framework == "" {
			framework = "none"
		}
		paths.Add(info.Name, framework, info.Constructor, info.Adapter, info.Runtime, info.Note)
	}
	d.Table(paths)
}

// Causes lists why the path with index p fails silently.
func Causes(t *matrix.Table, p int) (d doc.Doc) {
	if !t.Paths[p].Speaks(t.Scores[p].API) {
		d.Text(doc.Plain, 0, "Not tested: it does not speak this API.")
	} else if len(t.Scores[p].Silent) == 0 {
		d.Text(doc.Plain, 0, "None in a scored scenario.")
	}
	for _, cause := range t.Scores[p].Silent {
		text := "Shown by " + strings.Join(cause.Scenarios, ", ") + "."
		if cause.Where != "" {
			text += fmt.Sprintf(" %s Source: %s. Setting that avoids it: %s", cause.Why, cause.Where, cmp.Or(cause.Avoid, "none is known."))
		}
		d.Item(0, doc.Span{Text: cause.Title + ".", Style: doc.Bold}, doc.Span{Text: text})
	}
	var advisory []string
	for s, played := range t.Scenarios {
		if !played.Scored() && slices.ContainsFunc(t.At(s, p), func(c record.Cell) bool { return c.Own() == record.Silent }) {
			advisory = append(advisory, played.Name)
		}
	}
	if advisory != nil {
		d.Text(doc.Faint, 0, "Silent in advisory scenarios, not scored: "+strings.Join(advisory, ", ")+".")
	}
	return d
}

func cellTable(t *matrix.Table, like string) doc.Table {
	table := doc.Table{Head: []string{"scenario", "class"}}
	for _, info := range t.Paths {
		table.Head = append(table.Head, info.Name)
	}
	if like != "" {
		table.Head = append(table.Head, "seen in "+like)
	}
	for s, played := range t.Scenarios {
		row := doc.Spans(doc.Plain, played.Name, played.Class)
		for p := range t.Paths {
			symbols := doc.Span{Style: doc.Mono}
			for _, c := range t.At(s, p) {
				symbols.Text += Symbol(c)
			}
			row = append(row, symbols)
		}
		if like != "" {
			row = append(row, doc.Span{Text: played.Evidence.For(like)})
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
