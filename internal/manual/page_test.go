package manual

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// A page is what the tests need of a Markdown file.
type page struct {
	anchors []string
	links   []string
	// spans holds the code within sentences and tables.
	spans  []string
	blocks []block
}

// A block is fenced code. Its options are the NAME=VALUE words after its language.
type block struct {
	line     int
	language string
	options  map[string]string
	text     string
}

func parsePage(markdown string) (p page) {
	source := []byte(markdown)
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	headings := map[string]int{}
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			anchor := anchorOf(plainText(node, source))
			if headings[anchor]++; headings[anchor] > 1 {
				anchor = fmt.Sprintf("%s-%d", anchor, headings[anchor]-1)
			}
			p.anchors = append(p.anchors, anchor)
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Image:
			p.links = append(p.links, string(node.Destination))
		case *ast.CodeSpan:
			p.spans = append(p.spans, strings.ReplaceAll(plainText(node, source), "\n", " "))
		case *ast.FencedCodeBlock:
			p.blocks = append(p.blocks, blockOf(node, source))
		}
		return ast.WalkContinue, nil
	})
	return p
}

func blockOf(node *ast.FencedCodeBlock, source []byte) block {
	b := block{language: string(node.Language(source)), options: map[string]string{}}
	b.text = string(node.Lines().Value(source))
	if node.Lines().Len() > 0 {
		b.line = strings.Count(string(source[:node.Lines().At(0).Start]), "\n")
	}
	if node.Info != nil {
		for _, option := range strings.Fields(string(node.Info.Value(source)))[1:] {
			name, value, _ := strings.Cut(option, "=")
			b.options[name] = value
		}
	}
	return b
}

func plainText(node ast.Node, source []byte) (plain string) {
	if leaf, ok := node.(*ast.Text); ok {
		return string(leaf.Value(source))
	}
	for inner := node.FirstChild(); inner != nil; inner = inner.NextSibling() {
		plain += plainText(inner, source)
	}
	return plain
}

var notInAnchors = regexp.MustCompile(`[^\pL\pN _-]`)

// anchorOf returns the anchor that GitHub gives a heading.
func anchorOf(heading string) string {
	return strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
}
