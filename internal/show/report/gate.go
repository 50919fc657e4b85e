package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/study/grade"
	"github.com/relay/relay/internal/study/matrix"
)

// GateTitle opens every summary of a grade.
const GateTitle = "relay grade: "

// Gate sums up a grade for a pull request or a page. It leads with the worst failure that the baseline lacks.
func Gate(r *grade.Result) (d doc.Doc) {
	var fresh, stale, allowed [][]grade.Ruled
	for _, alike := range failuresByCause(r) {
		switch c := alike[0]; {
		case !c.Fails:
			allowed = append(allowed, alike)
		case c.Verdict.Failed():
			fresh = append(fresh, alike)
		default:
			stale = append(stale, alike)
		}
	}
	sortByHarm(fresh)
	sortByHarm(allowed)
	switch red, problem := r.Red(), r.Inconclusive(); {
	case red != nil:
		d.Linef(doc.Bold, "%s%v", GateTitle, red)
	case problem != nil:
		d.Append(NoGrade(problem))
	default:
		d.Linef(doc.Bold, "%sthe gate is green", GateTitle)
	}
	const mostInFull = 3
	inFull := min(len(fresh), mostInFull)
	for _, alike := range fresh[:inFull] {
		same := ""
		if len(alike) > 1 {
			same = "the same in: " + safe.Clip(scenariosOf(alike[1:]), longestDetail)
		}
		addLead(&d, alike[0].Name()+": "+Headline(alike[0]), alike[0].Cell, same)
	}
	addFailures(&d, "Also failing the gate", fresh[inFull:])
	if len(stale) > 0 {
		d.Heading(1, doc.Bold, "No longer as in the baseline")
		for _, alike := range stale {
			d.Item(0, doc.Span{Text: safe.Clip(scenariosOf(alike)+": "+alike[0].Note, longestDetail)})
		}
	}
	addFailures(&d, "Failures that the gate lets by", allowed)
	if len(r.Cells) > 0 {
		d.Heading(1, doc.Bold, "What was graded")
		d.Append(gradeSummary(r))
	}
	return d
}

// NoGrade is the summary of a gate that is neither red nor green.
func NoGrade(problem error) (d doc.Doc) {
	d.Linef(doc.Bold, "%sno verdict", GateTitle)
	d.Code(0, safe.Clip(problem.Error(), 2*longestDetail))
	return d
}

// sortByHarm puts the worst group first, and in each group its worst cell.
func sortByHarm(groups [][]grade.Ruled) {
	worse := func(a, b grade.Ruled) int { return matrix.CompareFailures(a.Cell, b.Cell) }
	for _, alike := range groups {
		slices.SortStableFunc(alike, worse)
	}
	slices.SortStableFunc(groups, func(a, b []grade.Ruled) int { return worse(a[0], b[0]) })
}

// addFailures gives a row to each group of failures with one cause.
func addFailures(d *doc.Doc, title string, groups [][]grade.Ruled) {
	const mostRows = 40
	if len(groups) == 0 {
		return
	}
	d.Heading(1, doc.Bold, title)
	table := doc.Table{Head: []string{"scenario", "verdict", "what happened"}}
	for _, alike := range groups[:min(len(groups), mostRows)] {
		c, name := alike[0], alike[0].Name()
		if len(alike) > 1 {
			name += fmt.Sprintf(" and %d more", len(alike)-1)
		}
		table.Add(name, Headline(c), gist(c.Cell))
	}
	d.Table(table)
	if more := len(groups) - mostRows; more > 0 {
		d.Text(doc.Plain, 0, "and "+safe.Count(more, "further cause"))
	}
}

// gist is the worst finding of a cell, in one line.
func gist(c record.Cell) string {
	if len(c.Findings) == 0 {
		return ""
	}
	lines := slice.Drop(strings.Split(worstFirst(c)[0].Detail, "\n"), func(line string) bool { return line == "" })
	return safe.Brief(strings.Join(lines, "; "), 200)
}
