package bench

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/host"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/spec"
)

func TestShapeComesFromTheLastTenfoldStep(t *testing.T) {
	for shape, points := range map[string][]Point{
		Linear:      {{Size: 1, US: 1}, {Size: 10, US: 100}, {Size: 30, US: 900}, {Size: 100, US: 1000}},
		Superlinear: {{Size: 10, US: 100}, {Size: 100, US: 2500}},
		Quadratic:   {{Size: 1, US: 90}, {Size: 10, US: 100}, {Size: 100, US: 9000}},
		"":          {{Size: 10, US: 1}, {Size: 30, US: 900}},
	} {
		_, got := shapeOf(points)
		assert.Equal(t, shape, got)
	}
}

// onlyAxis keeps the growth tests quick.
func onlyAxis(t *testing.T, index int, sizes ...int) {
	all := Axes
	Axes = []Axis{all[index]}
	Axes[0].Sizes = sizes
	t.Cleanup(func() { Axes = all })
}

func TestGrowthNamesWhatIsQuadraticAndWhatWasCut(t *testing.T) {
	onlyAxis(t, 1, 2, 20, 40)
	turns := func(job host.Job) int64 { return int64(job.MaxModelCalls - spec.Defaults().MaxModelCalls - 1) }
	result, err := Run(t.Context(), newLab(t),
		Plan{Samples: 1, Budget: time.Minute, Selection: selection.Selection{Stream: new(true), Paths: []driver.Path{
			clockedPath(t, "line", func(job host.Job) int64 { return 1e6 * turns(job) }),
			clockedPath(t, "square", func(job host.Job) int64 { return 1e8 * turns(job) * turns(job) }),
		}}})
	require.NoError(t, err)
	assert.Equal(t, []any{40_000.0, Linear}, []any{result.Growth[0].Points[2].US, result.Growth[0].Shape})
	assert.Equal(t, []any{40e6, Quadratic}, []any{result.Growth[1].Points[1].US, result.Growth[1].Shape})
	assert.Equal(t, 40, result.Growth[1].CutOffAt)
}

func TestAPathThatLosesCallsHasNoGrowthFigure(t *testing.T) {
	onlyAxis(t, 2, 1, 10)
	lossy := pathOf(t, "lossy", func(ctx context.Context, job spec.Job) (spec.Result, error) {
		calculate, calls := job.Tools[0].Call, 0
		job.Tools[0].Call = func(ctx context.Context, arguments string) (string, error) {
			if calls++; calls > 1 {
				return "", nil
			}
			return calculate(ctx, arguments)
		}
		return plain(ctx, job)
	})
	result, err := Run(t.Context(), newLab(t), Plan{
		Samples: 1, Budget: time.Minute,
		Selection: selection.Selection{Stream: new(false), Paths: []driver.Path{lossy}},
	})
	require.NoError(t, err)
	assert.Equal(t, "at 10 calls, it returned 1 of 10 tool results", result.Growth[0].NotComparable)
	assert.Len(t, result.Growth[0].Points, 1)
	assert.Nil(t, result.Growth[0].Exponent)
}

func TestARunThatOutlastsItsBudgetIsEnded(t *testing.T) {
	onlyAxis(t, 0, 100, 1000)
	stuck := pathOf(t, "stuck", func(ctx context.Context, job spec.Job) (spec.Result, error) {
		if job.Prompt == "Go on." {
			<-ctx.Done()
		}
		return plain(ctx, job)
	})
	result, err := Run(t.Context(), newLab(t), Plan{
		Samples: 1, Budget: time.Millisecond, Selection: selection.Selection{Paths: []driver.Path{stuck}},
	})
	require.NoError(t, err)
	assert.Equal(t, 100, result.Growth[0].CutOffAt)
	assert.Empty(t, result.Growth[0].Points)
	assert.False(t, slices.ContainsFunc(result.Growth, func(s Series) bool { return !s.Stream }), "JSON has no chunks")
}
