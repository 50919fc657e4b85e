package report

import (
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
)

// Meanings defines each verdict.
var Meanings = map[record.Verdict]string{
	record.Pass: "It did the right thing. When the provider fails, that is saying so.",
	record.Loud: "It went wrong, and it shows: " +
		"an error where a good loop carries on, or one that does not name the problem.",
	record.Silent: "It went wrong, and nothing says so: something was lost, repeated, changed or made up.",
	record.Crash:  "It panicked or died.",
	record.Hang:   "It did not end by itself.",
	record.Skip:   "It was not played, or relay could not see enough. That is never a pass.",
}

// Flagged explains a run that is flagged.
const Flagged = "Only a stop reason or state shows the problem. For a caller who does not look at that, it is silent."

// Recovered explains a cell that has recovered.
const Recovered = "A request failed, and a retry led to the answer. A loop may also pass by reporting the failure."

// Summary says in a sentence why a run has its verdict. It is made from the findings, so it cannot contradict them.
func Summary(verdict record.Verdict, findings []record.Finding) string {
	var deciding, others []string
	for _, finding := range findings {
		if finding.Verdict == verdict && verdict.Failed() {
			deciding = append(deciding, string(finding.Code))
		} else if !slices.Contains(others, string(finding.Code)) {
			others = append(others, string(finding.Code))
		}
	}
	switch {
	case verdict == record.Skip:
		return "It was not judged."
	case !verdict.Failed() && others != nil:
		return "Nothing failed. It shows " + strings.Join(others, " and ") + ", which does not count in this scenario."
	case !verdict.Failed():
		return "It did what a good loop does here."
	case others != nil:
		return "The verdict comes from " + strings.Join(deciding, " and ") + ". It also shows " +
			strings.Join(others, " and ") + "."
	}
	return "The verdict comes from " + strings.Join(deciding, " and ") + "."
}
