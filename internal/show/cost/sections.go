// Package cost reports a benchmark, in tables and charts.
package cost

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/study/bench"
	"github.com/relay/relay/internal/wire/apis"
)

// A section is one table with its words and charts.
type section struct {
	Title, Intro string
	Head         []string
	// Labels is how many of the first columns hold words, not numbers.
	Labels int
	Rows   [][]string
	Notes  []string
	Charts []template.HTML
}

// A result gives the helpers here a receiver.
type result struct{ *bench.Result }

// Report has a first-level section for each table.
func Report(byAPI ...*bench.Result) doc.Doc { return report(sections(byAPI)) }

func report(all []section) (d doc.Doc) {
	for i, s := range all {
		if i > 0 {
			d.Gap()
		}
		d.Heading(1, doc.Bold, s.Title)
		d.Text(doc.Faint, 0, s.Intro)
		d.Gap()
		d.Figures(s.Charts)
		table := doc.Table{Head: s.Head}
		for column := s.Labels; column < len(s.Head); column++ {
			table.Numbers = append(table.Numbers, column)
		}
		for _, row := range s.Rows {
			table.Add(row...)
		}
		if len(s.Head) > 0 {
			d.Table(table)
		}
		if len(s.Notes) > 0 {
			d.Gap()
		}
		for _, note := range s.Notes {
			d.Item(0, doc.Span{Text: note})
		}
	}
	return d
}

// sections returns those of each API in turn. Their titles name it, unless it is the default and stands alone.
func sections(parts []*bench.Result) (all []section) {
	for _, part := range parts {
		for _, s := range (result{part}).ownSections() {
			if part.API != "" && (len(parts) > 1 || part.API != apis.Default.Info().Name) {
				s.Title += " (" + part.API + ")"
			}
			all = append(all, s)
		}
	}
	return all
}

func (r result) ownSections() []section {
	if len(r.Paths) == 0 {
		return []section{
			{
				Title: "Nothing was measured",
				Intro: "None of the paths speaks this API; `relay paths` lists those that do.",
			},
		}
	}
	if r.Live != nil {
		return []section{r.liveSection(), r.pathSection()}
	}
	sections := []section{r.timeSection(), r.footprintSection()}
	if removes := r.removesSection(); len(removes.Rows) > 0 {
		sections = slices.Insert(sections, 0, removes)
	}
	if len(r.Growth) > 0 {
		sections = append(sections, r.growthSection())
	}
	return append(sections, r.pathSection())
}

// addRow fills a short row with dashes.
func (s *section) addRow(cells ...string) {
	s.Rows = append(s.Rows, append(cells, slices.Repeat([]string{"-"}, len(s.Head)-len(cells))...))
}

func (s *section) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(s.Notes, note) {
		s.Notes = append(s.Notes, note)
	}
}

// marked flags a path whose note bears on its figures.
func (r result) marked(path string) string {
	for _, info := range r.Paths {
		if info.Name == path && info.Note != "" {
			return path + " †"
		}
	}
	return path
}

const testNote = `"none" is a difference that fails a Mann-Whitney test at the 1% level.`

func (r result) timeSection() section {
	s := section{
		Title: "Time per task",
		Intro: fmt.Sprintf(
			"The task %s against prebuilt replies, with no tap and canned tools, by each path's own clock. "+
				"Medians of %d interleaved samples after %d warm-up runs, with 95%% intervals. "+
				"A floor is the same round trips with the language's bare HTTP client.", r.Task, r.Samples, r.Warmup),
		Head:   []string{"path", "mode", "median", "95%", "vs floor", "vs baseline", "bytes sent", "tokens sent"},
		Labels: 2, Notes: []string{testNote + " Tokens are the stub's estimate."}, Charts: r.timeCharts(),
	}
	for _, stream := range []bool{false, true} {
		language := ""
		for _, row := range r.Rows {
			if row.Stream != stream {
				continue
			}
			if row.Language != language {
				language = row.Language
				r.addFloor(&s, language, stream)
			}
			if row.MedianUS == nil {
				s.addRow(r.marked(row.Path), record.ModeName(stream), "not comparable")
				s.notef("%s, %s, is not comparable: %s.", row.Path, record.ModeName(stream), row.NotComparable)
				continue
			}
			s.addRow(r.marked(row.Path), record.ModeName(stream), micros(*row.MedianUS), interval(row.Timing),
				againstFloor(row), againstBaseline(row), strconv.Itoa(row.BytesSent), strconv.Itoa(row.TokensSent))
		}
	}
	if slices.ContainsFunc(r.Floors, func(f bench.Floor) bool { return f.LowUS != nil && *f.HighUS > noisy**f.LowUS }) {
		s.notef("This run is noisy, so real differences may show as none. " +
			"On the command line, relay bench --runs N takes more samples.")
	}
	r.noteFewSamples(&s)
	return s
}

