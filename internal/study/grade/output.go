package grade

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/wire"
)

var escapeCode = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`)

// words splits output at all that decorates it: colour, punctuation and boxes.
func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(escapeCode.ReplaceAllString(text, "")), func(r rune) bool {
		box := r >= 0x2500 && r <= 0x259f
		return box || !unicode.In(r, unicode.Letter, unicode.Number, unicode.So)
	})
}

// squash leaves what survives wrapping.
func squash(text string) string { return strings.Join(words(text), "") }

// jsonEscapes matches a run of the escapes with which JSON, or a language's debug output, writes text.
var jsonEscapes = regexp.MustCompile(`(\\u[0-9a-fA-F]{4}|\\[nrt])+`)

// holds reports whether a text is in an output, through any decoration.
func holds(output, text string) bool {
	unescaped := jsonEscapes.ReplaceAllStringFunc(output, func(escapes string) string {
		return textOf([]byte(`"` + escapes + `"`))
	})
	text = squash(text)
	return text != "" &&
		(strings.Contains(squash(output), text) || unescaped != output && strings.Contains(squash(unescaped), text))
}

// holdsWords is holds for a text so short that it may be part of another word.
func holdsWords(output, text string) bool {
	spaced := func(text string) string { return " " + strings.Join(words(text), " ") + " " }
	return squash(text) != "" && strings.Contains(spaced(output), spaced(text))
}

// holdsScattered reports whether every letter of a text is in an output, in order.
func holdsScattered(output, text string) (held bool) {
	output = squash(output)
	for _, letter := range squash(text) {
		if _, output, held = strings.Cut(output, string(letter)); !held {
			return false
		}
	}
	return true
}

// inPieces reports whether an output has all that the model said, broken up by words that the agent usually prints.
func inPieces(output, said, usual string) bool {
	decoration := slices.DeleteFunc(words(usual), func(word string) bool {
		return slices.Contains(words(plainAnswer), word)
	})
	whole, rest := squash(said), squash(said)
	for _, word := range words(output) {
		if after, ok := strings.CutPrefix(rest, word); ok {
			rest = after
		} else if rest != "" && !slices.Contains(decoration, word) {
			rest = whole
		}
	}
	return whole != "" && rest == ""
}

func (e exit) output() string { return e.stdout + "\n" + e.stderr }

// shows reports whether a marker, or a status code as a word of its own, is in the output.
func (e exit) shows(sign string) bool {
	const longestCode = 3
	if len(sign) <= longestCode {
		return slices.Contains(words(e.output()), sign)
	}
	return holds(e.output(), sign)
}

// placeholders are what languages print for a value that is not there.
var placeholders = []string{"none", "null", "nil", "undefined", "object"}

// uuidText matches an id of which a part may by chance have no digit.
var uuidText = regexp.MustCompile(`(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)

// ownWords returns what an agent printed that is neither its usual output, nor from the model or a tool.
func ownWords(output, usual string, exchanges []wire.Exchange) string {
	known, said := slices.Concat(placeholders, words(usual)), ""
	for _, exchange := range exchanges {
		said += squash(exchange.Said.Text)
		known = append(known, words(exchange.Said.Reasoning)...)
		for _, call := range exchange.Said.Calls {
			known = append(known, words(call.Name+" "+call.Arguments)...)
		}
		known = append(known, words(exchange.Asked.TextOf(wire.Result))...)
	}
	seen := map[string]bool{}
	for _, word := range known {
		seen[word] = true
	}
	const most = 2000
	var own []string
	for _, word := range words(uuidText.ReplaceAllString(output, " ")) {
		// A word with a digit is a time, count or id. A stream may be printed in pieces of words.
		if !seen[word] && len(own) < most && !strings.ContainsFunc(word, unicode.IsDigit) &&
			!strings.Contains(said, word) {
			own = append(own, word)
		}
		seen[word] = true
	}
	return strings.Join(own, " ")
}

// firstLineWith returns the first line of an output that holds the first of some words.
func firstLineWith(output, some string) string {
	if first, _, _ := strings.Cut(some, " "); first != "" {
		for line := range strings.Lines(output) {
			if slices.Contains(words(line), first) {
				return escapeCode.ReplaceAllString(line, "")
			}
		}
	}
	return ""
}

// lastLines returns the end of an output, where the error usually is.
func lastLines(output string, count int) []string {
	const widest = 300
	var lines []string
	for _, line := range slices.Backward(strings.Split(output, "\n")) {
		if line = strings.TrimRight(escapeCode.ReplaceAllString(safe.Clip(line, widest), ""), " \r\t"); line != "" {
			lines = append(lines, strings.ToValidUTF8(line, ""))
		}
		if len(lines) == count {
			break
		}
	}
	slices.Reverse(lines)
	return lines
}

var errorLine = regexp.MustCompile(`^\S*(Error|ERROR|Exception|Exceeded|panic)\b[^:]{0,40}: `)

// complaint words a failed exit by the line that names the error, or else by the last.
func (e exit) complaint() string {
	lines := lastLines(e.output(), 200)
	if len(lines) == 0 {
		return e.how
	}
	for _, line := range slices.Backward(lines) {
		if errorLine.MatchString(line) {
			return e.how + ": " + line
		}
	}
	return e.how + ": " + lines[len(lines)-1]
}
