package tools

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

var (
	unseenTags = setOf("script style template noscript iframe noembed noframes svg datalist")
	cellTags   = setOf("td th button label")
	blockTags  = setOf(`address article aside blockquote br caption dd details div dl dt fieldset figcaption
		figure footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol option p pre section summary table
		textarea title tr ul`)

	hidingStyle = regexp.MustCompile(`(?i)display\s*:\s*none|visibility\s*:\s*hidden`)
	// The parser copies each open tag of these into every later paragraph, so that a small page can fill the memory.
	formattingTag = regexp.MustCompile(`(?i)<(/?)(?:b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)([\s/>])`)
	// HTML has no empty script, so XHTML's would hide the rest of the page.
	emptyScript = regexp.MustCompile(`(?i)<script\b[^<>]*/>`)
)

// visibleText returns a page's title and text, a line for each block.
func visibleText(page string) (string, error) {
	page = formattingTag.ReplaceAllString(emptyScript.ReplaceAllString(page, ""), "<${1}span$2")
	root, err := html.Parse(strings.NewReader(page))
	if err != nil {
		return "", fmt.Errorf("the page cannot be read: %w", err)
	}
	var text strings.Builder
	writeVisible(&text, root, false)
	return collapseSpace(text.String()), nil
}

func writeVisible(text *strings.Builder, n *html.Node, inPre bool) {
	var border string
	switch {
	case n.Type == html.TextNode && inPre:
		text.WriteString(n.Data)
	case n.Type == html.TextNode:
		text.WriteString(strings.ReplaceAll(n.Data, "\n", " "))
	case n.Type == html.ElementNode && blockTags[n.Data]:
		border = "\n"
	case n.Type == html.ElementNode && cellTags[n.Data]:
		border = " "
	}
	text.WriteString(border)
	if !unseenTags[n.Data] && !slices.ContainsFunc(n.Attr, hides) {
		for child := range n.ChildNodes() {
			writeVisible(text, child, inPre || n.Data == "pre")
		}
	}
	text.WriteString(border)
}

func hides(a html.Attribute) bool {
	return a.Key == "hidden" || a.Key == "style" && hidingStyle.MatchString(a.Val)
}

func collapseSpace(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return strings.Join(lines, "\n")
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
