package cost

import (
	"cmp"
	"fmt"
	"html/template"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/study/bench"
)

// A bar is one row's value, with its interval if high is not zero.
type bar struct {
	row              bench.Row
	value, low, high float64
	label            string
}

func (r result) floorCharts() []template.HTML {
	return r.barChart("Time per task, as a multiple of the language's floor", func(tick float64) string { return fmt.Sprintf("%.4g×", tick) },
		func(row bench.Row) (float64, string) {
			return *row.VsFloor, fmt.Sprintf("%s, %s", times(*row.VsFloor), micros(*row.MedianUS))
		})
}

func (r result) liveCharts() []template.HTML {
	return r.barChart("Median time of a run, and the loop's share of it", roundMicros, func(row bench.Row) (float64, string) {
		return *row.MedianUS, fmt.Sprintf("%s, loop %s", micros(*row.MedianUS), percent(*row.Live.LoopShare))
	})
}

func roundMicros(us float64) string {
	number, unit, _ := strings.Cut(micros(us), " ")
	if strings.Contains(number, ".") {
		number = strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
	}
	return number + " " + unit
}

func (r result) barChart(title string, tickLabel func(float64) string, measure func(bench.Row) (value float64, label string)) []template.HTML {
	const top, pitch, gap = 34.0, 14.0, 9.0
	var bars []bar
	most, bottom := 0.0, top
	for _, row := range r.Rows {
		if row.MedianUS == nil {
			continue
		}
		b := bar{row: row}
		if b.value, b.label = measure(row); row.LowUS != nil {
			b.low, b.high = b.value**row.LowUS / *row.MedianUS, b.value**row.HighUS / *row.MedianUS
		}
		if bottom += pitch; len(bars) == 0 || bars[len(bars)-1].row.Path != row.Path {
			bottom += gap
		}
		bars, most = append(bars, b), max(most, b.value, b.high)
	}
	if most <= 0 {
		return nil
	}
	c := newCanvas(title, bottom+gap+24)
	c.legend(record.ModeName(false), record.ModeName(true))
	x, ticks := linearScale(most, 150, chartWidth-130)
	c.grid(x, scale{start: bottom + gap, end: top}, ticks, nil, tickLabel, nil)
	y := top - pitch/2
	for i, b := range bars {
		if y += pitch; i == 0 || bars[i-1].row.Path != b.row.Path {
			y += gap
			c.text(x.start-8, y, "end", ink, fmt.Sprintf("%s (%s)", r.marked(b.row.Path), b.row.Language))
		}
		c.line(x.start, y, x.at(b.value), y, map[bool]colour{false: first, true: second}[b.row.Stream], pitch-3)
		c.line(x.at(b.low), y, x.at(b.high), y, ink, 1.5)
		c.text(x.at(max(b.value, b.high))+6, y, "start", muted, b.label)
	}
	return []template.HTML{c.done()}
}

// A box is the room that a label or dot takes.
type box struct{ left, right, y float64 }

func (b box) overlaps(other box) bool {
	return b.left < other.right && other.left < b.right && math.Abs(b.y-other.y) < 13
}

func (r result) silentCharts() []template.HTML {
	mostLines, mostCauses := 10.0, 3.0
	for _, f := range r.Footprints {
		if f.SilentCauses == nil {
			return nil
		}
		mostLines, mostCauses = max(mostLines, float64(f.LOC.Agent)), max(mostCauses, float64(*f.SilentCauses))
	}
	c := newCanvas("Distinct causes of silent failure, against lines of agent code", 400)
	x, xTicks := linearScale(mostLines, 40, chartWidth-70)
	y, yTicks := linearScale(mostCauses, 355, 40)
	c.grid(x, y, xTicks, yTicks, whole, whole)
	c.text((x.start+x.end)/2, 390, "middle", muted, "lines that you write, with streaming; they compare within one language")
	c.legend("Go", "other")
	var taken []box
	var drawn []string
	for i, f := range r.Footprints {
		if f.LOC.Uncounted != "" {
			continue
		}
		at := box{x.at(float64(f.LOC.Agent)) - 5, x.at(float64(f.LOC.Agent)) + 5, y.at(float64(*f.SilentCauses))}
		c.dot(at.left+5, at.y, 5, map[bool]colour{true: first, false: second}[r.Paths[i].Language == "go"])
		taken, drawn = append(taken, at), append(drawn, f.Path)
	}
	for i, name := range drawn {
		dot, label := taken[i], placeLabel(taken[i], name, taken)
		if taken = append(taken, label); label.y != dot.y {
			c.line(dot.left+5, dot.y, min(max(dot.left+5, label.left), label.right), label.y, muted, 0.75)
		}
		c.text((label.left+label.right)/2, label.y, "middle", ink, name)
	}
	return []template.HTML{c.done()}
}

