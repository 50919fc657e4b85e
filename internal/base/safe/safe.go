// Package safe keeps text from a user, model or tool as text, wherever it is shown.
package safe

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

func unprintable(r rune) bool {
	return unicode.IsControl(r) && r != '\n' && r != '\t' || unicode.Is(unicode.Bidi_Control, r) ||
		r == '\u2028' || r == '\u2029'
}

// What a CI service obeys in a job's log: GitHub's ::name at the start of a line, and anywhere
// its older ##[name], Azure's ##vso[name] and TeamCity's ##teamcity[name].
var (
	leadingCommand = regexp.MustCompile(`(?m)^([\t\p{Z}]*):(:[A-Za-z])`)
	inlineCommand  = regexp.MustCompile(`##(vso|teamcity)?\[`)
)

// Inert escapes one character of each thing in a text that a CI service would take for a command.
func Inert(text string) string {
	if strings.Contains(text, "::") {
		text = leadingCommand.ReplaceAllString(text, `$1\u003a$2`)
	}
	if strings.Contains(text, "##") {
		text = inlineCommand.ReplaceAllString(text, `#\u0023$1[`)
	}
	return text
}

// Terminal makes a text [Visible] and [Inert].
func Terminal(text string) string { return Inert(Visible(text)) }

// Visible writes control characters as escapes, except newline and tab.
func Visible(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if unprintable(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Line is Terminal for text that must stay on one line.
func Line(text string) string { return Terminal(strings.Join(strings.Fields(text), " ")) }

// Clip cuts text to at most the given number of bytes, and shows that it did.
func Clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}

var markdownSyntax = regexp.MustCompile("[\\\\`*_\\[\\]<>|&~#!$]")

// Markdown makes text literal inside a paragraph or a table cell.
func Markdown(text string) string { return markdownSyntax.ReplaceAllString(Line(text), `\$0`) }

// Fence puts text in a Markdown code block that it cannot close.
func Fence(language, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence + language + "\n" + strings.TrimRight(Terminal(text), "\n") + "\n" + fence + "\n"
}

var plainWord = regexp.MustCompile(`^[A-Za-z0-9_@%+=:,./-]+$`)

// Command quotes words so that a POSIX shell reads them back as they are.
func Command(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		switch {
		case plainWord.MatchString(word):
			quoted[i] = word
		case strings.ContainsFunc(word, func(r rune) bool { return unprintable(r) || r == '\n' }),
			inlineCommand.MatchString(word):
			quoted[i] = dollarQuote(word)
		default:
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

func dollarQuote(word string) string {
	var out strings.Builder
	for _, b := range []byte(word) {
		if b < ' ' || b > '~' || b == '\'' || b == '\\' || b == '#' {
			fmt.Fprintf(&out, `\%03o`, b)
		} else {
			out.WriteByte(b)
		}
	}
	return "$'" + out.String() + "'"
}

// Brief is text on one line, cut to at most the given number of bytes.
func Brief(text string, most int) string { return Clip(strings.Join(strings.Fields(text), " "), most) }

// Count gives a number with its noun, as in "1 call" and "2 replies".
func Count(n int, noun string) string {
	if stem, ok := strings.CutSuffix(noun, "y"); ok && n != 1 {
		noun = stem + "ies"
	} else if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
