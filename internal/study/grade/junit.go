package grade

import (
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/junit"
)

// JUnit returns the result as XML whose failures are the gate's. A failure that the gate lets by is skipped, never passed.
func (r *Result) JUnit() []byte {
	cases := make([]junit.Case, len(r.Cells))
	for i, c := range r.Cells {
		test := junit.Case{Name: c.Scenario, Class: "relay." + c.Class}
		if c.Run != nil {
			test.Seconds = c.Run.MS.Total / 1000
		}
		problem := &junit.Problem{Message: c.headline(), Type: string(c.Verdict)}
		if c.Verdict.Failed() {
			problem.Text = c.explain() + "\nagain: " + c.Again
		}
		switch {
		case c.Fails:
			test.Failure = problem
		case c.Verdict == record.Skip:
			test.Skipped = &junit.Problem{Message: c.Reason}
		case c.Verdict.Failed():
			problem.Type, test.Skipped = "", problem
		}
		cases[i] = test
	}
	return junit.Encode("relay grade: "+r.Agent, cases)
}
