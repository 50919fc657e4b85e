package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/study/grade"
	"github.com/relay/relay/internal/wire/apis"
)

// Grade reports an agent's grades, with what matters most at the end.
func Grade(r *grade.Result) (d doc.Doc) {
	if api, err := apis.Named(r.API); err == nil {
		d.Linef(doc.Plain, "The agent speaks the %s API.", api.Info().Title)
		d.Gap()
	}
	if r.Start != "" {
		addTools(&d, r)
	}
	if len(r.Cells) == 0 {
		return d
	}
	addSkips(&d, r)
	for _, failing := range []bool{false, true} {
		for _, c := range r.Cells {
			if c.Fails == failing && (c.Fails || c.Verdict.Failed()) {
				addFailure(&d, r, c)
			}
		}
	}
	if r.Unchecked != "" {
		d.Text(doc.Warn, 0, "not checked: "+r.Unchecked)
	}
	for _, warning := range r.Warnings {
		d.Text(doc.Warn, 0, "warning: "+warning)
	}
	var counts []string
	for _, verdict := range []record.Verdict{record.Pass, record.Loud, record.Silent, record.Hang, record.Crash, record.Skip} {
		if r.Counts[verdict] > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", r.Counts[verdict], verdict))
		}
	}
	d.Linef(doc.Bold, "%s (%s): %s", r.Agent, how(r), strings.Join(counts, ", "))
	return d
}

// how names the agent's mode, and its API if that is not the default.
func how(r *grade.Result) string {
	if r.API == apis.Default.Info().Name {
		return record.ModeName(r.Stream)
	}
	return r.API + ", " + record.ModeName(r.Stream)
}

func addTools(d *doc.Doc, r *grade.Result) {
	d.Linef(doc.Bold, "The agent offers these tools:")
	var table doc.Table
	for _, tool := range r.Tools {
		table.Add("", safe.Clip(grade.SampleCall(tool).String(), 200), safe.Clip(tool.Description, 60))
	}
	d.Table(table)
	d.Gap()
	d.Text(doc.Plain, 0, "Name only calls that are safe to run many times, with values that work. Start from:")
	d.Linef(doc.Plain, "  %s", r.Start)
	d.Gap()
}

func addSkips(d *doc.Doc, r *grade.Result) {
	var reasons []string
	skipped := map[string][]string{}
	for _, c := range r.Cells {
		if c.Verdict != record.Skip {
			continue
		}
		if skipped[c.Reason] == nil {
			reasons = append(reasons, c.Reason)
		}
		skipped[c.Reason] = append(skipped[c.Reason], c.Scenario)
	}
	for _, reason := range reasons {
		d.Linef(doc.Plain, "skip: %s", safe.Line(reason))
		d.Text(doc.Faint, 2, strings.Join(skipped[reason], ", "))
	}
	if len(reasons) > 0 {
		d.Gap()
	}
}

func addFailure(d *doc.Doc, r *grade.Result, c grade.Ruled) {
	d.Linef(doc.StyleOf(c.Verdict), "%s: %s", c.Scenario, Headline(c))
	origin := explainedBy(r, c)
	switch {
	case origin != "":
		d.Linef(doc.Plain, "  as in %s", origin)
	case !c.Known:
		d.Text(doc.Plain, 2, WithFixes(c))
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
	origin := c.Findings[0].Inherited
	if slices.ContainsFunc(r.Cells, func(other grade.Ruled) bool { return other.Scenario == origin }) {
		return origin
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
		parts = append(parts, Explain(finding), "fix: "+c.Fixes[finding.Code])
	}
	return strings.Join(parts, "\n")
}
