package junit

import (
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/grade"
	"github.com/relay/relay/internal/wire/apis"
)

// Grade returns a result as XML whose failures are the gate's.
// A failure that the gate lets by is skipped, never passed.
func Grade(r *grade.Result) []byte {
	cases := make([]testCase, len(r.Cells))
	for i, c := range r.Cells {
		test := testCase{Name: c.Name(), Class: "relay." + c.Class}
		if c.Run != nil {
			test.Seconds = c.Run.MS.Total / 1000
		}
		failure := &problem{Message: report.Headline(c), Type: string(c.Verdict)}
		if c.Verdict.Failed() {
			failure.Text = report.WithFixes(c) + "\nagain: " + c.Again
		}
		switch {
		case c.Fails:
			test.Failure = failure
		case c.Verdict == record.Skip:
			test.Skipped = &problem{Message: c.Reason}
		case c.Verdict.Failed():
			failure.Type, test.Skipped = "", failure
		}
		cases[i] = test
	}
	name := "relay grade: " + r.Agent
	if r.ProviderAPI != "" {
		name += " (" + r.API + " to " + r.ProviderAPI + ")"
	} else if r.API != apis.Default.Info().Name {
		name += " (" + r.API + ")"
	}
	return encode(name, cases)
}
