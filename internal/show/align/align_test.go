package align

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relay/relay/internal/record"
)

func TestPromptsStayAbreastWhenOneRunNeedsARetry(t *testing.T) {
	failed, answered := record.Exchange{Said: record.Said{Failure: &record.Failure{}}}, record.Exchange{}
	second := record.Round{Prompt: "More?", Answer: "No.", ModelCalls: 1}
	rows := Rows([]record.Run{
		{Wire: []record.Exchange{answered, answered}, Rounds: []record.Round{{Answer: "Yes.", ModelCalls: 1}, second}},
		{
			Wire:   []record.Exchange{failed, answered, answered},
			Rounds: []record.Round{{Answer: "Yes.", ModelCalls: 2}, second},
		},
	})
	var labels []string
	for _, row := range rows {
		labels = append(labels, row.Label+map[bool]string{true: "!"}[row.Differs])
	}
	assert.Equal(t, []string{"model 1!", "model 2!", "end", "prompt 2", "model 1", "end"}, labels)
	assert.Equal(t, 3, rows[4].Steps[1].Turn, "a step still names its exchange in the whole run")
}

func TestANoticeAfterATimeoutIsNoAnswer(t *testing.T) {
	end := endStep(record.Round{Answer: "Cancelled by user", Stop: "cancelled", Ending: record.TimedOut})
	assert.Equal(t, []any{Error, "its time was up"}, []any{end.Kind, end.Title})
}
