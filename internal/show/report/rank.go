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

// RankNote explains RankTable.
const RankNote = "Each figure under a harm counts distinct defects that the loop does not report. " +
	"A wrong action is a tool that ran unasked, with other values or not at all; " +
	"a wrong answer misinforms the caller or the model; " +
	"bookkeeping is a wrong count or trace. An ordinary defect needs only what OpenAI or Anthropic send every day. " +
	"Paths are sorted by their ordinary defects, then by the others, from left to right; bookkeeping only breaks ties."

// RankTable has a row for each standing, and a column for each harm.
func RankTable(standings []matrix.Standing) doc.Table {
	table := doc.Table{Head: []string{"path"}}
	for _, harm := range record.Harms {
		table.Head = append(table.Head, string(harm))
	}
	for _, standing := range standings {
		row := []doc.Span{{Text: standing.Path.Name}}
		for _, harm := range record.Harms {
			row = append(row, harmCount(standing, harm))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func harmCount(standing matrix.Standing, harm record.Harm) doc.Span {
	all, ordinary := standing.Count(harm)
	if ordinary == 0 {
		return doc.Span{Text: strconv.Itoa(all)}
	}
	count := doc.Span{Text: fmt.Sprintf("%d (%d ordinary)", all, ordinary)}
	if harm != record.Bookkeeping {
		count.Style = doc.Danger
	}
	return count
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

// RankCaveats names what the ranking leaves out or owes to relay. It is empty if that is nothing.
func RankCaveats(r *matrix.Result) (d doc.Doc) {
	d.Text(doc.Faint, 0, guardedNote(r))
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
