package report

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/study/grade"
	"github.com/relay/relay/internal/wire/apis"
)

// Grade reports an agent's grades, with what matters most at the end.
func Grade(r *grade.Result) (d doc.Doc) {
	if r.ProviderAPI == "" {
		d.Linef(doc.Plain, "The agent speaks the %s API.", titleOf(r.API))
	} else {
		d.Linef(doc.Plain, "The gateway takes the %s API, and asks its provider in the %s API.",
			titleOf(r.API), titleOf(r.ProviderAPI))
	}
	d.Gap()
	if r.Start != "" {
		addTools(&d, r)
	}
	if len(r.Cells) == 0 {
		return d
	}
	addSkips(&d, r)
	for _, failing := range []bool{false, true} {
		for _, alike := range failuresByCause(r) {
			if alike[0].Fails == failing {
				addFailure(&d, r, alike)
			}
		}
	}
	d.Append(gradeSummary(r))
	return d
}

func titleOf(name string) string {
	api, _ := apis.Named(name) // a grade has named it
	return api.Info().Title
}

// gradeSummary says what was left ungraded and what would change that, and counts the verdicts.
func gradeSummary(r *grade.Result) (d doc.Doc) {
	skips := slice.Drop(r.Cells, func(c grade.Ruled) bool { return c.TurnedOnBy == "" })
	groups := groupBy(skips, func(c grade.Ruled) string { return c.TurnedOnBy })
	slices.SortStableFunc(groups, func(a, b []grade.Ruled) int { return len(b) - len(a) })
	if skipped := r.Counts[record.Skip]; skipped > 0 {
		d.Linef(doc.Warn, "%d of %s could be graded. A skip is no pass.",
			r.Graded(), safe.Count(len(r.Cells), "scenario"))
		for _, group := range groups {
			d.Item(0, doc.Span{Text: fmt.Sprintf("%d skipped for want of %s", len(group), group[0].TurnedOnBy)})
		}
		if rest := skipped - len(skips); rest > 0 && len(groups) > 0 {
			d.Item(0, doc.Span{Text: fmt.Sprintf("%d skipped for reasons that no flag changes", rest)})
		}
		d.Gap()
	}
	addUnplaced(&d, r)
	if r.Unchecked != "" {
		d.Text(doc.Warn, 0, "not checked: "+r.Unchecked)
	}
	for _, spot := range r.Blind {
		d.Text(doc.Warn, 0, "not seen: "+spot)
	}
	for _, warning := range r.Warnings {
		d.Text(doc.Warn, 0, "warning: "+warning)
	}
	var counts []string
	for _, verdict := range []record.Verdict{
		record.Pass, record.Loud, record.Silent, record.Hang, record.Crash, record.Skip,
	} {
		if r.Counts[verdict] > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", r.Counts[verdict], verdict))
		}
	}
	d.Linef(doc.Bold, "%s (%s): %s", r.Agent, how(r), strings.Join(counts, ", "))
	return d
}

// addUnplaced says what a gateway could not pass on.
func addUnplaced(d *doc.Doc, r *grade.Result) {
	cells := map[string][]grade.Ruled{}
	for _, c := range r.Cells {
		for _, note := range c.Unplaced {
			cells[note] = append(cells[note], c)
		}
	}
	for _, note := range slices.Sorted(maps.Keys(cells)) {
		d.Text(doc.Faint, 0, "no fault: "+note+", in "+safe.Clip(scenariosOf(cells[note]), 200))
	}
}

// how names the agent's manner, or the two APIs of a gateway.
func how(r *grade.Result) string {
	if r.ProviderAPI != "" {
		return r.API + " to " + r.ProviderAPI
	}
	return record.Manner(r.API, r.Stream)
}

func addTools(d *doc.Doc, r *grade.Result) {
	d.Linef(doc.Bold, "The agent offers these tools:")
	var table doc.Table
	for _, tool := range r.Tools {
		table.Add("", safe.Clip(grade.SampleCall(tool).String(), 200), safe.Clip(tool.Description, 60))
	}
	d.Table(table)
	d.Gap()
	d.Text(doc.Plain, 0, "Choose calls that are safe to run many times, with values that work, and put them in:")
	d.Linef(doc.Plain, "  %s", r.Start)
	d.Text(doc.Plain, 0, "If the agent takes MCP servers, --mcp needs no calls, and runs none of these tools.")
	d.Gap()
}

