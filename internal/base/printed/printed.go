// Package printed finds a text in what a program printed, through colour, wrapping, escapes and boxes.
package printed

import (
	"encoding/json"
	"regexp"
	"strings"
	"unicode"
)

var (
	escapeCode = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`)
	// jsonEscapes matches a run of the escapes with which JSON, or a language's debug output, writes text.
	jsonEscapes = regexp.MustCompile(`(\\u[0-9a-fA-F]{4}|\\[nrt])+`)
)

// Plain returns an output without its colours.
func Plain(output string) string { return escapeCode.ReplaceAllString(output, "") }

// Words splits output at all that decorates it: colour, punctuation and boxes.
func Words(output string) []string {
	return strings.FieldsFunc(strings.ToLower(Plain(output)), func(r rune) bool {
		box := r >= 0x2500 && r <= 0x259f
		return box || !unicode.In(r, unicode.Letter, unicode.Number, unicode.So)
	})
}

// Squash leaves what survives wrapping.
func Squash(output string) string { return strings.Join(Words(output), "") }

func unescaped(output string) string {
	return jsonEscapes.ReplaceAllStringFunc(output, func(escapes string) (text string) {
		_ = json.Unmarshal([]byte(`"`+escapes+`"`), &text) // the pattern matches only what parses
		return text
	})
}

// Count returns how often a text is in an output.
func Count(output, text string) int {
	if text = Squash(text); text == "" {
		return 0
	}
	return max(strings.Count(Squash(output), text), strings.Count(Squash(unescaped(output)), text))
}

// Holds reports whether a text is in an output.
func Holds(output, text string) bool { return Count(output, text) > 0 }

// Glues reports whether an output joins two words that white space parts in a text. No decoration does that.
func Glues(output, text string) bool {
	output, words := Plain(output), strings.Fields(text)
	// Only the text's own stretch counts, since short words join by chance elsewhere.
	if len(words) < 2 || strings.Contains(output, text) {
		return false
	}
	_, output, _ = strings.Cut(output, words[0])
	if end := strings.LastIndex(output, words[len(words)-1]); end >= 0 {
		output = words[0] + output[:end] + words[len(words)-1]
	}
	for i := 1; i < len(words); i++ {
		if joined := words[i-1] + words[i]; strings.Contains(output, joined) && !strings.Contains(text, joined) {
			return true
		}
	}
	return false
}

// LinesWith returns the lines of an output that hold a text.
func LinesWith(output, text string) (lines string) {
	for line := range strings.Lines(output) {
		if Holds(line, text) {
			lines += line
		}
	}
	return lines
}

// From returns an output from the first of some of its lines on.
func From(output, lines string) string {
	first, _, _ := strings.Cut(lines, "\n")
	return output[max(0, strings.Index(output, first)):]
}

// Match returns the line of an output in which a pattern first matches, or "".
func Match(output string, pattern *regexp.Regexp) string {
	output = Plain(output)
	at := pattern.FindStringIndex(output)
	if at == nil {
		return ""
	}
	rest, _, _ := strings.Cut(output[at[1]:], "\n")
	return strings.TrimSpace(output[strings.LastIndex(output[:at[0]], "\n")+1:at[1]] + rest)
}