// noisy is the ratio of the ends of a floor's interval above which a report warns.
const noisy = 1.25

func (r result) addFloor(s *section, language string, stream bool) {
	shown := slices.ContainsFunc(s.Rows, func(row []string) bool {
		return row[0] == bench.FloorName(language) && row[1] == record.ModeName(stream)
	})
	for _, floor := range r.Floors {
		if floor.Language == language && floor.Stream == stream && !shown {
			s.addRow(bench.FloorName(language), record.ModeName(stream), micros(*floor.MedianUS),
				interval(floor.Timing))
		}
	}
}

func (r result) noteFewSamples(s *section) {
	if slices.ContainsFunc(r.Rows, func(row bench.Row) bool { return row.MedianUS != nil && row.LowUS == nil }) {
		s.notef("Fewer than 6 samples give no interval, and fewer than 5 can show no difference. " +
			"On the command line, relay bench --runs N takes more.")
	}
}

func (r result) footprintSection() section {
	s := section{
		Title: "Size and silent failures",
		Intro: fmt.Sprintf(
			"Lines are agent (+bridge = total), with streaming. Start-up ends at the process's greeting, "+
				"and memory is its peak after %d tasks. "+
				"Installed is a Go binary, or packages without Node or Python itself.", bench.TasksForMemory),
		Head: []string{
			"path", "lines", "silent causes", "start-up", "first task", "memory", "installed", "dependencies",
		},
		Labels: 1, Charts: r.silentCharts(),
	}
	problems := map[string][]string{}
	for _, f := range r.Footprints {
		name := f.Path
		if f.WholeBinary {
			name += " *"
			f.StartMS, f.FirstTaskMS, f.PeakRSS = nil, nil, nil
			s.notef("* Its process was the whole relay binary, with every linked framework in it, " +
				"so its own start-up and memory are unknown. " +
				"In a clone, the command relay bench measures them.")
		}
		s.addRow(name, f.LOC.String(), orUnknown(f.SilentCauses, strconv.Itoa), orUnknown(f.StartMS, millis),
			orUnknown(f.FirstTaskMS, millis),
			orUnknown(f.PeakRSS, megabytes), orUnknown(f.InstalledBytes, megabytes),
			orUnknown(f.Dependencies, strconv.Itoa))
		problems[f.Problem] = append(problems[f.Problem], f.Path)
	}
	for _, f := range r.Footprints {
		if f.Problem != "" {
			s.notef("%s: %s.", strings.Join(problems[f.Problem], ", "), f.Problem)
		}
	}
	return s
}

func (r result) growthSection() section {
	s := section{
		Title: "Growth",
		Intro: "Each cell has the largest size reached, its time, and the exponent over the last tenfold step: " +
			"1 is linear, 2 is quadratic.",
		Head: []string{"path", "mode"}, Labels: 2, Charts: r.growthCharts(),
	}
	for _, along := range bench.Axes {
		s.Head = append(s.Head, along.Title)
		r.noteShapes(&s, along)
	}
	for _, stream := range []bool{false, true} {
		for _, series := range r.Growth {
			at := slices.IndexFunc(s.Rows, func(row []string) bool {
				return row[0] == series.Path && row[1] == record.ModeName(stream)
			})
			if series.Stream != stream {
				continue
			} else if at < 0 {
				at = len(s.Rows)
				s.addRow(series.Path, record.ModeName(stream))
			}
			s.Rows[at][s.Labels+slices.IndexFunc(bench.Axes,
				func(a bench.Axis) bool { return a.Name == series.Axis })] = cellOf(series)
			if series.NotComparable != "" {
				s.notef("%s is not comparable: %s.", series.Path, series.NotComparable)
			} else if series.CutOffAt > 0 {
				s.notef(`"cut" is a series that its budget of %s ended early. `+
					`On the command line, relay bench --budget TIME raises it.`, millis(float64(r.BudgetMS)))
			}
		}
	}
	return s
}

func cellOf(s bench.Series) string {
	switch {
	case len(s.Points) == 0 && s.NotComparable != "":
		return "not comparable"
	case len(s.Points) == 0:
		return "cut at " + count(s.CutOffAt)
	}
	last := s.Points[len(s.Points)-1]
	text := fmt.Sprintf("%s: %s", count(last.Size), micros(last.US))
	if s.Exponent != nil {
		text += fmt.Sprintf(", n^%.1f", *s.Exponent)
	}
	if s.CutOffAt > 0 {
		return "cut, " + text
	} else if s.NotComparable != "" {
		return "failed after " + text
	}
	return text
}

