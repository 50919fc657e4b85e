package cost

import (
	"cmp"
	"fmt"
	"html/template"
	"math"
	"slices"
	"strconv"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/study/bench"
)

// growthCharts draws each axis in one mode: streamed, if that was measured.
// One point shows no growth, so it is left to the table.
func (r result) growthCharts() (charts []template.HTML) {
	stream := slices.ContainsFunc(r.Growth, func(s bench.Series) bool { return s.Stream })
	for _, along := range bench.Axes {
		drawn := slice.Drop(r.Growth, func(s bench.Series) bool {
			return s.Axis != along.Name || s.Stream != stream || len(s.Points) < 2
		})
		if slices.ContainsFunc(drawn, func(s bench.Series) bool { return !s.Floor }) {
			title := fmt.Sprintf("Time against %s (%s); both scales are logarithmic",
				along.Title, record.ModeName(stream))
			charts = append(charts, chart(title, func(c *canvas) float64 {
				return r.drawGrowth(c, along.Sizes, drawn)
			}))
		}
	}
	return charts
}

func (r result) drawGrowth(c *canvas, sizes []int, drawn []bench.Series) (height float64) {
	const pitch, top = 17.0, 12.0
	least, most := math.Inf(1), 0.0
	for _, series := range drawn {
		for _, point := range series.Points {
			least, most = min(least, max(point.US, 1)), max(most, point.US, 1)
		}
	}
	// The key stands beside a wide chart, and below a narrow one.
	bottom, right, keyX, keyY := max(280, pitch*float64(len(drawn))), c.width-290, c.width-260, top
	if c.width == narrow {
		bottom, right, keyX, keyY = 230, c.width-16, 0, 272
	}
	var xTicks []float64
	for _, size := range sizes {
		xTicks = append(xTicks, float64(size))
	}
	x := scale{xTicks[0], xTicks[len(xTicks)-1], 56, right, true}
	y, yTicks := logScale(least, most, bottom, top)
	c.grid(x, y, xTicks, yTicks, func(size float64) string { return count(int(size)) }, roundMicros)
	place := func(p bench.Point) (float64, float64) { return x.at(float64(p.Size)), y.at(max(p.US, 1)) }
	// Every series starts at the same size, so there they stand in the order of the key.
	slices.SortStableFunc(drawn, func(a, b bench.Series) int { return cmp.Compare(b.Points[0].US, a.Points[0].US) })
	for _, series := range drawn {
		var stroke colour
		stroke, c.dashes = r.styleOf(series)
		lastX, lastY := place(series.Points[0])
		for _, point := range series.Points {
			px, py := place(point)
			c.line(lastX, lastY, px, py, stroke, 1.75)
			c.dot(px, py, 2.5, stroke)
			lastX, lastY = px, py
		}
		c.line(keyX, keyY, keyX+26, keyY, stroke, 2.5)
		c.text(keyX+32, keyY, "start", ink, labelOf(series))
		keyY += pitch
	}
	return max(bottom+24, keyY)
}

// styleOf gives a path the same line in every chart.
func (r result) styleOf(s bench.Series) (stroke colour, dashes string) {
	patterns := []string{"", "7 3", "2 3"}
	if s.Floor {
		return muted, patterns[max(0, slices.IndexFunc([]string{"go", "js", "python"},
			func(language string) bool { return bench.FloorName(language) == s.Path }))]
	}
	at := max(0, slices.IndexFunc(r.Paths, func(info record.PathInfo) bool { return info.Name == s.Path }))
	return palette[at%len(palette)], patterns[at/len(palette)%len(patterns)]
}

func labelOf(s bench.Series) string {
	label := s.Path
	if s.Exponent != nil {
		label += " n^" + strconv.FormatFloat(*s.Exponent, 'f', 1, 64)
	}
	if s.Shape == bench.Quadratic && !s.Floor {
		label += ", " + bench.Quadratic
	}
	if s.CutOffAt > 0 {
		label += ", cut"
	}
	return label
}
