package grade_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relay/relay/internal/record"
)

func TestFollowUpsGoToAnAgentThatKeepsASession(t *testing.T) {
	for habits, want := range map[string]record.Verdict{
		"": record.Pass, "tool-log=on": record.Pass, "forgets": record.Silent,
	} {
		o := options(t, habits, "follow-up", "follow-up-after-provider-error", "cancel-in-tool")
		o.Command, o.FollowUps = append(o.Command, "sessions="+t.TempDir(), "{prompt}"), true
		cells := run(t, o).Cells
		assert.Equal(t, want, cells[0].Verdict, "%q: %s %v", habits, cells[0].Reason, cells[0].Findings)
		assert.Equal(t, want, cells[1].Verdict, "%q: %s %v", habits, cells[1].Reason, cells[1].Findings)
		assert.Contains(t, cells[2].Reason, "no way to cancel")
		if want == record.Silent {
			assert.Equal(t, record.LostHistory, cells[0].Findings[0].Code)
		}
	}
}

func TestAFollowUpIsSkippedWithTheWayToHaveIt(t *testing.T) {
	o := options(t, "", "follow-up")
	assert.Contains(t, run(t, o).Cells[0].Reason, "--follow-ups")

	o.Command, o.FollowUps = []string{"sh", "-c", "agent {prompt}"}, true
	assert.ErrorContains(t, o.Check(), `"$RELAY_PROMPT"`)
}

func TestRetriesAreJudgedOnlyInTheirScenarios(t *testing.T) {
	cells := run(t, options(t, "retries", "retry-429", "retry-after-3s", "retry-not-401",
		"rate-limit-retry-after")).Cells
	assert.True(t, cells[0].Recovered, "%s %v", cells[0].Reason, cells[0].Findings)
	assert.Equal(t, record.RetryTooSoon, cells[1].Findings[0].Code)
	assert.Equal(t, record.RetriedFatal, cells[2].Findings[0].Code)
	assert.Equal(t, record.Pass, cells[3].Verdict)
}
