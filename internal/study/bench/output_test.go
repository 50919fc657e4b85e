package bench

import (
	"encoding/json"
	"encoding/xml"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/perf/benchfmt"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/report"
)

const hostile = "<script>x</script>\x1b[2J|\"'\nBenchmarkFake 1 1 ns/op"

func resultNamed(name string) *Result {
	timing := timingOf([]float64{10, 11, 12, 13, 14, 15})
	return &Result{
		Format: record.Format, Paths: []record.PathInfo{{Name: name, Note: name, Language: "go"}},
		Rows:       []Row{{Path: name, Language: "go", Timing: timing, VsFloor: new(2.0)}},
		Floors:     []Floor{{Language: "go", Timing: timing}},
		Footprints: []Footprint{{Path: name, SilentCauses: new(0)}},
		Growth:     []Series{{Path: name, Axis: "turns", Points: []Point{{Size: 3, US: 10}}, NotComparable: name}},
	}
}

func TestHTMLIsWellFormedAndFitsAStrictPolicy(t *testing.T) {
	body := string(resultNamed(strings.ReplaceAll(hostile, "\x1b", "")).HTML())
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
	assert.Equal(t, 3, charts)
	assert.NotRegexp(t, ` style=|NaN|Inf`, body)
}

func TestNamesStayTextInEveryFormat(t *testing.T) {
	result := resultNamed(hostile)
	var terminal strings.Builder
	result.Print(report.NewTerminal(&terminal))
	assert.NotContains(t, terminal.String()+result.Markdown()+result.Benchstat(), "\x1b")
	assert.NotContains(t, result.Markdown(), "<script>")

	var values []float64
	for reader := benchfmt.NewReader(strings.NewReader(result.Benchstat()), ""); reader.Scan(); {
		require.IsType(t, &benchfmt.Result{}, reader.Result())
		values = append(values, reader.Result().(*benchfmt.Result).Values[0].OrigValue)
	}
	assert.Len(t, values, 12)
	assert.Equal(t, 10_000.0, values[0])
}

func TestJSONHoldsAllThatTheTablesShow(t *testing.T) {
	data, err := json.Marshal(resultNamed("a"))
	require.NoError(t, err)
	var read Result
	require.NoError(t, json.Unmarshal(data, &read))
	assert.Equal(t, resultNamed("a").Markdown(), read.Markdown())
}

func TestLabelsOfEqualPointsDoNotOverlap(t *testing.T) {
	dot := box{300, 310, 100}
	taken := []box{dot}
	for range 8 {
		label := placeLabel(dot, "langchain-js", taken)
		for _, other := range taken {
			require.False(t, label.overlaps(other))
		}
		taken = append(taken, label)
	}
}

func TestWeighingCountsWhatIsInstalledOrSaysUnknown(t *testing.T) {
	packages := t.TempDir()
	node := program{command: []string{filepath.Join(packages, "launcher")}, packages: packages}
	size, dependencies := node.weigh()
	assert.Nil(t, size)
	assert.Nil(t, dependencies)

	const lock = `{"packages":{"node_modules/a":{},"node_modules/a/node_modules/b":{}}}`
	require.NoError(t, os.WriteFile(filepath.Join(packages, ".package-lock.json"), []byte(lock), 0o600))
	require.NoError(t, os.Mkdir(filepath.Join(packages, "a"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(packages, "a", "index.js"), make([]byte, 1000), 0o600))
	size, dependencies = node.weigh()
	assert.EqualValues(t, 1000+len(lock), *size)
	assert.Equal(t, 2, *dependencies)
}
