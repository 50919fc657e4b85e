// Package loccount counts the lines and tokens of Go, JavaScript, TypeScript and Python.
//
//	file, err := loccount.Count("loop.go", src)
//	fmt.Println(file.Code, file.Tokens)
//
// A line counts when it holds something besides comment and space. Comment
// marks inside a string, template or regular expression are code. A shebang is
// a comment. Source need not compile: what is left open runs to the end of its
// line, or of the file if it may span lines. Only in Python is an open string an
// error, since it could turn the rest of the file into a docstring.
//
// In Python, a statement that is only a string is a comment wherever it stands:
// a docstring, or the text under an attribute. Any other string is code, and so
// are bytes, f-strings and t-strings. Indents and line ends are not tokens.
//
// JavaScript is scanned, not parsed, so a slash is told from a regular
// expression by what came before it. That misreads a division straight after
// type arguments (x as T<U> / 2), and a statement that opens with a regular
// expression after a declaration with no semicolon. JSX is not supported.
package loccount

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"
)

// A File is the count of one source file.
type File struct {
	Name   string `json:"file"`
	Code   int    `json:"code"`
	Tokens int    `json:"tokens"`
	// Lines[i] describes line i+1.
	Lines []Line `json:"-"`
}

// A Line is the count of one line.
type Line struct {
	Code bool
	// Tokens is the number of tokens that start on the line.
	Tokens int
	// Comment is the trimmed text of the line's // or # comment, without that mark.
	// A block comment or a docstring gives none.
	Comment string
}

// Count counts src in the language that the extension of name gives: .go, .js,
// .mjs, .cjs, .ts, .mts, .cts, .py or .pyi. Any other, or binary input, is an error.
func Count(name string, src []byte) (File, error) {
	var scan func(src string, out *ledger) error
	switch strings.ToLower(filepath.Ext(name)) {
	case ".go":
		scan = neverFails(scanGo)
	case ".js", ".mjs", ".cjs", ".ts", ".mts", ".cts":
		scan = neverFails(scanJS)
	case ".py", ".pyi":
		scan = scanPython
	default:
		return File{}, fmt.Errorf(
			"cannot count %s: the supported extensions are .go, .js, .mjs, .cjs, .ts, .mts, .cts, .py and .pyi", name)
	}
	if isBinary(src) {
		return File{}, fmt.Errorf("cannot count %s: it is binary, not UTF-8 source text", name)
	}
	text := strings.TrimPrefix(string(src), "\ufeff")
	out := newLedger(text)
	if err := scan(blankShebang(text), out); err != nil {
		return File{}, fmt.Errorf("cannot count %s: %w", name, err)
	}
	return out.file(name), nil
}

func neverFails(scan func(string, *ledger)) func(string, *ledger) error {
	return func(src string, out *ledger) error {
		scan(src, out)
		return nil
	}
}

// isBinary lets stray Latin-1 through, since it does not change a count.
func isBinary(src []byte) bool {
	isControl := func(r rune) bool { return r < ' ' && !isSpace(r) }
	return bytes.IndexByte(src, 0) >= 0 || !utf8.Valid(src) && bytes.ContainsFunc(src, isControl)
}

// blankShebang writes spaces over a shebang, so that offsets stay true.
func blankShebang(src string) string {
	if !strings.HasPrefix(src, "#!") {
		return src
	}
	end := indexFrom(src, 0, "\n")
	return strings.Repeat(" ", end) + src[end:]
}

// indexFrom returns the offset of the first mark at or after from, or len(src).
func indexFrom(src string, from int, mark string) int {
	if i := strings.Index(src[from:], mark); i >= 0 {
		return from + i
	}
	return len(src)
}
