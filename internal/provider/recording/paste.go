package recording

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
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

// separateEvents restores the blank line after a whole chunk, which pasting often loses or fills with spaces.
func (r *Recording) separateEvents(stream []byte) []byte {
	out := make([]byte, 0, len(stream))
	var previous []byte
	inEvent := false
	for line := range bytes.Lines(stream) {
		blank := len(bytes.TrimSpace(line)) == 0
		if blank {
			line = bytes.TrimLeft(line, " \t")
		} else if inEvent && bytes.HasPrefix(line, []byte("data:")) && isWholeChunk(previous) {
			out = append(out, previous[len(bytes.TrimRight(previous, "\r\n")):]...)
		}
		out, previous, inEvent = append(out, line...), line, !blank
	}
	if !bytes.Equal(out, stream) {
		r.notef("restored the blank lines between events; if the server sent it so, use --verbatim")
	}
	return out
}

func isWholeChunk(line []byte) bool {
	data, isData := bytes.CutPrefix(line, []byte("data:"))
	return isData && json.Valid(data) && slices.Contains([]wire.Class{wire.ReplyBody, wire.ReplyEvent}, apis.Default.Classify(data))
}
