package secret

import (
	"bytes"
	"encoding/hex"
	"iter"
)

// firstChar reads the character that text starts with, and returns how many bytes spell it.
// It knows the escapes of URLs and of JSON, the latter to any depth: a call's arguments are JSON inside JSON.
func firstChar(text []byte) (char byte, length int) {
	for length < len(text)-1 && text[length] == '\\' {
		length++
	}
	var code [1]byte
	switch rest := text[length:]; {
	case length > 0 && len(rest) >= 5 && bytes.HasPrefix(rest, []byte("u00")) && decodes(code[:], rest[3:5]):
		return code[0], length + 5
	case len(rest) >= 3 && rest[0] == '%' && decodes(code[:], rest[1:3]):
		return code[0], length + 3
	}
	return text[length], length + 1
}

func decodes(to, digits []byte) bool {
	_, err := hex.Decode(to, digits)
	return err == nil
}

// unescape returns text with one byte for each of its characters.
func unescape(text []byte) []byte {
	if bytes.IndexByte(text, '\\') < 0 && bytes.IndexByte(text, '%') < 0 {
		return text
	}
	plain := make([]byte, 0, len(text))
	for len(text) > 0 {
		char, length := text[0], 1
		if char == '\\' || char == '%' {
			char, length = firstChar(text)
		}
		plain, text = append(plain, char), text[length:]
	}
	return plain
}

// spelledLength returns how many bytes of text spell its first so many characters.
func spelledLength(text []byte, chars int) (length int) {
	for range chars {
		_, n := firstChar(text[length:])
		length += n
	}
	return length
}

// withoutOpenEscape drops an escape that has begun at the end of text, and that the next piece may finish.
func withoutOpenEscape(text []byte) []byte {
	const longestRest = len("u007")
	at := bytes.LastIndexAny(text, `\%`)
	if at < 0 || len(text)-at-1 > longestRest {
		return text
	}
	whole := `\u0070`
	if text[at] == '%' {
		whole = "%70"
	}
	if begun := len(text) - at; begun < len(whole) {
		if _, length := firstChar(append(bytes.Clone(text[at:]), whole[begun:]...)); length == len(whole) {
			return bytes.TrimRight(text[:at], `\`)
		}
	}
	return text
}

// A field is a string value in JSON text: its key, and where it stands between its quotes.
type field struct {
	key        []byte
	start, end int
}

// stringsOf finds the string values in JSON text, which need not be valid.
func stringsOf(text []byte) iter.Seq[field] {
	return func(yield func(field) bool) {
		var key []byte
		for at := 0; at < len(text); at++ {
			if text[at] != '"' {
				continue
			}
			start := at + 1
			for at++; at < len(text) && text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
			if at >= len(text) {
				return
			} else if bytes.HasPrefix(bytes.TrimLeft(text[at+1:], " \t"), []byte(":")) {
				key = text[start:at]
			} else if !yield(field{key, start, at}) {
				return
			}
		}
	}
}
