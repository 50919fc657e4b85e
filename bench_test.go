package relay_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/relaybin"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/matrix"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// BenchmarkBoth runs each task on each path. ns/op and allocations are those of
// the whole run in this process, tap and judge included, so they leave out a
// standalone path's own; path-ns/op and loop-ns/op are by the path's clock.
func BenchmarkBoth(b *testing.B) {
	for _, task := range scenario.Tasks() {
		for _, name := range bothNames() {
			for _, stream := range []bool{false, true} {
				b.Run(fmt.Sprintf("task=%s/path=%s/mode=%s", task.Name, name, modeName(stream)), func(b *testing.B) {
					path := need(b, name)
					if path.Info().AlwaysStreams && !stream {
						b.Skip("it cannot ask for plain JSON")
					}
					measure(b, task, path, benchSetup(b, stream))
				})
			}
		}
	}
}

func measure(b *testing.B, task *scenario.Scenario, path driver.Path, setup lab.Setup) {
	runOn(b, task, path, setup)
	sums := map[string]float64{}
	b.ReportAllocs()
	for b.Loop() {
		run := runOn(b, task, path, setup)
		require.Empty(b, run.Error, run.Hint)
		sums["path-ns/op"] += run.MS.Total * 1e6
		sums["loop-ns/op"] += run.MS.Loop * 1e6
		sums["model-calls/op"] += float64(run.ModelCalls)
		sums["tool-calls/op"] += float64(len(run.ToolCalls))
		if run.Usage != nil {
			sums["tokens/op"] += float64(run.Usage.Input + run.Usage.Output)
		}
	}
	for unit, sum := range sums {
		b.ReportMetric(sum/float64(b.N), unit)
	}
}

// BenchmarkMatrix times the whole matrix, on all APIs, against one process for each cell,
// which it estimates from three cells of each path and API. Both use every core.
func BenchmarkMatrix(b *testing.B) {
	self, cells, sampled := relaybin.Path(b), 0, 0
	play := func(scenarios []*scenario.Scenario, modes []bool, on ...wire.API) (played int) {
		isolated := paths.Open(paths.Options{Self: self})
		defer isolated.Close()
		available, _ := isolated.Available()
		result, err := matrix.Run(b.Context(), theLab, matrix.Plan{Paths: available, Scenarios: scenarios, Modes: modes, APIs: on})
		require.NoError(b, err)
		for _, c := range result.Cells {
			if c.Verdict != record.Skip {
				played++
			}
		}
		return played
	}
	for _, name := range []string{"plain-answer", "one-call", "http-500"} {
		for _, api := range apis.All {
			sampled += play([]*scenario.Scenario{find(b, name)}, []bool{true}, api)
		}
	}
	secondsPerFreshCell := b.Elapsed().Seconds() / float64(sampled)
	for b.Loop() {
		cells += play(scenario.Catalogue(), nil, apis.All...)
	}
	b.ReportMetric(float64(cells)/float64(b.N), "cells/op")
	b.ReportMetric(secondsPerFreshCell*float64(cells)/b.Elapsed().Seconds(), "x-faster")
}
