package tools

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

var (
	unseenTags = setOf("script style template noscript iframe noembed noframes svg datalist")
	voidTags   = setOf("area base br col embed hr img input link meta source track wbr")
	cellTags   = setOf("td th button label")
	// A sibling's start is enough to end one of these.
	endOptionalTags = setOf("p li dt dd tr td th option")
	blockTags       = setOf(`address article aside blockquote br caption dd details div dl dt fieldset figcaption
		figure footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol option p pre section summary table
		textarea title tr ul`)

	hidingStyle = regexp.MustCompile(`(?i)display\s*:\s*none|visibility\s*:\s*hidden`)
)

// visibleText returns a page's title and text, a line for each block. It builds
// no tree, because a hostile page can make one far larger than itself.
func visibleText(page string) string {
	var text strings.Builder
	open := openElements{count: map[string]int{}}
	tokens := html.NewTokenizer(strings.NewReader(page))
	for tokens.Next() != html.ErrorToken {
		token := tokens.Token()
		switch token.Type {
		case html.TextToken:
			if open.hidden() {
				continue
			}
			if open.count["pre"] == 0 {
				token.Data = strings.ReplaceAll(token.Data, "\n", " ")
			}
			text.WriteString(token.Data)
			continue
		case html.StartTagToken:
			open.start(token)
		case html.SelfClosingTagToken:
			tokens.NextIsNotRawText() // Or XHTML's <script/> would turn the rest into text.
		case html.EndTagToken:
			open.end(token.Data)
		}
		if blockTags[token.Data] {
			text.WriteByte('\n')
		} else if cellTags[token.Data] {
			text.WriteByte(' ')
		}
	}
	return collapseSpace(text.String())
}

// openElements is the stack of elements around a token.
type openElements struct {
	stack []element
	count map[string]int // by tag, so that a stray end tag costs no search
}

type element struct {
	tag    string
	hidden bool
}

func (o *openElements) hidden() bool { return len(o.stack) > 0 && o.stack[len(o.stack)-1].hidden }

func (o *openElements) start(token html.Token) {
	tag := token.Data
	if len(o.stack) > 0 {
		last := o.stack[len(o.stack)-1].tag
		if last == tag && endOptionalTags[tag] || last == "p" && blockTags[tag] && tag != "br" {
			o.end(last)
		}
	}
	if !voidTags[tag] {
		hidden := o.hidden() || unseenTags[tag] || slices.ContainsFunc(token.Attr, hides)
		o.stack = append(o.stack, element{tag, hidden})
		o.count[tag]++
	}
}

func (o *openElements) end(tag string) {
	for closed := o.count[tag] == 0; !closed; {
		last := o.stack[len(o.stack)-1].tag
		o.stack = o.stack[:len(o.stack)-1]
		o.count[last]--
		closed = last == tag
	}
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
