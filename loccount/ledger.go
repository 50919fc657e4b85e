package loccount

import (
	"strings"
	"unicode"
)

// A ledger books a scanner's finds to lines. They must come in source order.
type ledger struct {
	src    string
	lines  []Line
	offset int
	line   int // index of the line that holds offset
}

func newLedger(src string) *ledger {
	n := strings.Count(src, "\n")
	if src != "" && !strings.HasSuffix(src, "\n") {
		n++
	}
	return &ledger{src: src, lines: make([]Line, n)}
}

func (l *ledger) lineAt(offset int) int {
	l.line += strings.Count(l.src[l.offset:offset], "\n")
	l.offset = offset
	return l.line
}

// token books src[start:end]. Of the lines that it spans, blank ones stay blank.
func (l *ledger) token(start, end int) {
	first := l.lineAt(start)
	line := first
	for part := range strings.Lines(l.src[start:end]) {
		if strings.TrimLeftFunc(part, isSpace) != "" {
			l.lines[line].Code = true
			if line == first {
				l.lines[line].Tokens++
			}
		}
		line++
	}
}

// comment books a // or # comment, given with that mark.
func (l *ledger) comment(start int, text string) {
	l.lines[l.lineAt(start)].Comment = strings.TrimSpace(strings.TrimLeft(text, text[:1]))
}

func (l *ledger) file(name string) File {
	file := File{Name: name, Lines: l.lines}
	for _, line := range l.lines {
		if line.Code {
			file.Code++
		}
		file.Tokens += line.Tokens
	}
	return file
}

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' }
