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
	d.Heading(2, doc.Bold, "Scores")
	d.Table(ScoreTable(r))
	d.Text(doc.Plain, 0, ScoreNote)
	d.Heading(2, doc.Bold, "Silent failures, by cause")
	for p, info := range r.Paths {
		d.Heading(3, doc.Bold, info.Name)
		d.Append(Causes(r, p))
	}
	d.Heading(2, doc.Bold, "Every cell")
	d.Text(doc.Plain, 0, ModeNote(r))
	d.Code(0, legend)
	d.Table(cellTable(r))
	d.Heading(2, doc.Bold, "What was run")
	paths := doc.Table{Head: []string{"path", "framework", "constructor", "model adapter", "runtime", "note"}}
	for _, info := range r.Paths {
		framework := info.Framework + " " + info.Version
		if info.Framework == "" {
			framework = "none"
		}
		paths.Add(info.Name, framework, info.Constructor, info.Adapter, info.Runtime, info.Note)
	}
	d.Table(paths)
	for _, info := range r.Missing {
		d.Text(doc.Warn, 0, "Left out: "+info.Fix)
	}
	return d
}

// Causes lists why the path with index p fails silently.
func Causes(r *matrix.Result, p int) (d doc.Doc) {
	if len(r.Scores[p].Silent) == 0 {
		d.Text(doc.Plain, 0, "None in a scored scenario.")
	}
	for _, cause := range r.Scores[p].Silent {
		text := "Shown by " + strings.Join(cause.Scenarios, ", ") + "."
		if cause.Where != "" {
			text += fmt.Sprintf(" %s Source: %s. Setting that avoids it: %s", cause.Why, cause.Where, cmp.Or(cause.Avoid, "none is known."))
		}
		d.Item(0, doc.Span{Text: cause.Title + ".", Style: doc.Bold}, doc.Span{Text: text})
	}
	var advisory []string
	for s, played := range r.Scenarios {
		if !played.Scored() && slices.ContainsFunc(r.At(s, p), func(c record.Cell) bool { return c.Own() == record.Silent }) {
			advisory = append(advisory, played.Name)
		}
	}
	if advisory != nil {
		d.Text(doc.Faint, 0, "Silent in advisory scenarios, not scored: "+strings.Join(advisory, ", ")+".")
	}
	return d
}

func cellTable(r *matrix.Result) doc.Table {
	table := doc.Table{Head: []string{"scenario", "class"}}
	for _, info := range r.Paths {
		table.Head = append(table.Head, info.Name)
	}
	if r.Like != "" {
		table.Head = append(table.Head, "seen in "+r.Like)
	}
	for s, played := range r.Scenarios {
		row := doc.Spans(doc.Plain, played.Name, played.Class)
		for p := range r.Paths {
			symbols := doc.Span{Style: doc.Mono}
			for _, c := range r.At(s, p) {
				symbols.Text += Symbol(c)
			}
			row = append(row, symbols)
		}
		if r.Like != "" {
			row = append(row, doc.Span{Text: played.Evidence.For(r.Like)})
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
