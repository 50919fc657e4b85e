package cost

import (
	"fmt"
	"math"
	"strconv"

	"github.com/relay/relay/internal/study/bench"
)

const unknown = "?"

// digits keeps three significant ones, and all that stand before the point.
func digits(value float64) string {
	if value <= 0 {
		return "0"
	}
	return strconv.FormatFloat(value, 'f', max(0, 2-int(math.Floor(math.Log10(value)))), 64)
}

func micros(us float64) string {
	switch {
	case us < 999.5:
		return digits(us) + " µs"
	case us < 999_500:
		return digits(us/1e3) + " ms"
	}
	return digits(us/1e6) + " s"
}

func millis(ms float64) string     { return micros(ms * 1e3) }
func megabytes(size int64) string  { return digits(float64(size)/1e6) + " MB" }
func times(ratio float64) string   { return digits(ratio) + "×" }
func whole(value float64) string   { return strconv.FormatFloat(value, 'f', 0, 64) }
func percent(share float64) string { return digits(share*100) + "%" }

func count(size int) string {
	if size >= 1000 && size%1000 == 0 {
		return strconv.Itoa(size/1000) + "k"
	}
	return strconv.Itoa(size)
}

func orUnknown[T any](value *T, format func(T) string) string {
	if value == nil {
		return unknown
	}
	return format(*value)
}

// interval is the wider side of the median's confidence interval.
func interval(t bench.Timing) string {
	if t.LowUS == nil {
		return unknown
	}
	return fmt.Sprintf("±%.0f%%", math.Ceil(100*max(*t.HighUS / *t.MedianUS - 1, 1 - *t.LowUS / *t.MedianUS)))
}

func againstBaseline(r bench.Row) string {
	switch {
	case r.VsBaseline == nil:
		return "baseline"
	case !r.VsBaseline.Significant:
		return "none"
	}
	return times(r.VsBaseline.Ratio)
}

func againstFloor(r bench.Row) string {
	if !r.FloorDiffers {
		return "none"
	}
	return orUnknown(r.VsFloor, times)
}
