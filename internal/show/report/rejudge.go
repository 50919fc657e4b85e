package report

import (
	"fmt"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/study/rejudge"
)

// Rejudged reports the runs whose word has changed, and counts the verdicts.
func Rejudged(r *rejudge.Result) (d doc.Doc) {
	changed := 0
	for _, run := range r.Runs {
		if !run.Changed {
			continue
		}
		changed++
		d.Linef(doc.StyleOf(run.Verdict), "%s, and was %s", Title(run.Cell), run.Before)
		for _, finding := range run.Findings {
			d.Text(doc.Plain, 2, string(finding.Code)+": "+Explain(finding))
		}
		d.Text(doc.Plain, 2, run.Reason)
		d.Gap()
	}
	var counts []string
	for _, verdict := range record.Verdicts {
		if r.Counts[verdict] > 0 {
			counts = append(counts, fmt.Sprint(r.Counts[verdict], " ", verdict))
		}
	}
	d.Linef(doc.Bold, "%s judged again: %s; %d changed", safe.Count(len(r.Runs), "run"), strings.Join(counts, ", "),
		changed)
	return d
}
