package bench

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relay/relay/internal/path/selection"
)

func TestADifferenceMustPassTheTest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(centre float64) Timing {
		samples := make([]float64, Default(selection.Selection{}).Samples)
		for i := range samples {
			samples[i] = centre * (1 + 0.1*random.ExpFloat64())
		}
		return timingOf(samples)
	}
	invented, found := 0, 0
	for range 40 {
		if difference("", draw(100), draw(100)).Significant {
			invented++
		}
		if difference("", draw(100), draw(110)).Significant {
			found++
		}
	}
	assert.LessOrEqual(t, invented, 2)
	assert.GreaterOrEqual(t, found, 36)
}

func TestTooFewSamplesGiveNoIntervalAndNoDifference(t *testing.T) {
	few := timingOf([]float64{3, 1, 2})
	assert.Equal(t, 2.0, *few.MedianUS)
	assert.Equal(t, []float64{3, 1, 2}, few.SamplesUS)
	assert.Nil(t, few.LowUS)
	assert.False(t, difference("", few, timingOf([]float64{300, 100, 200})).Significant)
	assert.Equal(t, 125.0, *timingOf([]float64{90, 100, 100, 100, 100, 125}).HighUS)
}

func TestPercentilesAreByNearestRank(t *testing.T) {
	values := []float64{10, 9, 8, 7, 6, 5, 4, 3, 2, 1}
	assert.Equal(t, []float64{5.5, 9, 10, 7}, []float64{
		median(values), percentile(values, 90), percentile(values, 99), percentile([]float64{7}, 90),
	})
}

func TestARowIsComparedWithThePlainLoopOfItsLanguageAndMode(t *testing.T) {
	row := func(path, language string, stream bool, us float64) Row {
		return Row{Path: path, Language: language, Stream: stream, Timing: timingOf([]float64{us})}
	}
	r := Result{Rows: []Row{
		row("handrolled", "go", true, 1), row("handrolled-js", "js", false, 2), row("handrolled-js", "js", true, 4),
		row("sdk", "js", true, 12), row("other", "python", true, 12),
	}}
	r.compareRows()
	assert.Equal(t, "handrolled-js", r.Rows[3].VsPlain.Baseline)
	assert.Equal(t, 3.0, r.Rows[3].VsPlain.Ratio)
	assert.Nil(t, r.Rows[2].VsPlain)
	assert.Nil(t, r.Rows[4].VsPlain)
}
