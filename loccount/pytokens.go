package loccount

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

type pyKind int

const (
	pyCode        pyKind = iota
	pyPlainString        // not bytes, an f-string or a t-string
	pyComment
	pyLineEnd // of a logical line
)

type pyToken struct {
	kind   pyKind
	start  int
	text   string
	nested bool // inside brackets or a replacement field
}

// A pyString is how a string literal opened.
type pyString struct {
	start  int
	prefix string // in lower case
	quote  string
}

// A pyField is an open replacement field of an f-string or t-string.
type pyField struct {
	of            pyString
	outerBrackets int // pySplitter.brackets, as it was outside the field
}

type pySplitter struct {
	src      string
	brackets int // how many are open, within the innermost field if there is one
	fields   []pyField
}

var (
	pyPrefixes = []string{"", "r", "u", "b", "br", "rb", "f", "fr", "rf", "t", "tr", "rt"}
	// pyPunctuators is sorted longest first.
	pyPunctuators  = strings.Fields("... **= //= <<= >>= -> := == != <= >= ** // << >> += -= *= /= %= &= |= ^= @=")
	pyNumber       = regexp.MustCompile(`^(?i:0[box][\da-f_]+|(\d[\d_]*\.?|\.\d)[\d_]*(e[+-]?\d[\d_]*)?j?)`)
	pyNamedEscape  = regexp.MustCompile(`^\\N\{[\w -]+\}`)
	pyContinuation = regexp.MustCompile(`^\\(\r\n?|\n)`)
)

// splitPython splits source into tokens by the rules of Python 3.14. Each stretch of an f-string
// or t-string between its expressions is one token, with any format spec.
func splitPython(src string) ([]pyToken, error) {
	s := pySplitter{src: src}
	var tokens []pyToken
	for at := 0; at < len(src); {
		nested := s.brackets > 0 || len(s.fields) > 0
		first, size := utf8.DecodeRuneInString(src[at:])
		switch {
		case isPyLineEnd(first) && !nested:
			tokens = append(tokens, pyToken{kind: pyLineEnd, start: at})
		case isSpace(first):
		case first == '\\' && pyContinuation.MatchString(src[at:]):
			size = len(pyContinuation.FindString(src[at:]))
		default:
			kind, end, err := s.token(at)
			if err != nil {
				return nil, err
			}
			tokens, size = append(tokens, pyToken{kind, at, src[at:end], nested}), end-at
		}
		at += size
	}
	if len(s.fields) > 0 {
		return nil, s.unterminated(s.fields[0].of)
	}
	return tokens, nil
}

// token reads the token that starts at the offset, and returns where it ends.
func (s *pySplitter) token(at int) (kind pyKind, end int, err error) {
	rest := s.src[at:]
	switch first := rest[0]; {
	case first == '#':
		return pyComment, at + lengthUntil(rest, isPyLineEnd), nil
	case (first == ':' || first == '}') && len(s.fields) > 0 && s.brackets == 0:
		end, err = s.stretch(s.fields[len(s.fields)-1].of, at)
		return pyCode, end, err
	case isDigit(first), first == '.' && len(rest) > 1 && isDigit(rest[1]):
		return pyCode, at + len(pyNumber.FindString(rest)), nil
	case first == '(', first == '[', first == '{':
		s.brackets++
	case first == ')', first == ']', first == '}':
		s.brackets = max(s.brackets-1, 0)
	}
	word := rest[:lengthUntil(rest, endsPyWord)]
	if prefix, quote := strings.ToLower(word), pyQuote(rest[len(word):]); quote != "" &&
		slices.Contains(pyPrefixes, prefix) {
		if !strings.ContainsAny(prefix, "bft") {
			kind = pyPlainString
		}
		end, err = s.stretch(pyString{at, prefix, quote}, at+len(word)+len(quote))
		return kind, end, err
	}
	if word != "" {
		return pyCode, at + len(word), nil
	}
	return pyCode, at + longestOf(pyPunctuators, rest), nil
}

// stretch reads a string's text from the offset,
// and returns the end of its closing quote or of the { that opens a field.
func (s *pySplitter) stretch(of pyString, from int) (end int, err error) {
	hasFields := strings.ContainsAny(of.prefix, "ft")
	for at := from; at < len(s.src); at++ {
		rest := s.src[at:]
		inSpec := len(s.fields) > 0 && s.fields[len(s.fields)-1].of.start == of.start
		switch {
		case rest[0] == '\\':
			at += of.escapeLength(rest) - 1
		case strings.HasPrefix(rest, of.quote):
			if inSpec {
				return 0, s.unterminated(of)
			}
			return at + len(of.quote), nil
		case isPyLineEnd(rune(rest[0])) && len(of.quote) == 1 && !inSpec:
			return 0, s.unterminated(of)
		case strings.HasPrefix(rest, "{{") && !inSpec:
			at++
		case rest[0] == '{' && hasFields:
			s.fields, s.brackets = append(s.fields, pyField{of, s.brackets}), 0
			return at + 1, nil
		case rest[0] == '}' && inSpec:
			last := len(s.fields) - 1
			s.fields, s.brackets = s.fields[:last], s.fields[last].outerBrackets
		}
	}
	return 0, s.unterminated(of)
}

// escapeLength measures the backslash that opens text, with what it hides. Even in a raw string it hides a quote.
func (of pyString) escapeLength(text string) int {
	switch {
	case strings.HasPrefix(text, "\\\r\n"):
		return 3
	case strings.HasPrefix(text, `\{`), strings.HasPrefix(text, `\}`):
		return 1
	case strings.HasPrefix(text, `\N`) && !strings.Contains(of.prefix, "r"):
		return max(len(pyNamedEscape.FindString(text)), 2)
	}
	return 2
}

func (s *pySplitter) unterminated(of pyString) error {
	return fmt.Errorf("the string that opens on line %d is not closed", 1+strings.Count(s.src[:of.start], "\n"))
}

// pyQuote returns the quote that opens text, if one does.
func pyQuote(text string) string {
	for _, quote := range []string{`"""`, `'''`, `"`, `'`} {
		if strings.HasPrefix(text, quote) {
			return quote
		}
	}
	return ""
}

func endsPyWord(r rune) bool { return r == '\\' || endsWord(r) }

func isPyLineEnd(r rune) bool { return r == '\n' || r == '\r' }
