package grade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/report"
)

// Notice says up front what the agent will be made to do. It is empty if that is nothing.
func (o Options) Notice() string {
	var calls []string
	for _, call := range o.Calls {
		calls = append(calls, safe.Clip(call.String(), 100))
	}
	for _, s := range o.Scenarios {
		if ownTools(s) != nil {
			calls = append(calls, "the calls in "+s.File)
		}
	}
	if len(calls) == 0 {
		return ""
	}
	return "The agent will really run these, many times: " + strings.Join(calls, ", ") + "\n" +
		"Some scenarios damage the arguments, and a faulty agent may then run a tool with a cut value."
}

// Print writes the result, with what matters most at the end.
func (r *Result) Print(t *report.Terminal) {
	if r.Start != "" {
		r.printTools(t)
	}
	if len(r.Cells) == 0 {
		return
	}
	r.printSkips(t)
	for _, failing := range []bool{false, true} {
		for _, c := range r.Cells {
			if c.Fails == failing && (c.Fails || c.Verdict.Failed()) {
				r.printFailure(t, c)
			}
		}
	}
	for _, warning := range r.Warnings {
		t.Paragraph(report.Warn, "", "warning: "+warning)
	}
	var counts []string
	for _, verdict := range []record.Verdict{record.Pass, record.Loud, record.Silent, record.Hang, record.Crash, record.Skip} {
		if r.Counts[verdict] > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", r.Counts[verdict], verdict))
		}
	}
	t.Linef(report.Bold, "%s (%s): %s", r.Agent, report.Mode(r.Stream), strings.Join(counts, ", "))
}

func (r *Result) printTools(t *report.Terminal) {
	t.Linef(report.Bold, "The agent offers these tools:")
	var rows [][]report.Cell
	for _, tool := range r.Tools {
		rows = append(rows, report.Cells(report.Plain, "", safe.Clip(sampleCall(tool).String(), 200), safe.Clip(tool.Description, 60)))
	}
	t.Table(rows)
	t.Blank()
	t.Paragraph(report.Plain, "", "Name only calls that are safe to run many times, with values that work. Start from:")
	t.Linef(report.Plain, "  %s", r.Start)
	t.Blank()
}

func (r *Result) printSkips(t *report.Terminal) {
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
		t.Linef(report.Plain, "skip: %s", safe.Line(reason))
		t.Paragraph(report.Faint, "  ", strings.Join(skipped[reason], ", "))
	}
	if len(reasons) > 0 {
		t.Blank()
	}
}

func (r *Result) printFailure(t *report.Terminal, c Cell) {
	t.Linef(report.StyleOf(c.Verdict), "%s: %s", c.Scenario, c.headline())
	origin := r.explainedBy(c)
	switch {
	case origin != "":
		t.Linef(report.Plain, "  as in %s", origin)
	case !c.Known:
		t.Paragraph(report.Plain, "  ", c.explain())
	}
	if c.Again != "" {
		t.Linef(report.Plain, "  again: %s", c.Again)
	}
	t.Blank()
}

// explainedBy names the scenario in this report that already shows all of a cell's findings.
func (r *Result) explainedBy(c Cell) string {
	if len(c.Findings) == 0 || c.Own().Failed() {
		return ""
	}
	origin := c.Findings[0].Inherited
	if slices.ContainsFunc(r.Cells, func(other Cell) bool { return other.Scenario == origin }) {
		return origin
	}
	return ""
}

func (c Cell) headline() string {
	parts := []string{string(c.Verdict)}
	for _, finding := range c.Findings {
		parts = append(parts, string(finding.Code))
	}
	if c.Note != "" {
		return strings.Join(parts, ", ") + " (" + c.Note + ")"
	}
	return strings.Join(parts, ", ")
}

func (c Cell) explain() string {
	var parts []string
	for _, finding := range c.Findings {
		parts = append(parts, report.Explain(finding), "fix: "+c.Fixes[finding.Code])
	}
	return strings.Join(parts, "\n")
}