func scenariosOf(cells []grade.Ruled) string {
	var names []string
	for _, c := range cells {
		names = append(names, c.Name())
	}
	return strings.Join(names, ", ")
}

func addSkips(d *doc.Doc, r *grade.Result) {
	skips := slice.Keep(r.Cells, func(c grade.Ruled) bool { return c.Verdict == record.Skip })
	for _, alike := range groupBy(skips, func(c grade.Ruled) string { return c.Reason }) {
		d.Linef(doc.Plain, "skip: %s", safe.Line(alike[0].Reason))
		d.Text(doc.Faint, 2, scenariosOf(alike))
	}
	if len(skips) > 0 {
		d.Gap()
	}
}

// figures matches what differs between two showings of one fault: the turn, a status or a marker.
var figures = regexp.MustCompile(`\w*\d\w*`)

// failuresByCause groups the failures that the gate treats alike,
// and that inherit from one scenario or end in the same words.
func failuresByCause(r *grade.Result) [][]grade.Ruled {
	failures := slice.Drop(r.Cells, func(c grade.Ruled) bool { return !c.Fails && !c.Verdict.Failed() })
	// A scenario that explains others leads its group.
	slices.SortStableFunc(failures, func(a, b grade.Ruled) int {
		return min(len(explainedBy(r, a)), 1) - min(len(explainedBy(r, b)), 1)
	})
	return groupBy(failures, func(c grade.Ruled) string {
		key := fmt.Sprint(c.Verdict, c.Ruling)
		if origin := explainedBy(r, c); origin != "" {
			c = r.Cells[slices.IndexFunc(r.Cells, func(other grade.Ruled) bool { return other.Name() == origin })]
		}
		for _, finding := range c.Findings {
			key += string(finding.Code) +
				figures.ReplaceAllString(finding.Detail[strings.LastIndex(finding.Detail, "\n")+1:], "")
		}
		return key
	})
}

func addFailure(d *doc.Doc, r *grade.Result, alike []grade.Ruled) {
	c := alike[0]
	d.Linef(doc.StyleOf(c.Verdict), "%s: %s", c.Name(), Headline(c))
	origin := explainedBy(r, c)
	switch {
	case origin != "":
		d.Linef(doc.Plain, "  as in %s", origin)
	case !c.Known:
		bytesShown := false
		for _, finding := range c.Findings {
			d.Text(doc.Plain, 2, Explain(finding))
			if finding.Bytes != nil && finding.Verdict == c.Verdict && !bytesShown {
				d.Code(4, BothSides(finding))
				bytesShown = true
			}
			d.Text(doc.Plain, 2, "fix: "+c.Fixes[finding.Code])
		}
		d.Text(doc.Plain, 2, precedentOf(c.Cell))
	}
	if len(alike) > 1 {
		d.Text(doc.Plain, 2, "the same in: "+scenariosOf(alike[1:]))
	}
	if c.Again != "" {
		d.Linef(doc.Plain, "  again: %s", c.Again)
	}
	d.Gap()
}

// explainedBy names the scenario in this report that already shows all of a cell's findings.
func explainedBy(r *grade.Result, c grade.Ruled) string {
	if len(c.Findings) == 0 || c.Own().Failed() {
		return ""
	}
	c.Scenario = c.Findings[0].Inherited
	if slices.ContainsFunc(r.Cells, func(other grade.Ruled) bool { return other.Name() == c.Name() }) {
		return c.Name()
	}
	return ""
}

// Headline is a graded cell in a few words.
func Headline(c grade.Ruled) string {
	parts := []string{string(c.Verdict)}
	for _, finding := range c.Findings {
		parts = append(parts, string(finding.Code))
	}
	if c.Note != "" {
		return strings.Join(parts, ", ") + " (" + c.Note + ")"
	}
	return strings.Join(parts, ", ")
}

// WithFixes explains each finding of a graded cell, and says what to change.
func WithFixes(c grade.Ruled) string {
	var parts []string
	for _, finding := range c.Findings {
		parts = append(parts, Explain(finding), BothSides(finding), "fix: "+c.Fixes[finding.Code])
	}
	parts = append(parts, precedentOf(c.Cell))
	return strings.Join(slice.Drop(parts, func(part string) bool { return part == "" }), "\n")
}
