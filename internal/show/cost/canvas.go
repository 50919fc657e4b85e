package cost

import (
	"cmp"
	"fmt"
	"html/template"
	"math"
	"strings"
)

// A colour is one of the page's, so it follows the light or dark theme.
type colour string

const (
	ink    colour = "var(--text)"
	muted  colour = "var(--muted)"
	faint  colour = "var(--line)"
	first  colour = "var(--model)"
	second colour = "var(--loop)"
	alarm  colour = "var(--bad)"
)

// palette tells series apart. After its last colour, the lines are dashed.
var palette = []colour{first, second, "var(--tools)", "var(--keyword)", alarm, "var(--good)", ink}

const (
	// Each chart is drawn twice, so that its text keeps its size on a phone. The stylesheet shows one.
	wide, narrow = 880.0, 330.0
	// letter is about how wide a character of a label is.
	letter = 6.6
)

// A canvas is an SVG being drawn. All text is escaped here.
type canvas struct {
	svg   strings.Builder
	width float64
	// dashes, if set, is the pattern of the next lines.
	dashes string
}

// chart returns a figure's caption and drawings. Draw returns the height that it used.
func chart(title string, draw func(*canvas) (height float64)) template.HTML {
	title = template.HTMLEscapeString(title)
	out := "<figcaption>" + title + "</figcaption>"
	for _, width := range []float64{wide, narrow} {
		c := &canvas{width: width}
		height := draw(c)
		out += fmt.Sprintf(
			`<svg class="%s" width="%.0f" viewBox="0 0 %.0f %.0f" font-size="12" role="img" aria-label="%s">%s</svg>`,
			map[float64]string{wide: "wide", narrow: "narrow"}[width], width, width, height, title, c.svg.String())
	}
	return template.HTML(out)
}

// text centres on y. Its anchor is start, middle or end.
func (c *canvas) text(x, y float64, anchor string, fill colour, text string) {
	fmt.Fprintf(&c.svg, `<text x="%.1f" y="%.1f" text-anchor="%s" fill="%s">%s</text>`,
		x, y+4, anchor, fill, template.HTMLEscapeString(text))
}

func (c *canvas) line(x1, y1, x2, y2 float64, stroke colour, width float64) {
	fmt.Fprintf(&c.svg, `<line x1="%.1f" y1="%.1f" x2="%.1f" y2="%.1f" stroke="%s" stroke-width="%g" `+
		`stroke-dasharray="%s"/>`, x1, y1, x2, y2, stroke, width, cmp.Or(c.dashes, "none"))
}

func (c *canvas) dot(x, y, radius float64, fill colour) {
	fmt.Fprintf(&c.svg, `<circle cx="%.1f" cy="%.1f" r="%g" fill="%s"/>`, x, y, radius, fill)
}

// legend names the first and second colours, at the top right.
func (c *canvas) legend(names ...string) {
	for i, name := range names {
		x := c.width - 90*float64(len(names)-i)
		c.dot(x, 10, 4.5, []colour{first, second}[i%2])
		c.text(x+9, 10, "start", muted, name)
	}
}

// A scale maps values from low to high onto pixels from start to end.
type scale struct {
	low, high, start, end float64
	log                   bool
}

func (s scale) at(value float64) float64 {
	part := (value - s.low) / (s.high - s.low)
	if s.log {
		part = math.Log(value/s.low) / math.Log(s.high/s.low)
	}
	return s.start + part*(s.end-s.start)
}

// linearScale runs from zero to a round number above most, in whole steps if most is 3 or more.
func linearScale(most, start, end float64) (scale, []float64) {
	step := math.Pow10(int(math.Floor(math.Log10(most / 3))))
	for _, factor := range []float64{2, 2.5, 2} {
		if most/step > 7 {
			step *= factor
		}
	}
	ticks := []float64{0}
	for ticks[len(ticks)-1] <= most {
		ticks = append(ticks, float64(len(ticks))*step)
	}
	return scale{high: ticks[len(ticks)-1], start: start, end: end}, ticks
}

// logScale runs between the powers of ten around least and most.
func logScale(least, most, start, end float64) (scale, []float64) {
	ticks := []float64{math.Pow10(int(math.Floor(math.Log10(least))))}
	for ticks[len(ticks)-1] <= most {
		ticks = append(ticks, 10*ticks[len(ticks)-1])
	}
	return scale{ticks[0], ticks[len(ticks)-1], start, end, true}, ticks
}

// grid draws a line and a label at each tick of x, and of y.
func (c *canvas) grid(x, y scale, xTicks, yTicks []float64, xLabel, yLabel func(float64) string) {
	free := 0.0 // where the next label may start
	for _, tick := range xTicks {
		c.line(x.at(tick), y.start, x.at(tick), y.end, faint, 1)
		if half := letter * float64(len(xLabel(tick))) / 2; x.at(tick)-half >= free && x.at(tick)+half <= c.width {
			c.text(x.at(tick), y.start+13, "middle", muted, xLabel(tick))
			free = x.at(tick) + half + 6
		}
	}
	for _, tick := range yTicks {
		c.line(x.start, y.at(tick), x.end, y.at(tick), faint, 1)
		c.text(x.start-8, y.at(tick), "end", muted, yLabel(tick))
	}
}
