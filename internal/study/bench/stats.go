package bench

import (
	"math"
	"slices"

	"golang.org/x/perf/benchmath"
)

const (
	confidence = 0.95
	alpha      = 0.01
)

// A Timing sums up samples, in microseconds. With too few of them, it has no interval.
type Timing struct {
	MedianUS *float64 `json:"median_us"`
	// LowUS and HighUS bound the median with 95% confidence.
	LowUS  *float64 `json:"low_us"`
	HighUS *float64 `json:"high_us"`
	// SamplesUS is in the order taken.
	SamplesUS []float64 `json:"samples_us"`
}

// A Difference is a ratio of medians. Unless Significant, it is shown as none.
type Difference struct {
	Baseline    string  `json:"baseline"`
	Ratio       float64 `json:"ratio"`
	P           float64 `json:"p"`
	Significant bool    `json:"significant"`
}

func sampleOf(values []float64) *benchmath.Sample {
	return benchmath.NewSample(slices.Clone(values), &benchmath.Thresholds{CompareAlpha: alpha})
}

func timingOf(samples []float64) Timing {
	if len(samples) == 0 {
		return Timing{SamplesUS: []float64{}}
	}
	summary := benchmath.AssumeNothing.Summary(sampleOf(samples), confidence)
	timing := Timing{MedianUS: new(round(summary.Center, 3)), SamplesUS: samples}
	if len(summary.Warnings) == 0 {
		timing.LowUS, timing.HighUS = new(summary.Lo), new(summary.Hi)
	}
	return timing
}

func difference(name string, baseline, other Timing) Difference {
	test := benchmath.AssumeNothing.Compare(sampleOf(baseline.SamplesUS), sampleOf(other.SamplesUS))
	return Difference{
		Baseline: name, Ratio: round(*other.MedianUS / *baseline.MedianUS, 4), P: test.P, Significant: test.P < alpha,
	}
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// percentile is by nearest rank, so it is always a value that was seen.
func percentile(values []float64, percent int) float64 {
	return slices.Sorted(slices.Values(values))[(len(values)*percent+99)/100-1]
}

func round(value float64, places int) float64 {
	scale := math.Pow10(places)
	return math.Round(value*scale) / scale
}
