package grade

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/relay/relay/internal/base/printed"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/wire"
)

// holdsScattered reports whether every letter of a text is in an output, in order.
func holdsScattered(output, text string) (held bool) {
	output = printed.Squash(output)
	for _, letter := range printed.Squash(text) {
		if _, output, held = strings.Cut(output, string(letter)); !held {
			return false
		}
	}
	return true
}

// inPieces reports whether an output has all that the model said, broken up by words that the agent usually prints.
func inPieces(output, said, usual string) bool {
	decoration := slices.DeleteFunc(printed.Words(usual), func(word string) bool {
		return slices.Contains(printed.Words(plainAnswer), word)
	})
	whole, rest := printed.Squash(said), printed.Squash(said)
	for _, word := range printed.Words(output) {
		if after, ok := strings.CutPrefix(rest, word); ok {
			rest = after
		} else if rest != "" && !slices.Contains(decoration, word) {
			rest = whole
		}
	}
	return whole != "" && rest == ""
}

var fieldName = regexp.MustCompile(`"\w+":( ?"\w+"| ?null)?`)

// fieldsIn returns the names of a reply's fields, with those of their values that are one word.
func fieldsIn(reply string) string { return strings.Join(fieldName.FindAllString(reply, -1), " ") }

func (e exit) output() string { return e.Stdout + "\n" + e.Stderr }

// remark returns the first line that the agent printed with a word that is neither usual, nor from the model or a tool.
// It is quoted, and never excuses a failure.
func (t *attempt) remark(usual string) string {
	known := usual + " none null nil undefined"
	for _, e := range t.All {
		known += " " + e.Said.Text + " " + e.Said.Reasoning + " " + e.Asked.TextOf(wire.Result)
	}
	for _, call := range t.calls() {
		known += " " + call.Name + " " + call.Arguments
	}
	isKnown := map[string]bool{}
	for _, word := range printed.Words(known) {
		isKnown[word] = true
	}
	isNew := func(word string) bool { return !isKnown[word] && !strings.ContainsFunc(word, unicode.IsDigit) }
	for line := range strings.Lines(printed.Plain(t.output())) {
		if !anyMarker.MatchString(line) && slices.ContainsFunc(printed.Words(line), isNew) {
			return strings.ToValidUTF8(strings.TrimSpace(line), "")
		}
	}
	return ""
}

// lastLines returns the end of an output, where the error usually is.
func lastLines(output string, count int) []string {
	const widest = 300
	var lines []string
	for _, line := range slices.Backward(strings.Split(output, "\n")) {
		if line = strings.TrimRight(printed.Plain(safe.Clip(line, widest)), " \r\t"); line != "" {
			lines = append(lines, strings.ToValidUTF8(line, ""))
		}
		if len(lines) == count {
			break
		}
	}
	slices.Reverse(lines)
	return lines
}

var (
	errorLine  = regexp.MustCompile(`^\S*(Error|ERROR|Exception|Exceeded|panic)\b[^:]{0,40}: `)
	errorClass = regexp.MustCompile(`^\w+`)
)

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
