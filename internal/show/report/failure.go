package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/doc"
)

// longestDetail keeps a lead within what a comment on a pull request may hold.
const longestDetail = 2000

// addLead explains one failure in full, for a reader who has nothing else:
// what was lost and where, the fix, and the command that repeats it.
func addLead(d *doc.Doc, title string, c record.Cell, notes ...string) {
	const mostFindings = 5
	d.Heading(1, doc.StyleOf(record.Worse(c.Verdict, record.Loud)), title)
	findings := worstFirst(c)
	for _, finding := range findings[:min(len(findings), mostFindings)] {
		d.Text(doc.Plain, 2, safe.Clip(Explain(finding), longestDetail))
		if finding.Bytes != nil {
			d.Code(4, safe.Clip(BothSides(finding), longestDetail))
		}
		d.Text(doc.Plain, 2, "fix: "+finding.Fix())
	}
	if more := len(findings) - mostFindings; more > 0 {
		d.Text(doc.Plain, 2, "and "+safe.Count(more, "further finding"))
	}
	d.Text(doc.Plain, 2, precedentOf(c))
	for _, note := range notes {
		d.Text(doc.Plain, 2, note)
	}
	if c.Again != "" {
		d.Text(doc.Plain, 2, "again:")
		d.Code(4, c.Again)
	}
	d.Gap()
}

// worstFirst returns a cell's findings, with those that earn its verdict before the others.
func worstFirst(c record.Cell) []record.Finding {
	var earning, others []record.Finding
	for _, finding := range c.Findings {
		if finding.Verdict == c.Verdict {
			earning = append(earning, finding)
		} else {
			others = append(others, finding)
		}
	}
	return append(earning, others...)
}

// precedentOf says what relay knows of the same failure in the same framework, if anything.
func precedentOf(c record.Cell) string {
	p := c.Precedent
	if p == nil {
		return ""
	}
	tested := strings.TrimSpace(p.Framework + " " + p.Version)
	if p.OtherVersion != "" {
		tested += fmt.Sprintf(" (yours has %s, where this may differ)", p.OtherVersion)
	}
	if p.Flagged {
		return fmt.Sprintf("in the package %s, only the result's stop reason or state shows this\nremedy: %s",
			tested, p.Remedy)
	}
	return fmt.Sprintf("relay's own agent on %s fails the same way\ncause, model-labelled: %s (%s). %s\nremedy: %s",
		tested, p.Title, p.Where, p.Why, cmp.Or(p.Remedy, "No setting is known."))
}
