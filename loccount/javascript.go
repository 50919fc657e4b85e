package loccount

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// scanJS splits JavaScript or TypeScript into tokens. Each stretch of a
// template, from ` or } to ${ or `, is one token.
func scanJS(src string, out *ledger) {
	context := newJSContext()
	for at := 0; at < len(src); {
		rest := src[at:]
		first, size := utf8.DecodeRuneInString(rest)
		switch {
		case isSpace(first):
			context.gap(rest[:size])
		case strings.HasPrefix(rest, "//"):
			size = lengthUntil(rest, isLineEnd)
			out.comment(at, rest[:size])
		case strings.HasPrefix(rest, "/*"):
			size = min(indexFrom(rest, 2, "*/")+2, len(rest))
			context.gap(rest[:size])
		default:
			size = scanJSToken(rest, context)
			out.token(at, at+size)
		}
		at += size
	}
}

// scanJSToken returns the length of the token that opens s, and tells context of it.
func scanJSToken(s string, context *jsContext) (size int) {
	first, firstSize := utf8.DecodeRuneInString(s)
	switch {
	case first == '`', first == '}' && context.inSubstitution():
		size, opens := templateLength(s)
		context.template(first == '}', opens)
		return size
	case first == '"', first == '\'':
		size = stringLength(s)
	case first == '/' && context.allowsRegexp():
		size = regexpLength(s)
	case isDigit(s[0]), first == '.' && len(s) > 1 && isDigit(s[1]):
		size = numberLength(s)
	case first == '#', !endsWord(first):
		size = firstSize + lengthUntil(s[firstSize:], endsWord)
		context.word(s[:size])
		return size
	default:
		size = punctuatorLength(s)
		context.punctuator(s[:size])
		return size
	}
	context.literal()
	return size
}

func templateLength(s string) (size int, opensSubstitution bool) {
	for i := 1; i < len(s); i++ {
		switch {
		case s[i] == '\\':
			i++
		case s[i] == '`':
			return i + 1, false
		case strings.HasPrefix(s[i:], "${"):
			return i + 2, true
		}
	}
	return len(s), false
}

func stringLength(s string) int {
	for i := 1; i < len(s); i++ {
		switch {
		case strings.HasPrefix(s[i:], "\\\r\n"):
			i += 2
		case s[i] == '\\':
			i++
		case s[i] == s[0]:
			return i + 1
		case s[i] == '\n':
			return i
		}
	}
	return len(s)
}

func regexpLength(s string) int {
	inClass, escaped := false, false
	for i := 1; i < len(s); i++ {
		switch c := s[i]; {
		case c == '\n':
			return i
		case escaped:
			escaped = false
		case c == '\\':
			escaped = true
		case c == '[', c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			return i + 1 + lengthUntil(s[i+1:], endsWord)
		}
	}
	return len(s)
}

func numberLength(s string) int {
	hex := strings.HasPrefix(s, "0x") || strings.HasPrefix(s, "0X")
	mayTakePoint := !hex
	for i, r := range s {
		switch {
		case r == '.' && mayTakePoint:
			mayTakePoint = false
		case (r == '+' || r == '-') && !hex && (s[i-1] == 'e' || s[i-1] == 'E'):
		case endsWord(r):
			return i
		}
	}
	return len(s)
}

// longPunctuators is sorted longest first, so the first match is the right one.
var longPunctuators = strings.Fields(`>>>= ... === !== **= <<= >>= >>> &&= ||= ??=
	=> == != <= >= && || ?? ?. ++ -- += -= *= /= %= &= |= ^= << >> **`)

func punctuatorLength(s string) int {
	if len(s) > 2 && s[:2] == "?." && isDigit(s[2]) {
		return 1 // a ?.5 : 1
	}
	return longestOf(longPunctuators, s)
}

// longestOf returns the length of the first of punctuators that opens s, or else of one character.
func longestOf(punctuators []string, s string) int {
	for _, p := range punctuators {
		if strings.HasPrefix(s, p) {
			return len(p)
		}
	}
	_, size := utf8.DecodeRuneInString(s)
	return size
}

func lengthUntil(s string, stop func(rune) bool) int {
	if i := strings.IndexFunc(s, stop); i >= 0 {
		return i
	}
	return len(s)
}

func endsWord(r rune) bool {
	if r >= utf8.RuneSelf {
		return isSpace(r)
	}
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(`_$\`, r)
}

func isLineEnd(r rune) bool { return r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
