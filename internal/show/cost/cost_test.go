package cost

import (
	"encoding/json"
	"encoding/xml"
	"io"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/perf/benchfmt"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/study/bench"
)

const hostile = "<script>x</script>\x1b[2J|\"'\nBenchmarkFake 1 1 ns/op"

func resultNamed(name string) *bench.Result {
	timing := bench.Timing{
		MedianUS: new(12.5), LowUS: new(10.0), HighUS: new(15.0), SamplesUS: []float64{10, 11, 12, 13, 14, 15},
	}
	return &bench.Result{
		Format: record.Format, Paths: []record.PathInfo{{Name: name, Note: name, Language: "go"}},
		Rows:       []bench.Row{{Path: name, Language: "go", Timing: timing, VsFloor: new(2.0)}},
		Floors:     []bench.Floor{{Language: "go", Timing: timing}},
		Footprints: []bench.Footprint{{Path: name, SilentCauses: new(0)}},
		Growth: []bench.Series{
			{
				Path: name, Axis: "turns", Points: []bench.Point{{Size: 3, US: 10}, {Size: 10, US: 30}},
				NotComparable: name,
			},
		},
	}
}

func TestHTMLIsWellFormedAndFitsAStrictPolicy(t *testing.T) {
	body := string(Report(resultNamed(strings.ReplaceAll(hostile, "\x1b", ""))).HTML(2))
	charts := 0
	for decoder := xml.NewDecoder(strings.NewReader(body)); ; {
		token, err := decoder.Token()
		if err == io.EOF { //nolint:errorlint // Token returns it bare
			break
		}
		require.NoError(t, err)
		if element, ok := token.(xml.StartElement); ok {
			assert.NotContains(t, []string{"script", "style"}, element.Name.Local)
			if element.Name.Local == "svg" {
				charts++
			}
		}
	}
	assert.Equal(t, 2*3, charts, "each is drawn wide and narrow")
	assert.NotRegexp(t, ` style=|NaN|Inf`, body)
}

func TestNamesStayTextInEveryFormat(t *testing.T) {
	result := resultNamed(hostile)
	var terminal strings.Builder
	require.NoError(t, doc.NewTerminal(&terminal).Write(Report(result)))
	assert.NotContains(t, terminal.String()+Report(result).Markdown(3)+Benchstat(result), "\x1b")
	assert.NotContains(t, Report(result).Markdown(3), "<script>")

	var values []float64
	for reader := benchfmt.NewReader(strings.NewReader(Benchstat(result)), ""); reader.Scan(); {
		require.IsType(t, &benchfmt.Result{}, reader.Result())
		values = append(values, reader.Result().(*benchfmt.Result).Values[0].OrigValue)
	}
	assert.Len(t, values, 12)
	assert.Equal(t, 10_000.0, values[0])
}

func TestJSONHoldsAllThatTheTablesShow(t *testing.T) {
	data, err := json.Marshal(resultNamed("a"))
	require.NoError(t, err)
	var read bench.Result
	require.NoError(t, json.Unmarshal(data, &read))
	assert.Equal(t, Report(resultNamed("a")).Markdown(3), Report(&read).Markdown(3))
}

func TestLabelsOfEqualPointsDoNotOverlap(t *testing.T) {
	dot := box{300, 310, 100}
	taken := []box{dot}
	for range 8 {
		label := placeLabel(dot, "langchain-js", taken, wide)
		for _, other := range taken {
			require.False(t, label.overlaps(other))
		}
		taken = append(taken, label)
	}
}

func TestASmallLoopShareIsSaidInWords(t *testing.T) {
	assert.Contains(t, loopVerdict([]float64{0.0004, 0.001})[0], "at most 0.100% of a run")
	assert.NotContains(t, loopVerdict([]float64{0.001, 0.3})[0], "no reason")
}