// placeLabel finds the nearest free room beside a dot.
func placeLabel(dot box, text string, taken []box) box {
	width := letter * float64(len(text))
	for _, shift := range []float64{0, -14, 14, -28, 28, -42, 42} {
		for _, left := range []float64{dot.right + 3, dot.left - 3 - width} {
			if room := (box{left, left + width, dot.y + shift}); left > 40 && room.right < chartWidth && !slices.ContainsFunc(taken, room.overlaps) {
				return room
			}
		}
	}
	return box{dot.right, dot.right + width, dot.y}
}

// growthCharts draws each axis in one mode: streamed, if that was measured.
func (r result) growthCharts() (charts []template.HTML) {
	stream := slices.ContainsFunc(r.Growth, func(s bench.Series) bool { return s.Stream })
	for _, along := range bench.Axes {
		drawn := slices.DeleteFunc(slices.Clone(r.Growth), func(s bench.Series) bool {
			return s.Axis != along.Name || s.Stream != stream || len(s.Points) == 0
		})
		if len(drawn) > 0 {
			charts = append(charts, growthChart(fmt.Sprintf("Time against %s (%s); both scales are logarithmic", along.Title, record.ModeName(stream)), along.Sizes, drawn))
		}
	}
	return charts
}

func growthChart(title string, sizes []int, drawn []bench.Series) template.HTML {
	const pitch = 15.0
	least, most := math.Inf(1), 0.0
	for _, series := range drawn {
		for _, point := range series.Points {
			least, most = min(least, max(point.US, 1)), max(most, point.US, 1)
		}
	}
	height := max(320, 70+pitch*float64(len(drawn)))
	c := newCanvas(title, height)
	var xTicks []float64
	for _, size := range sizes {
		xTicks = append(xTicks, float64(size))
	}
	x := scale{xTicks[0], xTicks[len(xTicks)-1], 60, chartWidth - 260, true}
	y, yTicks := logScale(least, most, height-24, 36)
	c.grid(x, y, xTicks, yTicks, func(size float64) string { return count(int(size)) }, roundMicros)
	place := func(p bench.Point) (float64, float64) { return x.at(float64(p.Size)), y.at(max(p.US, 1)) }
	end := func(s bench.Series) bench.Point { return s.Points[len(s.Points)-1] }
	slices.SortStableFunc(drawn, func(a, b bench.Series) int { return cmp.Compare(end(b).US, end(a).US) })
	labelY := y.end - pitch
	for i, series := range drawn {
		stroke := colourOf(series)
		lastX, lastY := place(series.Points[0])
		for _, point := range series.Points {
			px, py := place(point)
			c.line(lastX, lastY, px, py, stroke, 1.5)
			c.dot(px, py, 2.5, stroke)
			lastX, lastY = px, py
		}
		// Labels keep the order of the lines' ends, and leave room for those below.
		labelY = min(max(lastY, labelY+pitch), y.start-pitch*float64(len(drawn)-1-i))
		c.line(lastX+4, lastY, x.end+26, labelY, muted, 0.4)
		c.text(x.end+30, labelY, "start", stroke, labelOf(series))
	}
	return c.done()
}

func colourOf(s bench.Series) colour {
	switch {
	case s.Floor:
		return muted
	case s.Shape == bench.Quadratic:
		return alarm
	}
	return first
}

func labelOf(s bench.Series) string {
	label := s.Path
	if s.Exponent != nil {
		label += " n^" + strconv.FormatFloat(*s.Exponent, 'f', 1, 64)
	}
	if s.Shape == bench.Quadratic {
		label += ", " + bench.Quadratic
	}
	if s.CutOffAt > 0 {
		label += ", cut"
	}
	return label
}
