// Package secret takes API keys and their like out of text, however it spells them.
//
//	secrets := secret.Of(key)
//	text = secrets.Hide(text)
package secret

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Hidden stands where a secret stood.
const Hidden = "[key hidden]"

// A shorter value is a placeholder, and would match ordinary text.
// In an error, where that does less harm, the bar is lower.
const shortest, shortestInError = 8, 4

// A Set holds secrets, the longest first, since one may hold another.
type Set [][]byte

// Of returns the set of those values that are long enough to be hidden.
func Of(values ...string) Set { return atLeast(shortest, values) }

// InError is [Of] for the text of an error.
func InError(values ...string) Set { return atLeast(shortestInError, values) }

func atLeast(length int, values []string) (set Set) {
	for _, value := range values {
		// Text is searched both as it is and with its escapes read,
		// so a value that seems to hold some is sought both ways too.
		// Many languages print what is not ASCII as escapes.
		inASCII := strings.Trim(strconv.QuoteToASCII(value), `"`)
		for _, spelling := range [][]byte{[]byte(value), unescape([]byte(value)), unescape([]byte(inASCII))} {
			if len(spelling) >= length && len(value) >= length {
				set = append(set, spelling)
			}
		}
	}
	return set.inOrder()
}

// With returns the secrets of both sets.
func (s Set) With(other Set) Set {
	if len(other) == 0 {
		return s
	}
	return slices.Concat(s, other).inOrder()
}

func (s Set) inOrder() Set {
	slices.SortFunc(s, func(a, b []byte) int { return cmp.Or(len(b)-len(a), bytes.Compare(a, b)) })
	return slices.CompactFunc(s, bytes.Equal)
}

// Hide returns a whole text without the secrets.
// In an event stream, it also finds one that is spread over several events.
func (s Set) Hide(text string) string {
	if len(s) == 0 {
		return text
	} else if !strings.Contains(text, "\n"+dataField) && !strings.Contains(text, "\r"+dataField) {
		return string(s.replace([]byte(text)))
	}
	return string(s.Stream().Next([]byte(text), true))
}

// replace hides each secret that stands in one piece.
func (s Set) replace(text []byte) []byte {
	plain := unescape(text)
	for _, secret := range s {
		if bytes.Contains(text, secret) {
			text = bytes.ReplaceAll(text, secret, []byte(Hidden))
			plain = unescape(text)
		}
		if bytes.Contains(plain, secret) {
			text = replaceEscaped(text, secret)
			plain = unescape(text)
		}
	}
	return text
}

func replaceEscaped(text, secret []byte) (out []byte) {
	for plain := unescape(text); ; {
		before, after, found := bytes.Cut(plain, secret)
		if !found {
			return append(out, text...)
		}
		out = append(append(out, text[:spelledLength(text, len(before))]...), Hidden...)
		text, plain = text[spelledLength(text, len(before)+len(secret)):], after
	}
}

// Bare returns a key without the space and the word "Bearer" that people paste with it.
func Bare(key string) string { return strings.TrimPrefix(strings.TrimSpace(key), "Bearer ") }
