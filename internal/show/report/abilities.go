package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/study/matrix"
	"github.com/relay/relay/spec"
)

// AbilitiesTitle heads the scenarios that need a feature.
const AbilitiesTitle = "Approvals, restarts and further agents"

// AbilitiesNote explains AbilityTable.
const AbilitiesNote = "No tier or other figure counts these scenarios, since a path would gain by lacking a feature. " +
	"\"Lacks it\" is a skip: the path has no such feature, or none that relay can script. " +
	"A cell names the worst failure, which is silent unless it says loud, and counts scenarios. " +
	"One that needs several features stands under restart, or else under the last. " +
	"Lines are those for approvals / restarts / further agents, counted apart."

// abilityOf returns the column of a scenario, or "" if it needs no feature.
func abilityOf(s *scenario.Scenario) spec.Feature {
	if len(s.Needs) == 0 {
		return ""
	} else if slices.Contains(s.Needs, spec.Restart) {
		return spec.Restart
	}
	return s.Needs[len(s.Needs)-1]
}

// IsRanked reports whether a table has a scenario that a tier could rest on.
func IsRanked(t *matrix.Table) bool {
	return slices.ContainsFunc(t.Scenarios, func(s *scenario.Scenario) bool { return s.Needs == nil })
}

// Abilities returns those that the scenarios of some tables try.
func Abilities(tables ...*matrix.Table) []spec.Feature {
	var tried []spec.Feature
	for _, t := range tables {
		for _, s := range t.Scenarios {
			tried = append(tried, abilityOf(s))
		}
	}
	return slice.Keep(spec.Abilities(), func(f spec.Feature) bool { return slices.Contains(tried, f) })
}

const lacksIt = "lacks it"

// AbilityCell says how a path fared in the scenarios of one ability.
func AbilityCell(info record.PathInfo, ability spec.Feature, tables ...*matrix.Table) doc.Span {
	n := tallyOf(info.Name, tables, ability)
	switch {
	case info.Features[ability] == "":
		return doc.Span{Text: lacksIt, Style: doc.Faint}
	case len(n.failures) > 0:
		worst, where := slices.MinFunc(n.failures, failure.compare), ""
		if len(n.failedOn) < len(n.apis) {
			where = " on " + strings.Join(n.failedOn, " and ")
		}
		count := fmt.Sprintf("fails %d of %d%s", len(n.failed), len(n.played), where)
		if showing := n.showing(worst); showing < len(n.failed) {
			count = fmt.Sprintf("in %d; in all it %s", showing, count)
		}
		return doc.Span{Text: fmt.Sprintf("%s (%s)", worst, count), Style: doc.StyleOf(worst.verdict)}
	case len(n.played) == 0 && len(n.barred) > 0:
		return doc.Span{Text: "lacks a further feature", Style: doc.Faint}
	case len(n.passed) == 0:
		return doc.Span{Text: "not judged", Style: doc.Faint}
	}
	text := fmt.Sprint("passes ", len(n.passed))
	if len(n.passed) < len(n.played) {
		text += fmt.Sprintf(" (%d not judged)", len(n.played)-len(n.passed))
	}
	if len(n.barred) > 0 {
		text += fmt.Sprintf(" (lacks a feature for %d)", len(n.barred))
	}
	if len(n.flagged) > 0 {
		text += fmt.Sprintf(" (%d flagged)", len(n.flagged))
	}
	return doc.Span{Text: text, Style: doc.Good}
}

// AbilityTable has a row for each path, and a column for each ability that the tables try.
func AbilityTable(paths []record.PathInfo, tables ...*matrix.Table) doc.Table {
	tried := Abilities(tables...)
	table := doc.Table{Head: append(headOf(tried), "lines")}
	for _, info := range paths {
		spoken := slice.Keep(tables, speaking(info.Name))
		if len(spoken) == 0 {
			continue
		}
		row := doc.Spans(doc.Plain, info.Name)
		for _, ability := range tried {
			row = append(row, AbilityCell(info, ability, spoken...))
		}
		own := spoken[max(0, slices.IndexFunc(spoken,
			func(t *matrix.Table) bool { return t.API.Info().Name == info.DefaultAPI }))]
		loc := own.Scores[own.Column(info.Name)].LOC
		lines := loc.Figure(fmt.Sprintf("%d / %d / %d", loc.Approval, loc.Restart, loc.Team))
		table.Rows = append(table.Rows, append(row, doc.Span{Text: lines}))
	}
	return table
}

// abilityList is AbilityTable for a terminal, which six columns of words would not fit.
func abilityList(t *matrix.Table) (d doc.Doc) {
	table := AbilityTable(t.Paths, t)
	for _, row := range table.Rows {
		last := len(row) - 1
		d.Line(doc.Span{Text: row[0].Text, Style: doc.Bold},
			doc.Span{Text: " (lines: " + row[last].Text + ")", Style: doc.Faint})
		var lacked []string
		for i := 1; i < last; i++ {
			if row[i].Text == lacksIt {
				lacked = append(lacked, table.Head[i])
			} else {
				d.Text(row[i].Style, 2, table.Head[i]+": "+row[i].Text)
			}
		}
		if lacked != nil {
			d.Text(doc.Faint, 2, strings.Join(lacked, ", ")+": "+lacksIt)
		}
	}
	return d
}

// Unranked words a path's worst failure that no tier counts, and that one would if the scenario needed no feature.
// It is empty if there is none.
func Unranked(path string, tables ...*matrix.Table) string {
	var own []failure
	for _, f := range tallyOf(path, tables, spec.Abilities()...).failures {
		if f.harm != record.Bookkeeping && !f.ranked {
			own = append(own, f)
		}
	}
	if own == nil {
		return ""
	}
	return slices.MinFunc(own, failure.compare).String()
}