func (r result) noteShapes(s *section, along bench.Axis) {
	tried := slice.Drop(r.Growth, func(series bench.Series) bool { return series.Axis != along.Name || series.Floor })
	measured := slice.Drop(tried, func(series bench.Series) bool { return series.Shape == "" })
	var found []string
	for _, shape := range []string{bench.Quadratic, bench.Superlinear, ""} {
		shaped := slice.Keep(tried, func(series bench.Series) bool { return series.Shape == shape })
		var names []string
		for _, series := range shaped {
			inBoth := slices.ContainsFunc(shaped, func(other bench.Series) bool {
				return other.Path == series.Path && other.Stream != series.Stream
			})
			if !along.StreamOnly && !inBoth {
				names = append(names, fmt.Sprintf("%s (%s)", series.Path, record.ModeName(series.Stream)))
			} else if !slices.Contains(names, series.Path) {
				names = append(names, series.Path)
			}
		}
		if names != nil {
			found = append(found, cmp.Or(shape, "not known")+" for "+strings.Join(names, ", "))
		}
	}
	switch linear := slices.ContainsFunc(measured,
		func(series bench.Series) bool { return series.Shape == bench.Linear }); {
	case len(tried) == 0:
		return
	case len(measured) == 0:
		found = []string{"not known: no path got through a tenfold step"}
	case found == nil:
		found = []string{"no worse than linear for any path, as far as it was measured"}
	case linear:
		found = append(found, "linear for the rest, as far as it was measured")
	}
	s.notef("%s",
		strings.TrimSpace(fmt.Sprintf("Growth with %s is %s. %s", along.Title, strings.Join(found, "; "), along.Note)))
}

func (r result) liveSection() section {
	s := section{
		Title: "Live runs",
		Intro: fmt.Sprintf("The task %s on %s at %s. The paths took turns, after one warm-up run each. "+
			"Tokens and cost are means for one run.", r.Task, r.Live.Model, r.Live.Provider),
		Head: []string{
			"path", "mode", "first token", "p50", "p90", "p99", "vs baseline", "loop", "tokens", "correct",
		},
		Labels: 2, Charts: r.liveCharts(),
	}
	if r.Live.Prices != nil {
		s.Head = append(s.Head, "cost")
	}
	var shares []float64
	for _, row := range r.Rows {
		live, first, against, tokens := row.Live, "-", "-", unknown
		if row.Stream {
			first = orUnknown(live.FirstTokenMS, millis)
		}
		if live.Timed > 0 {
			against, shares = againstBaseline(row), append(shares, *live.LoopShare)
		}
		if live.InputTokens != nil {
			tokens = whole(*live.InputTokens) + "+" + whole(*live.OutputTokens)
		}
		cells := []string{
			r.marked(row.Path), record.ModeName(row.Stream), first, orUnknown(live.P50MS, millis),
			orUnknown(live.P90MS, millis), orUnknown(live.P99MS, millis),
			against, orUnknown(live.LoopShare, percent), tokens, fmt.Sprintf("%d of %d", live.Correct, live.Runs),
			orUnknown(live.Cost, digits),
		}
		s.addRow(cells[:len(s.Head)]...)
		if live.Timed < live.Runs {
			s.notef("%s, %s: %d of %d runs failed and are not timed. The first: %s",
				row.Path, record.ModeName(row.Stream), live.Runs-live.Timed, live.Runs, live.Failure)
		}
	}
	s.Notes = append(loopVerdict(shares), s.Notes...)
	s.notef("%s", spent(r.Live))
	s.notef("%s With fewer than 100 runs, p99 is the slowest run.", testNote)
	r.noteFewSamples(&s)
	return s
}

func loopVerdict(shares []float64) []string {
	switch {
	case len(shares) == 0:
		return nil
	case slices.Max(shares) < 0.01:
		return []string{fmt.Sprintf("The loop is at most %s of a run. "+
			"The rest is the model and the tools, so speed is no reason to choose between these paths.",
			percent(slices.Max(shares)))}
	}
	return []string{
		fmt.Sprintf("The loop is up to %s of a run. The rest is the model and the tools.", percent(slices.Max(shares))),
	}
}

func spent(t *bench.LiveTotals) string {
	text := fmt.Sprintf("In all, with the warm-up: %d requests", t.Requests)
	switch {
	case t.Usage == nil:
		return text + ". The provider counted no tokens."
	case t.Cost == nil:
		return fmt.Sprintf("%s, %d+%d tokens. For their cost, give --input-price and --output-price.",
			text, t.Usage.Input, t.Usage.Output)
	}
	return fmt.Sprintf("%s, %d+%d tokens, at a cost of %s.", text, t.Usage.Input, t.Usage.Output, digits(*t.Cost))
}

func (r result) pathSection() section {
	s := section{
		Title: "What was measured", Intro: "On " + r.Machine.String() + ".",
		Head: []string{"path", "version", "runtime"}, Labels: 3,
	}
	for _, info := range r.Paths {
		s.addRow(info.Name, info.Version, info.Runtime)
		if info.Note != "" {
			s.notef("† %s: %s", info.Name, info.Note)
		}
	}
	for _, info := range r.Missing {
		s.notef("Not measured: %s", info.Fix)
	}
	return s
}
