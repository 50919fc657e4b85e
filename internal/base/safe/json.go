package safe

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf8"
)

// deepestIndented is where JSON goes on in one line. Indenting deep nesting takes quadratic space.
const deepestIndented = 32

// JSON writes value indented, and also escapes the control characters that encoding/json lets through, and what a CI service would obey.
func JSON(w io.Writer, value any) error {
	var compact bytes.Buffer
	encoder := json.NewEncoder(&compact)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	out, text, depth := bufio.NewWriterSize(w, 64<<10), compact.Bytes(), 0
	breakLine := func(indent int) {
		if depth <= deepestIndented {
			_, _ = fmt.Fprintf(out, "\n%*s", 2*indent, "")
		}
	}
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			i += writeString(out, text[i:]) - 1
		case (c == '{' || c == '[') && (text[i+1] == '}' || text[i+1] == ']'):
			_, _ = out.Write(text[i : i+2])
			i++
		case c == '{' || c == '[':
			depth++
			_ = out.WriteByte(c)
			breakLine(depth)
		case c == '}' || c == ']':
			breakLine(depth - 1)
			depth--
			_ = out.WriteByte(c)
		case c == ',':
			_ = out.WriteByte(c)
			breakLine(depth)
		case c == ':':
			_, _ = out.WriteString(": ")
		default:
			_ = out.WriteByte(c)
		}
	}
	return out.Flush()
}

// writeString writes the JSON string that text starts with, and returns its length.
func writeString(out *bufio.Writer, text []byte) int {
	done := 0
	for i := 1; ; {
		r, size := utf8.DecodeRune(text[i:])
		switch {
		case r == '"':
			_, _ = out.Write(text[done : i+1])
			return i + 1
		case r == '\\':
			size++
		case r == '#' && startsCommand(text[i:]), r > '~' && (unprintable(r) || r == utf8.RuneError && size == 1):
			_, _ = fmt.Fprintf(out, `%s\u%04x`, text[done:i], r)
			done = i + size
		}
		i += size
	}
}

func startsCommand(text []byte) bool {
	at := inlineCommand.FindIndex(text[:min(len(text), len("##teamcity["))])
	return at != nil && at[0] == 0
}
