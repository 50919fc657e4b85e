package publish

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/matrix"
)

var tierMarks = map[matrix.Tier]string{matrix.Safe: "✓", matrix.Fragile: "⚠", matrix.Faulty: "✗", matrix.Untested: "?"}

// unrankedMark follows a path that fails in a scenario which needs a feature.
const unrankedMark = "‡"

// Headline is the README's table, with one column for each API, and its one note.
func Headline(r *matrix.Result) string {
	table, ranks := doc.Table{Head: []string{"path"}}, [][]matrix.Standing{}
	for _, t := range r.Tables {
		table.Head, ranks = append(table.Head, t.API.Info().Name), append(ranks, r.Rank(t))
	}
	table.Head = append(table.Head, "flagged")
	for _, info := range slices.SortedFunc(slices.Values(r.Paths), frameworksFirst) {
		if info.Framework != "" || !info.Standalone { // the others are handrolled again, in another language
			row := headlineRow(info, ranks)
			if report.Unranked(info.Name, r.Tables...) != "" {
				row[0].Text += unrankedMark
			}
			table.Rows = append(table.Rows, row)
		}
	}
	var d doc.Doc
	d.Table(table)
	d.Line(doc.Span{Text: headlineNote(r) + " " + unrankedMark + " Has a defect that no tier counts, in"}, doc.Span{
		Text: "approvals, restarts, further agents or two users.", Link: Folder + ".md", Anchor: abilitiesAnchor,
	})
	return d.Markdown(1)
}

func frameworksFirst(a, b record.PathInfo) int {
	if (a.Framework == "") != (b.Framework == "") {
		return strings.Compare(b.Framework, a.Framework)
	}
	return strings.Compare(a.Name, b.Name)
}

func headlineRow(info record.PathInfo, ranks [][]matrix.Standing) []doc.Span {
	row := []doc.Span{{Text: info.Name, Link: pageOf(Folder, info.Name)}}
	if behindOf(info.Name) != nil {
		row[0].Text += behindMark
	}
	var flagged []string
	for _, standings := range ranks {
		cell, count := doc.Span{Text: "-"}, "-"
		at := slices.IndexFunc(standings, func(s matrix.Standing) bool { return s.Path.Name == info.Name })
		if at >= 0 {
			s, whenSafe := standings[at], "safe"
			if s.Flagged > 0 {
				whenSafe = "safe if checked"
			}
			cell.Text, count = tierMarks[s.Tier]+" "+cmp.Or(report.Defects(s), whenSafe), strconv.Itoa(s.Flagged)
			if s.Tier == matrix.Faulty {
				cell.Style = doc.Danger
			}
		}
		row, flagged = append(row, cell), append(flagged, count)
	}
	return append(row, doc.Span{Text: strings.Join(flagged, "/")})
}

func headlineNote(r *matrix.Result) string {
	note := ""
	for _, tier := range []matrix.Tier{matrix.Safe, matrix.Fragile, matrix.Faulty} {
		note += fmt.Sprintf("%s %s: %s. ", tierMarks[tier], tier, report.TierMeanings[tier])
	}
	note += "Equal marks in a column are ties; +N counts more defects. Flagged counts, by API, the scenarios that " +
		"only a stop reason or state reveals: check it, or they are silent. Not counted: what typed tools avoid"
	for _, shared := range r.Shared() {
		note += ", and " + shared.Name + ", which nearly all fail"
	}
	return note + ". hardened was written to pass. The loops of openai-go, and of langchaingo on messages, are " +
		"relay's, after their examples. " + behindMark + " Not the newest release. Played on " + r.Date + "."
}
