package recording

import (
	"bytes"
	"encoding/json"
	"regexp"

	"github.com/relay/relay/internal/wire"
)

// unfence takes a file out of a Markdown code fence.
func (r *Recording) unfence(data []byte) []byte {
	fence, text := []byte("```"), bytes.TrimSpace(data)
	if !bytes.HasPrefix(text, fence) || !bytes.HasSuffix(text, fence) {
		return data
	}
	r.notef("took the text out of its Markdown code fence")
	_, inner, _ := bytes.Cut(text, []byte("\n"))
	return bytes.TrimRight(inner, "`")
}

var startOfStream = regexp.MustCompile(`^\s*(data|event|id|retry|error)?:`)

// unindent takes a stream out of an indented code block.
func (r *Recording) unindent(data []byte) []byte {
	start := bytes.TrimLeft(data, "\r\n")
	indent := start[:len(start)-len(bytes.TrimLeft(start, " \t"))]
	if len(indent) == 0 || !startOfStream.Match(data) {
		return data
	}
	var out []byte
	for line := range bytes.Lines(data) {
		out = append(out, bytes.TrimPrefix(line, indent)...)
	}
	r.notef("took off the stream's indentation; if the server sent it, use --verbatim")
	return out
}

// pastedSpace matches a no-break space where SSE or JSON allows only a plain one.
var pastedSpace = regexp.MustCompile(`(?m)^[ \t]*((data|event|id|retry):)?\x{a0}|\w":\x{a0}`)

// restoreSpaces undoes a paste that made every space a no-break one. A model's own, in its text, shows no such sign.
func (r *Recording) restoreSpaces(data []byte) []byte {
	if !pastedSpace.Match(data) {
		return data
	}
	r.notef("put spaces in place of the no-break spaces of a paste; if the server sent those, use --verbatim")
	return bytes.ReplaceAll(data, []byte("\u00a0"), []byte(" "))
}

// separateEvents restores the blank line after a whole event, which pasting often loses or fills with spaces.
func (r *Recording) separateEvents(stream []byte) []byte {
	out := make([]byte, 0, len(stream))
	// data is the last line of data in the event that is open, and named says whether that has a name yet.
	var data, previous []byte
	named := false
	for line := range bytes.Lines(stream) {
		field, value, _ := bytes.Cut(bytes.TrimRight(line, "\r\n"), []byte(":"))
		isData, isName := string(field) == "data", string(field) == "event"
		switch {
		case len(bytes.TrimSpace(line)) == 0:
			line, data, named = bytes.TrimLeft(line, " \t"), nil, false
		// Some servers send an event's name after its data.
		case isName && !named && typeOf(data) == string(bytes.TrimSpace(value)):
		case (isData || isName) && isWhole(data):
			out, data, named = append(out, previous[len(bytes.TrimRight(previous, "\r\n")):]...), nil, false
		}
		if isData {
			data = value
		}
		out, previous, named = append(out, line...), line, named || isName
	}
	if !bytes.Equal(out, stream) {
		r.notef("restored the blank lines between events; if the server sent it so, use --verbatim")
	}
	return out
}

// isWhole reports whether one line holds all of an event's data.
func isWhole(data []byte) bool {
	return json.Valid(data) && (typeOf(data) != "" || takenFor(data, wire.ReplyBody, wire.ReplyEvent) != nil)
}

// typeOf returns the name that an event's data gives itself, if any.
func typeOf(data []byte) string {
	var event struct{ Type string }
	_ = json.Unmarshal(data, &event)
	return event.Type
}
