package cost

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/study/bench"
)

func TestTheLeastIsMarkedWithItsTiesAndNoUnknown(t *testing.T) {
	r := &bench.Result{}
	for i, us := range []float64{100, 103, 200} {
		path := string(rune('a' + i))
		r.Footprints = append(r.Footprints, bench.Footprint{Path: path, PeakRSS: new(int64(1e9 / us))})
		r.Rows = append(r.Rows, bench.Row{
			Path: path, Timing: bench.Timing{MedianUS: &us, LowUS: new(us - 2), HighUS: new(us + 2)},
		})
	}
	var marked []string
	table := result{r}.overviewTable()
	for _, row := range table.Rows {
		for i, span := range row {
			if span.Style == doc.Good {
				marked = append(marked, row[0].Text+": "+table.Head[i])
			}
		}
	}
	assert.Equal(t, []string{"a: time, JSON", "b: time, JSON", "c: memory"}, marked)
	assert.NotContains(t, Overview(r, []string{"a", "b"}).Markdown(1), "200 µs")
}

func TestNoInstalledSizeIsTheLeastAcrossLanguages(t *testing.T) {
	for language, want := range map[string]doc.Style{"go": doc.Good, "js": doc.Plain} {
		table := result{&bench.Result{
			Paths: []record.PathInfo{{Name: "a", Language: language}, {Name: "b", Language: "go"}},
			Footprints: []bench.Footprint{
				{Path: "a", InstalledBytes: new(int64(30e6))}, {Path: "b", InstalledBytes: new(int64(31e6))},
			},
		}}.overviewTable()
		assert.Equal(t, want, table.Rows[0][slices.Index(table.Head, installedColumn)].Style, language)
	}
}

func TestOnlyWhatWasNotMeasuredIsTakenFromThePublished(t *testing.T) {
	footprints := func(bytes int64, whole bool) *bench.Result {
		return &bench.Result{Footprints: []bench.Footprint{
			{Path: "a", PeakRSS: &bytes, WholeBinary: whole}, {Path: "b", PeakRSS: &bytes},
		}}
	}
	got := Completed(footprints(1, true), footprints(2, false)).Footprints
	assert.Equal(t, []any{"a ‡", int64(2), "b", int64(1)},
		[]any{got[0].Path, *got[0].PeakRSS, got[1].Path, *got[1].PeakRSS})
	assert.Contains(t, got[0].Problem, "the published ones")
}
