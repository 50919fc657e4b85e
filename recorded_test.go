package relay_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/matrix"
	"github.com/relay/relay/internal/study/replay"
)

// The matrix has seen the tools and the script, so it is the truth for a judge that has only the traffic.
func TestARecordingAccusesNoRunThatPassed(t *testing.T) {
	eachColumn(t, func(t *testing.T, table *matrix.Table, p int) {
		passed := 0
		for s := range table.Scenarios {
			for _, c := range table.At(s, p) {
				if c.Run == nil || c.Run.Verdict != record.Pass && c.Path != "hardened" {
					continue
				}
				for _, judged := range replay.JudgeClient(recording.FromComparison(record.Comparison{Runs: []record.Run{*c.Run}}).Conversations()) {
					assert.False(t, judged.Verdict.Failed(), "%s: %v", report.Title(c), judged.Findings)
					if c.Path == "hardened" {
						assert.Empty(t, judged.Findings, report.Title(c))
					}
					if judged.Verdict == record.Pass {
						passed++
					}
				}
			}
		}
		assert.Positive(t, passed)
	})
}

func TestARecordingShowsTheCallsThatAPathLost(t *testing.T) {
	for _, c := range wholeMatrix(t).Cells {
		if c.Scenario != "parallel-calls-plain" || c.Verdict != record.Silent || !slices.ContainsFunc(c.Findings, func(f record.Finding) bool { return f.Code == record.LostCall }) {
			continue
		}
		judged := replay.JudgeClient(recording.FromComparison(record.Comparison{Runs: []record.Run{*c.Run}}).Conversations())
		assert.Equal(t, record.Silent, judged[0].Verdict, report.Title(c))
	}
}
