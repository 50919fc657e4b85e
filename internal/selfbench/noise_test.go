package selfbench

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/relay/relay/handrolled"
	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/path/worker"
	"github.com/relay/relay/internal/study/bench"
	"github.com/relay/relay/spec"
)

const trials = 40

func servePlainPath() error {
	driver.Main(handrolled.Path)
	return nil
}

// serveSlowedPath really takes a tenth longer: after each run, it spins.
func serveSlowedPath() error {
	slowed := handrolled.Path
	slowed.Agent = spec.AgentFunc(func(ctx context.Context, job spec.Job) (spec.Result, error) {
		began := time.Now()
		result, err := handrolled.Path.Agent.Run(ctx, job)
		for until := time.Since(began) * 11 / 10; time.Since(began) < until; {
		}
		return result, err
	})
	driver.Main(slowed)
	return nil
}

// compare times two commands as relay bench does, in fresh processes.
func compare(b *testing.B, like bench.Plan, stream bool, baseline, other []string) bench.Difference {
	l, err := lab.New()
	require.NoError(b, err)
	defer l.Close()
	pair := []driver.Path{worker.NewPool("baseline", 2, baseline...), worker.NewPool("other", 2, other...)}
	defer pair[0].Close()
	defer pair[1].Close()
	result, err := bench.Run(b.Context(), l, bench.Plan{
		Warmup: like.Warmup, Samples: like.Samples, Selection: selection.Selection{Paths: pair, Stream: new(stream)},
	})
	require.NoError(b, err)
	require.NotNil(b, result.Rows[1].VsBaseline, "%+v", result.Rows)
	return *result.Rows[1].VsBaseline
}

func againstItself(b *testing.B, stream bool, command ...string) {
	reported, largest := 0.0, 1.0
	for range trials {
		if d := compare(b, bench.Default(selection.Selection{}), stream, command, command); d.Significant {
			reported, largest = reported+1, max(largest, d.Ratio, 1/d.Ratio)
		}
	}
	report(b, reported, "differences")
	report(b, largest, "x-largest")
}

func BenchmarkSelf(b *testing.B) {
	inBothModes(b, func(b *testing.B, stream bool) { againstItself(b, stream, self(b), "plain") })
}

// Two Node processes can also differ in what their compilers have made of the same code.
func BenchmarkSelfOnNode(b *testing.B) {
	program, _ := paths.Locate("ai-sdk")
	if program == "" {
		b.Skip("ai-sdk is not built: run make paths")
	}
	againstItself(b, false, program)
}

func BenchmarkSlowed(b *testing.B) {
	inBothModes(b, func(b *testing.B, stream bool) {
		var found float64
		var ratios []float64
		for range trials {
			d := compare(b, bench.Default(selection.Selection{}), stream, []string{self(b), "plain"},
				[]string{self(b), "slowed"})
			if ratios = append(ratios, d.Ratio); d.Significant && d.Ratio > 1 {
				found++
			}
		}
		report(b, found, "found")
		report(b, median(ratios), "x-measured")
	})
}

func BenchmarkHardened(b *testing.B) {
	relay := testenv.Relay(b)
	inBothModes(b, func(b *testing.B, stream bool) {
		d := compare(b, bench.Full(selection.Selection{}), stream, []string{relay, "worker", "handrolled"},
			[]string{relay, "worker", "hardened"})
		report(b, d.Ratio, "x-handrolled")
	})
}
