package cost

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/study/bench"
)

// A figure is one cost of one path. It lies between low and high, or is unknown if it has no text.
type figure struct {
	text      string
	low, high float64
}

func exact[T int | int64 | float64](value *T, format func(T) string) figure {
	if value == nil {
		return figure{}
	}
	return figure{format(*value), float64(*value), float64(*value)}
}

func timed(row *bench.Row) figure {
	if row == nil || row.MedianUS == nil {
		return figure{}
	}
	return figure{micros(*row.MedianUS), *cmp.Or(row.LowUS, row.MedianUS), *cmp.Or(row.HighUS, row.MedianUS)}
}

// Overview sets the named paths of a benchmark side by side, or with no name all, and marks the least of each cost.
func Overview(whole *bench.Result, paths []string) (d doc.Doc) {
	isChosen := func(path string) bool { return len(paths) == 0 || slices.Contains(paths, path) }
	r := result{new(*whole)}
	r.Paths = slice.Keep(r.Paths, func(info record.PathInfo) bool { return isChosen(info.Name) })
	r.Rows = slice.Keep(r.Rows, func(row bench.Row) bool { return isChosen(row.Path) })
	r.Footprints = slice.Keep(r.Footprints, func(f bench.Footprint) bool { return isChosen(f.Path) })

	d.Table(r.overviewTable())
	d.Text(doc.Faint, 0, fmt.Sprintf("Green marks the least in a column. Times whose 95%% intervals overlap are tied. "+
		"A time is the median for the task %s against prebuilt replies, which magnifies the loop. "+
		"Memory is the peak after %d tasks. Installed is a Go binary, or packages without Node or Python itself, "+
		"so it is marked only within one language.",
		r.Task, bench.TasksForMemory))
	d.Figures(r.timeCharts())
	d.Append(report([]section{r.pathSection()}))
	return d
}

const installedColumn = "installed"

func (r result) overviewTable() doc.Table {
	table := doc.Table{
		Head:    []string{"path", "time, JSON", "streamed", "memory", "start-up", installedColumn, "dependencies"},
		Numbers: []int{1, 2, 3, 4, 5, 6},
	}
	var rows [][]figure
	for _, f := range r.Footprints {
		table.Add(r.marked(f.Path))
		rows = append(rows, []figure{
			timed(r.rowOf(f.Path, false)), timed(r.rowOf(f.Path, true)), exact(f.PeakRSS, megabytes),
			exact(f.StartMS, millis), exact(f.InstalledBytes, megabytes), exact(f.Dependencies, count),
		})
	}
	// A Go binary holds its runtime, and packages do not, so across languages no size is the least.
	mixed := slices.ContainsFunc(r.Paths, func(p record.PathInfo) bool { return p.Language != r.Paths[0].Language })
	for column, name := range table.Head[1:] {
		least, isRanked := math.Inf(1), len(rows) > 1 && (name != installedColumn || !mixed)
		for _, row := range rows {
			if row[column].text != "" {
				least = min(least, row[column].high)
			}
		}
		for i, row := range rows {
			span := doc.Span{Text: cmp.Or(row[column].text, "-")}
			if isRanked && row[column].text != "" && row[column].low <= least {
				span.Style = doc.Good
			}
			table.Rows[i] = append(table.Rows[i], span)
		}
	}
	return table
}

// Completed returns a result in which a path that could not be measured alone has its published footprint, marked so.
func Completed(own, published *bench.Result) *bench.Result {
	own = new(*own)
	own.Footprints = slices.Clone(own.Footprints)
	for i, f := range own.Footprints {
		at := slices.IndexFunc(published.Footprints, func(other bench.Footprint) bool { return other.Path == f.Path })
		if !f.WholeBinary || at < 0 {
			continue
		}
		known := published.Footprints[at]
		known.Path, known.LOC, known.SilentCauses = f.Path+" ‡", f.LOC, f.SilentCauses
		known.Problem = fmt.Sprintf("this bench builds no program for a linked path, so the figures from start-up on "+
			"are the published ones: of %s, on %s and on %s", published.Date, published.API, published.Machine)
		own.Footprints[i] = known
	}
	return own
}
