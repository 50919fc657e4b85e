package report

import (
	"fmt"
	"slices"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/study/matrix"
)

// Findings is a whole matrix as one page.
func Findings(r *matrix.Result) (d doc.Doc) {
	d.Heading(1, doc.Bold, "Findings")
	d.Text(doc.Plain, 0, Played(r))
	if slices.ContainsFunc(r.Tables, IsRanked) {
		d.Text(doc.Plain, 0, RankNote)
		d.Append(RankCaveats(r))
		d.Text(doc.Plain, 0, ScoreNote)
	}
	for _, t := range r.Tables {
		level := 2
		if len(r.Tables) > 1 {
			d.Heading(2, doc.Bold, t.Title())
			level = 3
		}
		addFindingsOf(&d, r, t, level)
	}
	for _, info := range r.Missing {
		d.Text(doc.Warn, 0, "Left out: "+info.Fix)
	}
	return d
}

// Played says what a matrix covers, and when it ran.
func Played(r *matrix.Result) string {
	return fmt.Sprintf("%s %s ran on %s, on %s. Advisory scenarios are shown and not scored.",
		r.Scope, safe.Count(len(r.Scenarios), "scenario"), safe.Count(len(r.Paths), "path"), r.Date)
}

// addFindingsOf adds the sections of one API, with headings of the given level.
func addFindingsOf(d *doc.Doc, r *matrix.Result, t *matrix.Table, level int) {
	if IsRanked(t) {
		d.Heading(level, doc.Bold, "Scores")
		d.Table(RankTable(t, r.Rank(t)))
		d.Table(ScoreTable(t))
	}
	if len(Abilities(t)) > 0 {
		d.Heading(level, doc.Bold, AbilitiesTitle)
		d.Text(doc.Plain, 0, AbilitiesNote)
		d.Table(AbilityTable(t.Paths, t))
	}
	d.Heading(level, doc.Bold, "Failures, by cause")
	for p, info := range t.Paths {
		d.Heading(level+1, doc.Bold, info.Name)
		d.Append(Causes(t, p))
	}
	d.Heading(level, doc.Bold, "Every cell")
	d.Append(EveryCell(t, r.Like))
	d.Heading(level, doc.Bold, "What was run")
	paths := doc.Table{Head: []string{"path", "framework", "constructor", "model adapter", "runtime", "note"}}
	for _, info := range t.Paths {
		framework := info.Framework + " " + info.Version
		if info.Framework == "" {
			framework = "none"
		}
		paths.Add(info.Name, framework, info.Constructor, info.AdapterOn(t.API.Info().Name), info.Runtime, info.Note)
	}
	d.Table(paths)
}

// EveryCell is the grid of one API, with its legend.
func EveryCell(t *matrix.Table, like string) (d doc.Doc) {
	d.Text(doc.Plain, 0, ModeNote(t.Modes))
	d.Code(0, legend)
	d.Table(cellTable(t, like))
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
		row := doc.Spans(doc.Plain, played.Name, played.ClassOn(t.API))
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
