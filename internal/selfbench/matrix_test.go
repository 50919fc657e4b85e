package selfbench

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/matrix"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// BenchmarkMatrix times the whole matrix, on all APIs, against one process for each cell,
// which it estimates from three cells of each path and API. Both use every core.
func BenchmarkMatrix(b *testing.B) {
	self, cells, sampled := testenv.Relay(b), 0, 0
	theLab, err := lab.New()
	require.NoError(b, err)
	defer theLab.Close()
	play := func(scenarios []*scenario.Scenario, stream *bool, on ...wire.API) (played int) {
		isolated := paths.Open(paths.Options{Self: self})
		defer isolated.Close()
		chosen, err := isolated.Select(nil, nil)
		require.NoError(b, err)
		chosen.Scenarios, chosen.Stream, chosen.APIs = scenarios, stream, on
		result, err := matrix.Run(b.Context(), theLab, matrix.Plan{Selection: chosen})
		require.NoError(b, err)
		for _, c := range result.Cells {
			if c.Verdict != record.Skip {
				played++
			}
		}
		return played
	}
	for _, name := range []string{"plain-answer", "one-call", "http-500"} {
		sample, err := scenario.Find(name)
		require.NoError(b, err)
		for _, api := range apis.All {
			sampled += play([]*scenario.Scenario{sample}, new(true), api)
		}
	}
	secondsPerFreshCell := b.Elapsed().Seconds() / float64(sampled)
	for b.Loop() {
		cells += play(scenario.Catalogue(), nil, apis.All...)
	}
	b.ReportMetric(float64(cells)/float64(b.N), "cells/op")
	b.ReportMetric(secondsPerFreshCell*float64(cells)/b.Elapsed().Seconds(), "x-faster")
}
