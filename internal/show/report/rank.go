package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/study/matrix"
)

// TierMeanings says when a path of each tier goes wrong.
var TierMeanings = map[matrix.Tier]string{
	matrix.Safe:    "nothing went wrong in silence",
	matrix.Fragile: "right on ordinary replies, but silently wrong after a fault or in another provider's dialect",
	matrix.Faulty:  "wrong, silently or with an error, on what the API's own provider sends every day",
}

// FlaggedNote explains the count of flagged scenarios.
const FlaggedNote = "Flagged counts the scenarios in which only a stop reason or state shows the problem, " +
	"so that code which reads just the answer misses it."

// RankNote explains RankTable.
var RankNote = fmt.Sprintf("A tier holds for one API and the scenarios that were played, and its paths are tied. "+
	"Safe: %s. Fragile: %s. Faulty: %s. +N counts further defects. %s",
	TierMeanings[matrix.Safe], TierMeanings[matrix.Fragile], TierMeanings[matrix.Faulty], FlaggedNote)

// TierVerdicts gives each tier the verdict whose colour it takes.
var TierVerdicts = map[matrix.Tier]record.Verdict{
	matrix.Safe: record.Pass, matrix.Fragile: record.Loud, matrix.Faulty: record.Silent, matrix.Untested: record.Skip,
}

// RankTable has a row for each standing of a table.
func RankTable(t *matrix.Table, standings []matrix.Standing) doc.Table {
	table := doc.Table{Head: []string{"path", "tier", "flagged", "what goes wrong"}, Numbers: []int{2}}
	for _, s := range standings {
		row := table.Add(s.Path.Name, string(s.Tier), strconv.Itoa(s.Flagged), cmp.Or(AllDefects(t, s), "-"))
		row[1].Style = doc.StyleOf(TierVerdicts[s.Tier])
	}
	return table
}

// AllDefects is [Defects], and then the worst that the tier leaves out since its scenario needs a feature.
func AllDefects(t *matrix.Table, s matrix.Standing) string {
	unranked := Unranked(s.Path.Name, t)
	if unranked == "" {
		return Defects(s)
	}
	return strings.TrimPrefix(Defects(s)+"; outside the tier: "+unranked, "; ")
}

// Defects words the worst defect, and the next if an ordinary reply sets that off too. It counts the rest.
func Defects(s matrix.Standing) string {
	const mostNamed = 2
	var gists []string
	named := 0
	for i, cause := range s.Causes {
		if i == 0 || cause.Ordinary && i < mostNamed {
			if named++; !slices.Contains(gists, cause.Gist()) {
				gists = append(gists, cause.Gist())
			}
		}
	}
	if rest := len(s.Causes) - named; rest > 0 {
		return fmt.Sprintf("%s +%d", strings.Join(gists, "; "), rest)
	}
	return strings.Join(gists, "; ")
}

// guardedNote names the paths whose rank is partly the work of relay's tools, or is empty.
func guardedNote(r *matrix.Result) string {
	var names []string
	for _, info := range r.Paths {
		if slices.ContainsFunc(r.Cells, func(c record.Cell) bool { return c.Guarded && c.Path == info.Name }) {
			names = append(names, info.Name)
		}
	}
	if names == nil {
		return ""
	}
	return "These paths give broken arguments to the tool, and owe some passes to relay's tools refusing them: " +
		strings.Join(names, ", ") + "."
}

// RankCaveats names what the ranking leaves out or owes to relay.
func RankCaveats(r *matrix.Result) (d doc.Doc) {
	d.Text(doc.Faint, 0, guardedNote(r))
	d.Text(doc.Faint, 0, "No tier counts a wrong count or trace, or a defect that a typed tool does not meet.")
	shared := r.Shared()
	if len(shared) > 0 {
		d.Text(doc.Faint, 0, "Nearly every loop is silent in these scenarios, so the ranking does not count them:")
	}
	for _, s := range shared {
		spared := "No path is spared."
		if s.Spared != nil {
			spared = "Not silent: " + strings.Join(s.Spared, ", ") + "."
		}
		d.Item(0, doc.Span{Text: fmt.Sprintf("%s: %s %s", s.Name, s.About, spared)})
	}
	return d
}

// Language names a path's language.
func Language(info record.PathInfo) string {
	return cmp.Or(map[string]string{"go": "Go", "js": "JS", "python": "Python"}[info.Language], info.Language)
}
