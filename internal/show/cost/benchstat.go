package cost

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/study/bench"
	"github.com/relay/relay/internal/wire/apis"
)

var notInName = regexp.MustCompile(`[^\w.+-]`)

// Benchstat returns every sample in Go's benchmark format.
func Benchstat(r *bench.Result) string {
	var out strings.Builder
	fmt.Fprintf(&out, "goos: %s\ngoarch: %s\ncpu: %s\ntask: %s\n",
		r.Machine.OS, r.Machine.Arch, safe.Line(r.Machine.CPU), r.Task)
	samples := func(kind, path, api string, stream bool, timing bench.Timing) {
		if api != "" && api != apis.Default.Info().Name {
			kind += "/api=" + api
		}
		for _, us := range timing.SamplesUS {
			// The suffix keeps benchstat from taking the end of a name for one.
			fmt.Fprintf(&out, "Benchmark%s/stream=%t/path=%s-%d 1 %.0f ns/op\n",
				kind, stream, notInName.ReplaceAllString(path, "_"), r.Machine.CPUs, us*1e3)
		}
	}
	kind := "Task"
	if r.Live != nil {
		kind = "Live"
	}
	for _, row := range r.Rows {
		samples(kind, row.Path, row.API, row.Stream, row.Timing)
	}
	for _, floor := range r.Floors {
		samples(kind, bench.FloorName(floor.Language), floor.API, floor.Stream, floor.Timing)
	}
	return out.String()
}
