package cost

import (
	"cmp"
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/study/bench"
)

// timeCharts draws times, not ratios: each language has its own floor, so ratios to them share no axis.
func (r result) timeCharts() []template.HTML {
	return r.barChart("Median time of a task", func(row bench.Row) string { return micros(*row.MedianUS) })
}

func (r result) liveCharts() []template.HTML {
	return r.barChart("Median time of a run, and the loop's share of it", func(row bench.Row) string {
		return fmt.Sprintf("%s, loop %s", micros(*row.MedianUS), percent(*row.Live.LoopShare))
	})
}

func roundMicros(us float64) string {
	number, unit, _ := strings.Cut(micros(us), " ")
	if strings.Contains(number, ".") {
		number = strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
	}
	return number + " " + unit
}

func (r result) barChart(title string, label func(bench.Row) string) []template.HTML {
	const top, pitch, gap = 26.0, 14.0, 9.0
	timed := slice.Drop(r.Rows, func(row bench.Row) bool { return row.MedianUS == nil })
	most, longest := 0.0, 0
	for _, row := range timed {
		most, longest = max(most, *cmp.Or(row.HighUS, row.MedianUS)), max(longest, len(label(row)))
	}
	if most <= 0 {
		return nil
	}
	return []template.HTML{chart(title, func(c *canvas) float64 {
		// In a narrow chart, each name stands above its bars.
		left, above := 190.0, 0.0
		if c.width == narrow {
			left, above = 14, pitch+2
		}
		ys, y := make([]float64, len(timed)), top-pitch/2
		for i, row := range timed {
			if y += pitch; i == 0 || timed[i-1].Path != row.Path {
				y += gap + above
			}
			ys[i] = y
		}
		c.legend(record.ModeName(false), record.ModeName(true))
		x, ticks := linearScale(most, left, c.width-letter*float64(longest)-4)
		c.grid(x, scale{start: y + pitch, end: top}, ticks, nil, roundMicros, nil)
		for i, row := range timed {
			switch name := fmt.Sprintf("%s (%s)", r.marked(row.Path), row.Language); {
			case i > 0 && timed[i-1].Path == row.Path:
			case above > 0:
				c.text(x.start, ys[i]-above, "start", ink, name)
			default:
				c.text(x.start-8, ys[i], "end", ink, name)
			}
			c.line(x.start, ys[i], x.at(*row.MedianUS), ys[i], colourFor(!row.Stream), pitch-3)
			if row.LowUS != nil {
				c.line(x.at(*row.LowUS), ys[i], x.at(*row.HighUS), ys[i], ink, 1.5)
			}
			c.text(x.at(*cmp.Or(row.HighUS, row.MedianUS))+6, ys[i], "start", muted, label(row))
		}
		return y + pitch + 24
	})}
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
	const title = "Distinct causes of silent failure, against lines of agent code with streaming. " +
		"Lines compare within one language."
	return []template.HTML{chart(title, func(c *canvas) float64 { r.drawSilent(c, mostLines, mostCauses); return 400 })}
}

func (r result) drawSilent(c *canvas, mostLines, mostCauses float64) {
	x, xTicks := linearScale(mostLines, 30, c.width-20)
	y, yTicks := linearScale(mostCauses, 355, 30)
	c.grid(x, y, xTicks, yTicks, whole, whole)
	c.text((x.start+x.end)/2, 390, "middle", muted, "lines that you write")
	c.legend("Go", "other")
	var taken []box
	var drawn []string
	for i, f := range r.Footprints {
		if f.LOC.Uncounted != "" {
			continue
		}
		at := box{x.at(float64(f.LOC.Agent)) - 5, x.at(float64(f.LOC.Agent)) + 5, y.at(float64(*f.SilentCauses))}
		c.dot(at.left+5, at.y, 5, colourFor(r.Paths[i].Language == "go"))
		taken, drawn = append(taken, at), append(drawn, f.Path)
	}
	for i, name := range drawn {
		dot, label := taken[i], placeLabel(taken[i], name, taken, c.width)
		if taken = append(taken, label); label.y != dot.y {
			c.line(dot.left+5, dot.y, min(max(dot.left+5, label.left), label.right), label.y, muted, 0.75)
		}
		c.text((label.left+label.right)/2, label.y, "middle", ink, name)
	}
}

// placeLabel finds the nearest free room beside a dot.
func placeLabel(dot box, text string, taken []box, edge float64) box {
	width := letter * float64(len(text))
	for _, shift := range []float64{0, -14, 14, -28, 28, -42, 42} {
		for _, left := range []float64{dot.right + 3, dot.left - 3 - width} {
			if room := (box{left, left + width, dot.y + shift}); left > 30 && room.right < edge &&
				!slices.ContainsFunc(taken, room.overlaps) {
				return room
			}
		}
	}
	return box{dot.right, dot.right + width, dot.y}
}

func colourFor(inFirstGroup bool) colour {
	if inFirstGroup {
		return first
	}
	return second
}
