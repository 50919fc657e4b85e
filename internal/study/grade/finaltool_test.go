package grade_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/study/grade"
)

func TestFinalTool(t *testing.T) {
	for _, c := range []struct {
		habits, answer, scenario string
		verdict                  record.Verdict
	}{
		{"", "", "two-turns", record.Pass},
		{"tool-log=on bare", "", "parallel-calls-plain", record.Pass},
		{"stream", `{"count":2,"text":"{marker}"}`, "plain-answer", record.Pass},
		{"stream", "", "stream-cut-mid-text", record.Pass},
		{"", "", "prose-for-typed", record.Pass},
		{"ignores-prose", "", "prose-for-typed", record.Silent},
		{"drops", "", "parallel-calls-plain", record.Silent},
		{"ends-only", "", "one-call", record.Silent},
		{"swallows", "", "http-500-after-tool", record.Silent},
	} {
		t.Run(c.scenario+" "+c.habits, func(t *testing.T) {
			t.Parallel()
			o := options(t, "final "+c.habits, c.scenario)
			o.FinalTool, o.Answer = "final_result", c.answer
			result := run(t, o)
			assert.Equal(t, c.verdict, result.Cells[0].Verdict, "%s %v",
				result.Cells[0].Reason, result.Cells[0].Findings)
			assert.Empty(t, result.Warnings)
		})
	}
}

func TestProbeSuggestsTheFinalTool(t *testing.T) {
	_, err := grade.Run(t.Context(), options(t, "final"))
	require.ErrorContains(t, err, "add --final-tool final_result")
}
