package relay_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/spec"
)

// benchSetup is that of the stub. The tag live replaces it.
var benchSetup = func(_ testing.TB, stream bool) lab.Setup {
	return lab.Setup{Settings: spec.Defaults(), Stream: stream}
}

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
