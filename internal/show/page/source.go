package page

import (
	"cmp"
	"fmt"
	"html/template"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/loccount"
	"github.com/relay/relay/spec"
)

type pathSources struct {
	Name, ID string
	Tally    record.Lines
	Files    []sourceFile
}

type sourceFile struct {
	lines.Counted
	// Tallied is how many of its lines are in the path's total.
	Tallied int
	Lines   []sourceLine
}

type sourceLine struct {
	// Mark is as in lines.Counted.
	Mark string
	Code template.HTML
}

var readingOrder = []string{
	"agent", "stream", "bridge", "memory", "retries", "approval", "restart", "team", "plumbing",
}

// linesID is the place in a page of a path's sources for one API.
func linesID(path, api string) string { return "source-" + path + "-" + api }

func newPathSources(of driver.Path, api string, streamed bool) pathSources {
	tally, files, _ := lines.Count(lines.For(api, of.Sources()), streamed) // the tally holds the error
	sources := pathSources{Name: of.Name(), ID: linesID(of.Name(), api), Tally: tally}
	if api != spec.Chat {
		sources.Name += " (" + api + ")"
	}
	slices.SortStableFunc(files, func(a, b lines.Counted) int {
		return slices.Index(readingOrder, a.Group) - slices.Index(readingOrder, b.Group)
	})
	for _, counted := range files {
		file := sourceFile{Counted: counted}
		for i, code := range highlight(counted.Source) {
			line := sourceLine{Code: code}
			if i < len(counted.Marks) && counted.Marks[i] != "" && (streamed || counted.Group != "stream") {
				if line.Mark = counted.Marks[i]; !lines.IsApart(line.Mark) {
					file.Tallied++
				}
			}
			file.Lines = append(file.Lines, line)
		}
		sources.Files = append(sources.Files, file)
	}
	return sources
}

var languages = map[string]string{
	".go": "go", ".py": "python", ".pyi": "python", ".ts": "typescript", ".mts": "typescript", ".cts": "typescript",
}

// highlighted maps a lines.Source to its lines. It holds only the paths' own files, so it stays small.
var highlighted sync.Map

func highlight(source lines.Source) []template.HTML {
	if known, ok := highlighted.Load(source); ok {
		return known.([]template.HTML)
	}
	language := cmp.Or(languages[path.Ext(source.Name)], "javascript")
	tokens, err := chroma.Tokenise(chroma.Coalesce(lexers.Get(language)), nil, source.Text)
	if err != nil {
		tokens = []chroma.Token{{Type: chroma.Text, Value: source.Text}}
	}
	var all []template.HTML
	counted, _ := loccount.Count(source.Name, []byte(source.Text))
	for i, line := range chroma.SplitTokensIntoLines(tokens) {
		var out strings.Builder
		for _, token := range line {
			if i < len(counted.Lines) && !counted.Lines[i].Code && token.Type.InCategory(chroma.Literal) {
				token.Type = chroma.Comment // the counter knows a docstring, and the lexer does not
			}
			text := preEscaper.Replace(invisible.Replace(strings.TrimSuffix(token.Value, "\n")))
			if class := classOf(token.Type); class != "" && text != "" {
				text = fmt.Sprintf(`<span class="%s">%s</span>`, class, text)
			}
			out.WriteString(text)
		}
		all = append(all, template.HTML(out.String()))
	}
	highlighted.Store(source, all)
	return all
}

func classOf(token chroma.TokenType) string {
	switch {
	case token.InCategory(chroma.Comment):
		return "comment"
	case token.InCategory(chroma.Keyword):
		return "keyword"
	case token.InCategory(chroma.Literal):
		return "literal"
	case token == chroma.NameFunction, token == chroma.NameBuiltin:
		return "function"
	}
	return ""
}
