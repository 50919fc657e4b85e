package page

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"

	"github.com/relay/relay/handrolled"
	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/matrix"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// elements returns the elements of a page that have the given tag or class.
func elements(t *testing.T, document, wanted string) (found []*html.Node) {
	root, err := html.Parse(strings.NewReader(document))
	require.NoError(t, err)
	for node := range root.Descendants() {
		if node.Type == html.ElementNode && (node.Data == wanted || slices.Contains(strings.Fields(attribute(node, "class")), wanted)) {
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
		Wire:      []record.Exchange{{Request: text, Reply: text, Said: said}, {Said: record.Said{Failure: &record.Failure{Message: text}}}},
		ToolCalls: []record.ToolCall{{Name: text, Arguments: []byte(text), Result: text, Turn: 1, Call: 1}},
		Verdict:   record.Silent, Findings: []record.Finding{{Code: record.LostCall, Detail: text}},
		Unequal: []string{text}, Hint: text, Again: text,
	}
}

func TestTextStaysText(t *testing.T) {
	failed := runOf(markup)
	failed.Path, failed.Error, failed.ErrorClass = "other", markup, markup
	runs := []record.Run{runOf(markup), failed}
	comparison := record.Comparison{Provider: markup, Model: markup, Settings: spec.Settings{System: markup}, Runs: runs}
	result := &matrix.Result{
		Paths: []record.PathInfo{{Name: "handrolled", Note: markup}}, Modes: []bool{true},
		Scores:    []matrix.Score{{Path: markup, Silent: []matrix.Cause{{Title: markup}}}},
		Scenarios: []*scenario.Scenario{{Name: markup, About: markup}},
		Cells:     []record.Cell{{Scenario: markup, Path: "handrolled", Verdict: record.Silent, Findings: failed.Findings, Run: &failed}},
	}
	result.APIs, result.Cells[0].API = []string{spec.Chat}, spec.Chat
	result.Tables = []*matrix.Table{{API: apis.Default, Paths: result.Paths, Scenarios: result.Scenarios, Modes: result.Modes, Scores: result.Scores, Cells: result.Cells}}
	grid := string(Matrix(result))
	for _, document := range []string{string(Comparison(comparison, nil)), string(Steps(runs)), grid, reportsIn(t, grid)[0]} {
		assert.Empty(t, elements(t, document, "marquee"))
		assert.NotContains(t, document, "\u202e")
		assert.Contains(t, textOf(elements(t, document, "body")[0]), `<marquee title="'">\u202e`)
	}
}

func TestThePolicyAllowsOnlyWhatThePageHolds(t *testing.T) {
	document := string(Scripted("t", "<main></main>", MatrixScript, ""))
	policy := attribute(elements(t, document, "meta")[1], "content")
	assert.Contains(t, policy, "default-src 'none'")
	assert.Contains(t, policy, "style-src "+digest(textOf(elements(t, document, "style")[0])))
	assert.Contains(t, policy, "script-src "+digest(textOf(elements(t, document, "script")[0])))
	assert.NotContains(t, string(Document("t", "")), "script-src")
}

func TestACallIsAHoleOnlyOnceItCanNoLongerRun(t *testing.T) {
	run := runOf("x")
	assert.Len(t, elements(t, string(Steps([]record.Run{run})), "is-hole"), 1)
	run.Wire = run.Wire[:1]
	waiting := string(Steps([]record.Run{run}))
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
		document := string(Comparison(record.Comparison{Runs: []record.Run{{Path: path.Name(), API: spec.Chat, Stream: stream}}}, []driver.Path{path}))
		marks, shown := map[string]int{}, ""
		for _, line := range elements(t, document, "li") {
			marks[attribute(line, "class")]++
			shown += textOf(line) + "\n"
		}
		tally, _, err := lines.Count(lines.For(spec.Chat, path.Sources()), stream)
		require.NoError(t, err)
		assert.Equal(t, []int{tally.Agent, tally.Equal, tally.Bridge}, []int{marks["agent"] + marks["equal"], marks["equal"], marks["bridge"]})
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
	assert.Equal(t, body{"t", "clipped to the first 3 of 8 bytes", "é…"}, newBody("t", "éééé", 3))
	assert.Equal(t, body{"t", "24 bytes, indented here", "{\n  \"id\": 9007199254740993\n}"}, newBody("t", `{"id": 9007199254740993}`, 100))
	assert.EqualValues(t, "data␍\n", newBody("t", "data\r\n", 100).Text)
	deep := strings.Repeat("[", 5000) + strings.Repeat("]", 5000)
	assert.EqualValues(t, deep, newBody("t", deep, runBodyLimit).Text)
}

func TestTimeBarsShareOneScale(t *testing.T) {
	quick := record.Run{MS: record.Times{Total: 50, Model: 20, Tools: 5, Loop: 25}, Wire: []record.Exchange{{Span: record.Span{StartMS: 10, EndMS: 30}}}}
	shown := newBoard([]record.Run{quick, {MS: record.Times{Total: 200}}}, nil).Runs[0]
	assert.Equal(t, bar{Kind: "loop", Name: "loop", X: 12.5, Width: 12.5, MS: 25}, shown.Split[2])
	assert.Equal(t, []bar{{Kind: "model", Name: "request", X: 5, Width: 10, MS: 20}}, shown.Timeline)
}

// reportsIn joins each cell's pieces, as the page's script does.
func reportsIn(t *testing.T, document string) (reports []string) {
	var store struct {
		Pieces  []string
		Reports [][]int
	}
	require.NoError(t, json.Unmarshal([]byte(textOf(elements(t, document, "script")[0])), &store))
	for _, numbers := range store.Reports {
		var report strings.Builder
		for _, number := range numbers {
			report.WriteString(store.Pieces[number])
		}
		reports = append(reports, report.String())
	}
	return reports
}

func TestEveryCellOpensToItsOwnReportAndSharingKeepsTheFileSmall(t *testing.T) {
	l, err := lab.New()
	require.NoError(t, err)
	defer l.Close()
	plain, robust := driver.Linked(handrolled.Path), driver.Linked(hardened.Path)
	defer plain.Close()
	defer robust.Close()
	result, err := matrix.Run(t.Context(), l, matrix.Plan{Paths: []driver.Path{plain, robust}, Scenarios: scenario.Catalogue()[:40]})
	require.NoError(t, err)
	document := string(Matrix(result))
	reports, opened := reportsIn(t, document), 0
	for _, button := range elements(t, document, "button") {
		if attribute(button, "data-cell") == "" {
			continue
		}
		cell := result.Cells[opened]
		assert.Equal(t, fmt.Sprint(opened), attribute(button, "data-cell"))
		assert.Contains(t, attribute(button, "aria-label"), string(cell.Verdict))
		assert.EqualValues(t, cellReport(result, cell), reports[opened])
		if cell.Run != nil {
			assert.Len(t, elements(t, reports[opened], "pre"), 2*len(cell.Run.Wire))
		}
		opened++
	}
	assert.Equal(t, len(result.Cells), opened)
	assert.Less(t, len(document), len(strings.Join(reports, ""))/2)
}
