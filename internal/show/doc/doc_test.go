package doc_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/show/doc"
)

func sample(text string) (d doc.Doc) {
	d.Heading(1, doc.Bold, text)
	d.Text(doc.Plain, 2, text)
	d.Item(0, doc.Span{Text: text, Style: doc.Mono})
	d.Linef(doc.Plain, "%s", text)
	d.Code(2, text)
	table := doc.Table{Head: []string{text, "n"}, Numbers: []int{1}}
	table.Add(text, "12")[1].Style = doc.Danger
	d.Table(table)
	d.Columns(table)
	return d
}

func inTerminal(t *testing.T, d doc.Doc) string {
	var out strings.Builder
	require.NoError(t, doc.NewTerminal(&out).Write(d))
	return out.String()
}

func TestTheThreeForms(t *testing.T) {
	d := sample("a")
	assert.Equal(t, "a\n  a\na\na\n  a\na   n\na  12\na           12\n", inTerminal(t, d))
	const table = "| a | n |\n|---|--:|\n| a | **12** |\n"
	assert.Equal(t, "## a\n\na\n\n- `a`\n\na\n\n```text\na\n```\n\n"+table+"\n"+table, d.Markdown(2))
	assert.Contains(t, d.HTML(2), `<h2>a</h2><p class="text">a</p>`)
	assert.Contains(t, d.HTML(2), `<td class="num"><span class="badge silent">12</span></td>`)
}

func TestTextStaysTextInEveryBlock(t *testing.T) {
	d := sample("<script>\x1b[2J|`")
	assert.NotContains(t, inTerminal(t, d)+d.Markdown(1)+string(d.HTML(1)), "\x1b")
	assert.NotContains(t, d.HTML(1), "<script>")
	assert.Equal(t, 1, strings.Count(d.Markdown(1), "<script>"), "only inside the fence")
}

func TestWrappingStartsNoLineWithACommand(t *testing.T) {
	var d doc.Doc
	d.Text(doc.Plain, 2, strings.Repeat("x", 97)+" ::error::obeyed")
	var out strings.Builder
	assert.NoError(t, doc.NewTerminal(&out).Write(d))
	assert.Contains(t, out.String(), "\n  \\u003a:error::obeyed")
}

func TestAPageShowsACommandAsItWasPrinted(t *testing.T) {
	assert.Contains(t, sample("::error::x").HTML(1), `<p class="text">::error::x</p>`)
}