func TestWhatAFigureLacksIsSaid(t *testing.T) {
	r := resultNamed("a")
	r.Footprints[0].WholeBinary = true
	r.Rows[0].FloorDiffers = true
	r.Rows = append(r.Rows, bench.Row{Path: "b", Language: "go", NotComparable: "it failed"},
		bench.Row{
			Path: "c", Language: "go", Timing: bench.Timing{MedianUS: new(13.0)}, VsFloor: new(1.0),
			VsBaseline: &bench.Difference{Ratio: 1.04},
		})
	square := bench.Series{
		Path: "a", Axis: "turns", Stream: true, Points: []bench.Point{{Size: 3, US: 1e6}, {Size: 20, US: 40e6}},
		Exponent: new(2.0), Shape: bench.Quadratic, CutOffAt: 40,
	}
	r.Growth = []bench.Series{square, {Path: "b", Axis: "calls", CutOffAt: 100}}
	for _, want := range []string{
		"| 12.5 µs | ±20% | 2.00× | baseline |", "| 13.0 µs | ? | none | none |",
		"b, JSON, is not comparable: it failed", "whole relay binary", "cut, 20: 40.0 s, n^2.0", "cut at 100",
		"quadratic for a (streamed).",
	} {
		assert.Contains(t, Report(r).Markdown(3), want)
	}
	assert.Contains(t, Report(r).HTML(2), "a n^2.0, quadratic, cut")

	r.Live, r.Rows = &bench.LiveTotals{}, []bench.Row{{Path: "a", Live: &bench.LiveFigures{Runs: 1}}}
	assert.Contains(t, Report(r).Markdown(3), "1 of 1 runs failed and are not timed")
}

func TestAnAPIThatNoPathSpeaksGetsASentenceAndNoTable(t *testing.T) {
	report := Report(&bench.Result{API: "messages"}).Markdown(3)
	assert.Contains(t, report, "None of the paths speaks this API")
	assert.NotContains(t, report, "|")
}

func TestAFrameworkIsSetAgainstThePlainLoopOfItsOwnLanguage(t *testing.T) {
	r := resultNamed("a")
	assert.NotContains(t, Report(r).Markdown(3), "What it removes")
	row := func(path, language string, agent, bridge int, against *bench.Difference) bench.Row {
		lines := record.Lines{Agent: agent, Bridge: bridge, Total: agent + bridge, Tokens: 10 * (agent + bridge)}
		return bench.Row{
			Path: path, Language: language, Stream: true, LOC: lines, VsPlain: against, Timing: r.Rows[0].Timing,
		}
	}
	r.Rows = []bench.Row{
		row("handrolled", "go", 200, 0, nil), row("handrolled-js", "js", 80, 20, nil),
		row("light", "js", 40, 70, &bench.Difference{Ratio: 3, Significant: true}), row("alone", "python", 40, 0, nil),
	}
	removes := result{r}.removesSection()
	assert.Equal(t, [][]string{
		{"light", "handrolled-js", "-40 (-50%)", "+10 (+10%)", "+100 (+10%)", "-", "3.00×"},
	}, removes.Rows)
}

func TestNoFigureMisleads(t *testing.T) {
	r := resultNamed("a")
	r.Footprints[0] = bench.Footprint{Path: "a", WholeBinary: true, PeakRSS: new(int64(39_600_000)), StartMS: new(77.0)}
	r.Growth = []bench.Series{
		{
			Path: "go floor", Floor: true, Axis: "turns", Points: r.Growth[0].Points, Exponent: new(1.9),
			Shape: bench.Quadratic,
		},
		{Path: "a", Axis: "turns", Points: r.Growth[0].Points[:1]},
	}
	report := Report(r).Markdown(3)
	assert.NotRegexp(t, `39\.6|77\.0|linear for any|quadratic for`, report)
	assert.Contains(t, report, "Growth with turns is not known")
	assert.Empty(t, result{r}.growthCharts(), "one point is no line")

	// The slower path is nearer to its own floor.
	r.Rows = append(r.Rows, bench.Row{
		Path: "b", Language: "js", Timing: bench.Timing{MedianUS: new(275.0)}, VsFloor: new(1.2),
	})
	bars := regexp.MustCompile(`x2="([\d.]+)"[^>]*stroke-width="11"`).
		FindAllStringSubmatch(string(result{r}.timeCharts()[0]), 2)
	quick, _ := strconv.ParseFloat(bars[0][1], 64)
	slow, _ := strconv.ParseFloat(bars[1][1], 64)
	assert.Greater(t, slow, 2*quick)
}
