package bench

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
)

// An Axis is one way in which a conversation can grow.
type Axis struct {
	Name, Title, Note string
	Sizes             []int
	StreamOnly        bool
	script            func(size int) script.Script
}

// Axes lists what is grown.
var Axes = []Axis{{
	Name: "chunks", Title: "chunks in one reply", Note: "A chunk holds four characters.",
	Sizes: []int{1_000, 3_000, 10_000, 30_000, 100_000}, StreamOnly: true,
	script: func(size int) script.Script {
		return script.Script{Answer: strings.Repeat(" the", size), Delivery: wire.Delivery{Piece: 4}}
	},
}, {
	Name: "turns", Title: "turns",
	Note:  "Each request repeats the history, so in the end every path is quadratic in turns.",
	Sizes: []int{3, 10, 30, 100, 300},
	script: func(size int) script.Script {
		play := script.Script{Answer: "Done."}
		for i := range size {
			play.Replies = append(play.Replies, script.Reply{Calls: []script.Call{sum(i)}})
		}
		return play
	},
}, {
	Name: "calls", Title: "parallel calls",
	Sizes: []int{10, 30, 100, 300, 1_000},
	script: func(size int) script.Script {
		var turn script.Reply
		for i := range size {
			turn.Calls = append(turn.Calls, sum(i))
		}
		return script.Script{Replies: []script.Reply{turn}, Answer: "Done."}
	},
}}

// sum makes calls that differ and have one result, since a canned tool has only one.
func sum(i int) script.Call {
	return script.Call{Name: "calculator", Arguments: fmt.Sprintf(`{"expression":"%d - %d"}`, 4242+i, i)}
}

// A Series is how one path's time grows along one axis: chunks, turns or calls.
type Series struct {
	// Path is "LANGUAGE floor" for a floor.
	Path   string  `json:"path"`
	API    string  `json:"api"`
	Floor  bool    `json:"floor,omitempty"`
	Axis   string  `json:"axis"`
	Stream bool    `json:"stream"`
	Points []Point `json:"points"`
	// Exponent is k in time ∝ size^k, over the last tenfold step. Shape puts it in a word.
	Exponent *float64 `json:"exponent"`
	Shape    string   `json:"shape,omitempty"`
	// CutOffAt is the first size that the time budget did not reach.
	CutOffAt      int    `json:"cut_off_at,omitempty"`
	NotComparable string `json:"not_comparable,omitempty"`
}

// A Point is the median time of a few runs at one size.
type Point struct {
	Size int     `json:"size"`
	US   float64 `json:"us"`
	Runs int     `json:"runs"`
}

// The shapes.
const (
	Linear      = "linear"
	Superlinear = "superlinear"
	Quadratic   = "quadratic"
)

// runsPerPoint is the most. A point that takes a tenth of the budget gets fewer.
const runsPerPoint = 5

// A seriesRunner measures one series, size by size.
type seriesRunner struct {
	*runner
	Series
	left time.Duration
}

func (s *session) measureGrowth(ctx context.Context) error {
	if s.Budget == 0 {
		return nil
	}
	s.result.BudgetMS = s.Budget.Milliseconds()
	runners, release := s.runners()
	defer release()
	for _, along := range Axes {
		for _, stream := range s.Modes() {
			var growing []*seriesRunner
			for _, r := range runners {
				if slices.Contains(s.modesFor(r), stream) && (stream || !along.StreamOnly) {
					series := Series{
						Path: r.name(), API: s.result.API, Floor: r.floor, Axis: along.Name, Stream: stream,
						Points: []Point{},
					}
					growing = append(growing, &seriesRunner{r, series, s.Budget})
				}
			}
			for _, size := range along.Sizes {
				if err := s.measureSize(ctx, growing, along, size); err != nil {
					return err
				}
			}
			for _, c := range growing {
				c.Exponent, c.Shape = shapeOf(c.Points)
				s.result.Growth = append(s.result.Growth, c.Series)
			}
		}
	}
	return nil
}

func (s *session) measureSize(ctx context.Context, growing []*seriesRunner, along Axis, size int) error {
	going := slice.Keep(growing, func(c *seriesRunner) bool { return c.tries(size) })
	if len(going) == 0 {
		return nil
	}
	work, err := s.prebuild(ctx, &scenario.Scenario{Prompt: "Go on.", Script: along.script(size)}, going[0].Stream)
	if err != nil {
		return err
	}
	defer work.close()
	for _, c := range going {
		s.showf("growth: %d %s on %s", size, along.Name, c.Path)
		c.measure(ctx, work, size, s.Budget)
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}

// tries cuts a series off at a size that would pass its budget even if its growth were linear.
func (c *seriesRunner) tries(size int) bool {
	if c.CutOffAt == 0 && c.NotComparable == "" && len(c.Points) > 0 {
		last := c.Points[len(c.Points)-1]
		if last.US*float64(size)/float64(last.Size) > float64(c.left.Microseconds()) {
			c.CutOffAt = size
		}
	}
	return c.CutOffAt == 0 && c.NotComparable == ""
}

func (c *seriesRunner) measure(ctx context.Context, work *workload, size int, budget time.Duration) {
	var times []float64
	var spent time.Duration
	for len(times) < runsPerPoint && spent <= budget/10 {
		// A run that has begun may overshoot, or the quadratic ones would be the ones to go unseen.
		done, err := c.run(ctx, work, 3*budget+time.Second)
		if errors.Is(err, errOutOfTime) {
			c.CutOffAt = size
			return
		} else if err != nil {
			c.NotComparable = fmt.Sprintf("at %d %s, %v", size, c.Axis, err)
			return
		}
		times, spent = append(times, done.us), spent+time.Duration(done.us*1e3)
	}
	c.Points, c.left = append(c.Points, Point{size, round(median(times), 1), len(times)}), c.left-spent
}

// shapeOf needs points a tenfold step apart: over less, noise would pass for a shape.
func shapeOf(points []Point) (exponent *float64, shape string) {
	for _, from := range slices.Backward(points) {
		if to := points[len(points)-1]; to.Size >= 10*from.Size {
			k := round(math.Log(to.US/from.US)/math.Log(float64(to.Size)/float64(from.Size)), 1)
			switch {
			case k >= 1.6:
				return &k, Quadratic
			case k >= 1.3:
				return &k, Superlinear
			}
			return &k, Linear
		}
	}
	return nil, ""
}
