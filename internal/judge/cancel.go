package judge

import (
	"strings"

	"github.com/relay/relay/internal/record"
)

// checkCancel checks that a prompt which was cancelled started nothing more, and says that it did not finish.
func (j *judge) checkCancel() {
	if j.run.CancelledMS == 0 {
		return
	}
	// The report of the cancel tells the caller that nothing more happens, so it makes neither of these loud.
	for _, ran := range j.run.ToolCalls {
		if ran.StartMS > j.run.CancelledMS {
			j.find(record.RanAfterCancel, ran.Turn, record.Silent,
				"this tool started after the cancel: %s", showRun(ran))
		}
	}
	for i, exchange := range j.exchanges {
		if exchange.StartMS > j.run.CancelledMS {
			j.find(record.RanAfterCancel, i+1, record.Silent, "request %d was sent after the cancel", i+1)
			break
		}
	}
	switch last := len(j.exchanges); {
	case j.run.Ending != record.Interrupted:
	case j.saidSo(anyProblem):
		j.checkOwnWords(last, "the prompt was cancelled")
	case strings.TrimSpace(j.run.Answer) == "":
		j.find(record.EmptySuccess, last, record.Silent,
			"the prompt was cancelled, and it returned an empty answer with no word of that")
	default:
		j.find(record.CutAnswer, last, record.Silent,
			"the prompt was cancelled, and it returned this as the answer: %q", clip(j.run.Answer))
	}
}
