package page

import (
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"

	"github.com/relay/relay/handrolled"
	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/matrix"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// elements returns the elements of a page that have the given tag or class.
func elements(t *testing.T, document, wanted string) (found []*html.Node) {
	root, err := html.Parse(strings.NewReader(document))
	require.NoError(t, err)
	for node := range root.Descendants() {
		if node.Type == html.ElementNode &&
			(node.Data == wanted || slices.Contains(strings.Fields(attribute(node, "class")), wanted)) {
			found = append(found, node)
		}
	}
	return found
}

func attribute(node *html.Node, name string) string {
	for _, a := range node.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func textOf(node *html.Node) (text string) {
	for inner := range node.Descendants() {
		if inner.Type == html.TextNode {
			text += inner.Data
		}
	}
	return text
}

const markup = "</pre></script><!--<script><marquee title=\"'\">\u202e"

// runOf has text in every place that a user, a model or a tool can fill.
func runOf(text string) record.Run {
	said := record.Said{Text: text, Calls: []spec.Call{{Name: text, Arguments: text}, {Name: "lost" + text}}}
	return record.Run{
		Task: text, Path: "handrolled", Prompt: text, Answer: text, Stop: text, Native: map[string]any{text: text},
		Wire: []record.Exchange{
			{Request: text, Reply: text, Said: said}, {Said: record.Said{Failure: &record.Failure{Message: text}}},
		},
		ToolCalls: []record.ToolCall{{Name: text, Arguments: []byte(text), Result: text, Turn: 1, Call: 1}},
		Verdict:   record.Silent, Findings: []record.Finding{{Code: record.LostCall, Detail: text}},
		Unequal: []string{text}, Hint: text, Again: text,
	}
}

func TestTextStaysText(t *testing.T) {
	failed := runOf(markup)
	failed.Path, failed.Error, failed.ErrorClass = "other", markup, markup
	runs := []record.Run{runOf(markup), failed}
	comparison := record.Comparison{
		Provider: markup, Model: markup, Settings: spec.Settings{System: markup}, Runs: runs,
	}
	result := &matrix.Result{
		Paths: []record.PathInfo{{Name: "handrolled", Note: markup}}, Modes: []bool{true},
		Scores:    []matrix.Score{{Path: markup, Silent: []matrix.Cause{{Title: markup}}}},
		Scenarios: []*scenario.Scenario{{Name: markup, About: markup}},
		Cells: []record.Cell{
			{Scenario: markup, Path: "handrolled", Verdict: record.Silent, Findings: failed.Findings, Run: &failed},
		},
	}
	result.APIs, result.Cells[0].API = []string{spec.Chat}, spec.Chat
	result.Tables = []*matrix.Table{
		{
			API: apis.Default, Paths: result.Paths, Scenarios: result.Scenarios, Modes: result.Modes,
			Scores: result.Scores, Cells: result.Cells,
		},
	}
	grid := string(Matrix(result))
	assert.Empty(t, elements(t, grid, "marquee"))
	assert.NotContains(t, grid, "\u202e")
	assert.Contains(t, blobOf[index](t, grid, 0).Scenarios[0].Name, "<marquee", "the script puts it in as text")
	for _, document := range []string{string(Comparison(comparison, nil)), string(Steps(runs, false))} {
		assert.Empty(t, elements(t, document, "marquee"))
		assert.NotContains(t, document, "\u202e")
		assert.Contains(t, textOf(elements(t, document, "body")[0]), `<marquee title="'">\u202e`)
	}
}

func TestThePolicyAllowsOnlyWhatThePageHolds(t *testing.T) {
	document := string(Scripted("t", "<main></main>", Bundle(Scripts()...), ""))
	policy := attribute(elements(t, document, "meta")[1], "content")
	assert.Contains(t, policy, "default-src 'none'")
	assert.Contains(t, policy, "style-src "+digest(textOf(elements(t, document, "style")[0])))
	assert.Contains(t, policy, "script-src "+digest(textOf(elements(t, document, "script")[0])))
	assert.NotContains(t, string(Document("t", "")), "script-src")
}

func TestACallIsAHoleOnlyOnceItCanNoLongerRun(t *testing.T) {
	run := runOf("x")
	assert.Len(t, elements(t, string(Steps([]record.Run{run}, false)), "is-hole"), 1)
	run.Wire = run.Wire[:1]
	waiting := string(Steps([]record.Run{run}, false))
	assert.Empty(t, elements(t, waiting, "is-hole"))
	assert.Len(t, elements(t, waiting, "is-waiting"), 1)
}

func TestManyRunsAreEachShownBesideTheFirst(t *testing.T) {
	var comparison record.Comparison
	for i := range 5 {
		comparison.Runs = append(comparison.Runs, record.Run{Task: "t", Path: fmt.Sprint(i)})
	}
	order := ""
	for _, heading := range elements(t, string(Comparison(comparison, nil)), "th") {
		order += attribute(heading, "data-path")
	}
	assert.Equal(t, "012034", order)
}

func TestTheViewerShowsTheCountedLines(t *testing.T) {
	path := driver.Linked(handrolled.Path)
	defer path.Close()
	for _, stream := range []bool{false, true} {
		document := string(Comparison(record.Comparison{
			Runs: []record.Run{{Path: path.Name(), API: spec.Chat, Stream: stream}},
		}, []driver.Path{path}))
		marks, shown := map[string]int{}, ""
		for _, line := range elements(t, document, "li") {
			marks[attribute(line, "class")]++
			shown += textOf(line) + "\n"
		}
		tally, _, err := lines.Count(lines.For(spec.Chat, path.Sources()), stream)
		require.NoError(t, err)
		assert.Equal(t, []int{tally.Agent, tally.Equal, tally.Bridge}, []int{
			marks["agent"] + marks["equal"], marks["equal"], marks["bridge"],
		})
		for _, source := range lines.For(spec.Chat, path.Sources()) {
			assert.Contains(t, shown, source.Text)
		}
	}
}

func TestTheViewerHighlightsPython(t *testing.T) {
	shown := highlight(lines.Source{Name: "agent.py", Text: "def f():\n    '''<a>'''\n    return b // c  # d\n"})
	require.Len(t, shown, 3)
	assert.Contains(t, shown[0], `<span class="keyword">def</span>`)
	assert.Contains(t, shown[1], `<span class="comment">`)
	assert.NotContains(t, shown[1], "<a>")
	assert.Contains(t, shown[2], `b // c  <span class="comment"># d</span>`)
}

func TestBodies(t *testing.T) {
	assert.Equal(t, Body{"t", "clipped to the first 3 of 8 bytes", "é…"}, newBody("t", "éééé", 3))
	assert.Equal(t, Body{
		"t", "24 bytes, indented here", "{\n  \"id\": 9007199254740993\n}",
	}, newBody("t", `{"id": 9007199254740993}`, 100))
	assert.EqualValues(t, "data␍\n", newBody("t", "data\r\n", 100).Text)
	deep := strings.Repeat("[", 5000) + strings.Repeat("]", 5000)
	assert.EqualValues(t, deep, newBody("t", deep, runBodyLimit).Text)
}

func TestTimeBarsShareOneScale(t *testing.T) {
	quick := record.Run{
		MS:   record.Times{Total: 50, Model: 20, Tools: 5, Loop: 25},
		Wire: []record.Exchange{{Span: record.Span{StartMS: 10, EndMS: 30}}},
	}
	shown := newBoard([]record.Run{quick, {MS: record.Times{Total: 200}}}, nil).Runs[0]
	assert.Equal(t, bar{Kind: "loop", Name: "loop", X: 12.5, Width: 12.5, MS: 25}, shown.Split[2])
	assert.Equal(t, []bar{{Kind: "model", Name: "request", X: 5, Width: 10, MS: 20}}, shown.Timeline)
}

// blobOf reads the nth JSON element of a page, as its script does.
func blobOf[T any](t *testing.T, document string, n int) (value T) {
	holder := elements(t, document, "script")[n]
	var text io.Reader = strings.NewReader(textOf(holder))
	if attribute(holder, "data-packed") == "true" {
		var err error
		text, err = gzip.NewReader(base64.NewDecoder(base64.StdEncoding,
			strings.NewReader(strings.Trim(textOf(holder), `"`))))
		require.NoError(t, err)
	}
	require.NoError(t, json.NewDecoder(text).Decode(&value))
	return value
}

func TestEveryCellOpensToItsOwnReportAndWire(t *testing.T) {
	l, err := lab.New()
	require.NoError(t, err)
	defer l.Close()
	plain, robust := driver.Linked(handrolled.Path), driver.Linked(hardened.Path)
	defer plain.Close()
	defer robust.Close()
	ranked := slices.DeleteFunc(scenario.For(scenario.Catalogue(), apis.Default),
		func(s *scenario.Scenario) bool { return s.Needs != nil })
	result, err := matrix.Run(t.Context(), l, matrix.Plan{
		Selection: selection.Selection{Paths: []driver.Path{plain, robust}, Scenarios: ranked[:20]},
	})
	require.NoError(t, err)
	document, table := string(Matrix(result)), result.Tables[0]
	columns := blobOf[index](t, document, 0).Columns
	reports := blobOf[storedReports](t, document, 1)
	wires := blobOf[storedWires](t, document, 2)
	for p := range table.Paths {
		assert.Equal(t, 1-p, columns[p].Standings[""].Order, "hardened is the safer")
		for s := range table.Scenarios {
			for m, cell := range table.At(s, p) {
				place := 2*s + m
				assert.Equal(t, report.Symbol(cell), columns[p].Symbols[place:place+1])
				assert.Equal(t, cell.Again, reports.Cells[p][place].Again)
				assert.Equal(t, report.Summary(cell.Verdict, cell.Findings),
					reports.Sections[reports.Cells[p][place].Sections[0]].Text)
				copied, own := "", reports.Cells[p][place]
				for _, number := range own.Sections[1:] {
					copied += "\n" + reports.Sections[number].Markdown
				}
				assert.Equal(t, "\n"+report.Cell(result, cell).Markdown(1), copied)
				for i, want := range Bodies(cell.Run) {
					joined := ""
					for _, piece := range wires.Cells[p][place][i] {
						joined += wires.Pieces[piece]
					}
					assert.Equal(t, want.Title+want.Note+safe.Terminal(want.Text), joined)
				}
			}
		}
	}
}

func TestMuchJSONIsPacked(t *testing.T) {
	long := strings.Repeat("</script>", packFrom/9)
	page := string(render("matrix", explorer{
		Result: &matrix.Result{}, Index: plainBlob(0), Reports: packedBlob(long), Wires: plainBlob(0),
	}))
	assert.Less(t, len(page), len(long)/10)
	assert.Equal(t, long, blobOf[string](t, page, 1))
}

func TestOnlyASettingThatNoPathSentIsAnnounced(t *testing.T) {
	asked := []record.Exchange{{}}
	c := record.Comparison{Runs: []record.Run{
		{Path: "a", Wire: asked, Unsent: []string{"seed", "top_k"}}, {Path: "b", Wire: asked, Unsent: []string{"seed"}},
		{Path: "c", Error: "it did not start"},
	}}
	assert.Contains(t, textOf(elements(t, string(Comparison(c, nil)), "unsent")[0]), "No path sent seed as given")
	c.Runs[1].Unsent = nil
	assert.Empty(t, elements(t, string(Comparison(c, nil)), "unsent"))
}

func TestAPassRaisesNoAlarm(t *testing.T) {
	run := runOf("x")
	for verdict, alarms := range map[record.Verdict]int{record.Silent: 1, record.Pass: 0} {
		run.Verdict, run.Findings[0].Verdict = verdict, verdict
		document := string(Comparison(record.Comparison{Runs: []record.Run{run}}, nil))
		assert.Len(t, elements(t, document, "is-hole"), alarms)
		assert.Len(t, elements(t, document, "is-unrun"), 1-alarms)
		assert.Equal(t, alarms == 0, strings.Contains(document, "notice finding skip"))
	}
}

func TestRequestsAreNumberedAsInFindings(t *testing.T) {
	run := record.Run{Wire: make([]record.Exchange, 3), Rounds: []record.Round{{ModelCalls: 2}, {ModelCalls: 1}}}
	assert.Equal(t, "Request 2 of prompt 1", Bodies(&run)[2].Title)
	assert.Equal(t, "Request 1 of prompt 2", Bodies(&run)[4].Title)
	assert.Contains(t, string(Comparison(record.Comparison{Runs: []record.Run{run}}, nil)), "Reply 1 of prompt 2")
}
