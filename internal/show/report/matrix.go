package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/study/matrix"
)

// legend explains Symbol.
const legend = ". pass   L loud   S silent   C crash   H hang   - skip\n" +
	"! flagged: a pass only for a caller who reads the stop reason or state\n" +
	"lower case: inherited from the control"

// Symbol is a cell in one character.
func Symbol(c record.Cell) string {
	symbol := map[record.Verdict]string{
		record.Pass: ".", record.Skip: "-", record.Loud: "L", record.Silent: "S", record.Crash: "C", record.Hang: "H",
	}[c.Verdict]
	if c.Flagged && c.Verdict == record.Pass {
		return "!"
	} else if c.Own() != c.Verdict {
		return strings.ToLower(symbol)
	}
	return symbol
}

// Matrix reports the grid and the scores. With one scenario on one path, it reports each cell in full.
func Matrix(r *matrix.Result) (d doc.Doc) {
	if len(r.Scenarios) == 1 && len(r.Paths) == 1 {
		for _, c := range r.Cells {
			d.Append(cellWithReply(r, c))
			d.Gap()
		}
		return d
	}
	for _, t := range r.Tables {
		if len(r.Tables) > 1 {
			d.Heading(1, doc.Bold, t.Title())
		}
		addGrid(&d, t, r.Like)
		d.Gap()
		if IsRanked(t) {
			addScores(&d, r, t)
		}
		if len(Abilities(t)) > 0 {
			d.Heading(1, doc.Bold, AbilitiesTitle)
			d.Append(abilityList(t))
			d.Gap()
		}
		for _, info := range t.Paths {
			d.Text(doc.Faint, 0, Describe(info, t.API.Info().Name))
		}
		d.Gap()
	}
	if slices.ContainsFunc(r.Tables, IsRanked) {
		d.Text(doc.Faint, 0, RankNote)
		d.Append(RankCaveats(r))
		d.Text(doc.Faint, 0,
			"Causes counts the distinct defects behind the silent failures; died is crash or hang. "+otherScores)
	}
	if len(Abilities(r.Tables...)) > 0 {
		d.Text(doc.Faint, 0, AbilitiesNote)
	}
	for _, info := range r.Missing {
		d.Text(doc.Warn, 0, "Left out: "+info.Fix)
	}
	d.Text(doc.Faint, 0, r.Scope)
	if at := slices.IndexFunc(r.Cells, func(c record.Cell) bool { return c.Own().Failed() }); at >= 0 {
		worst := slices.IndexFunc(r.Cells, func(c record.Cell) bool { return c.Own() == record.Silent })
		d.Gap()
		d.Linef(doc.Plain, "Open one cell: %s", r.Cells[max(at, worst)].Again)
	}
	return d
}

func addScores(d *doc.Doc, r *matrix.Result, t *matrix.Table) {
	d.Table(RankTable(t, r.Rank(t)))
	d.Gap()
	// The whole names would not fit 80 columns.
	scores := ScoreTable(t)
	scores.Head[1], scores.Head[4], scores.Head[5] = "causes", "died", "inher."
	d.Table(scores)
	d.Gap()
}

func addGrid(d *doc.Doc, t *matrix.Table, like string) {
	nameWidth := len("advisory (not scored)")
	for _, s := range t.Scenarios {
		nameWidth = max(nameWidth, len(s.Name)+2)
	}
	header := ""
	for p := range t.Paths {
		header += fmt.Sprintf(" %2d", p+1)
	}
	for p, info := range t.Paths {
		d.Linef(doc.Plain, "%*s%s%2d %s", nameWidth+1, "", strings.Repeat(" | ", p), p+1, info.Name)
	}
	class := ""
	for s, played := range t.Scenarios {
		if played.ClassOn(t.API) != class {
			class = played.ClassOn(t.API)
			title := class
			if class == scenario.Advisory {
				title += " (not scored)"
			}
			d.Linef(doc.Bold, "%-*s%s", nameWidth, title, header)
		}
		spans := []doc.Span{{Text: fmt.Sprintf("%-*s", nameWidth, "  "+played.Name)}}
		for p := range t.Paths {
			spans = append(spans, doc.Span{Text: strings.Repeat(" ", 3-len(t.Modes))})
			for _, c := range t.At(s, p) {
				spans = append(spans, doc.Span{Text: Symbol(c), Style: doc.StyleOf(c.Verdict)})
			}
		}
		d.Line(append(spans, doc.Span{Text: "  " + played.Evidence.For(like), Style: doc.Faint})...)
	}
	d.Gap()
	d.Text(doc.Faint, 0, ModeNote(t.Modes))
	d.Linef(doc.Faint, "%s", legend)
}

// ModeNote says which modes a path's symbols stand for.
func ModeNote(modes []bool) string {
	if len(modes) == 1 {
		return "Every cell is " + record.ModeName(modes[0]) + "."
	}
	return "Each path has two cells: JSON, then streamed."
}

// ScoreNote explains ScoreTable.
const ScoreNote = "Silent causes counts distinct defects. " + otherScores

const otherScores = "The other figures count scored scenarios by their worst verdict in any mode; " +
	"one that fails only as its control does is inherited. Lines are agent (+bridge = total), streaming included. " +
	DefaultNote

// DefaultNote explains the mark in tables.
const DefaultNote = "A * marks the API that a framework speaks by default."

// ScoreTable has a row for each path.
func ScoreTable(t *matrix.Table) doc.Table {
	table := doc.Table{
		Head: []string{
			"path", "silent causes", "silent", "loud", "crash/hang", "inherited", "pass", "skip", "lines",
		},
		Numbers: []int{1, 2, 3, 4, 5, 6, 7},
	}
	for p, s := range t.Scores {
		if !t.Paths[p].Speaks(s.API) {
			table.Add(s.Path, "-", "-", "-", "-", "-", "-", strconv.Itoa(s.Scenarios[record.Skip]), "-")
			continue
		}
		cells, n := []string{s.Path + defaultMark(t.Paths[p], s.API)}, s.Scenarios
		silent := len(rankedCauses(t, s.Silent))
		for _, figure := range []int{
			silent, n[record.Silent], n[record.Loud], n[record.Crash] + n[record.Hang], s.Inherited,
			n[record.Pass], n[record.Skip],
		} {
			cells = append(cells, strconv.Itoa(figure))
		}
		causes := &table.Add(append(cells, s.LOC.String())...)[1]
		causes.Style = doc.Good
		if silent > 0 {
			causes.Style = doc.Danger
		}
	}
	return table
}

func defaultMark(info record.PathInfo, api string) string {
	if info.Framework != "" && info.DefaultAPI == api {
		return "*"
	}
	return ""
}

// APIs lists those that a path speaks.
func APIs(info record.PathInfo) string {
	var marked []string
	for _, api := range info.APIs {
		marked = append(marked, api+defaultMark(info, api))
	}
	return strings.Join(marked, " ")
}
