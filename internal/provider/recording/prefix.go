package recording

import (
	"bytes"
	"encoding/json"
	"regexp"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

var (
	// loggersMark is a time or a level. Text without either may be the server's own.
	loggersMark = regexp.MustCompile(`\d\d:\d\d:\d\d|\b\d{10,13}\b|(?i:\b(trace|debug|dbg|info|inf|warn(ing)?|log)\b)`)
	loneReturn  = regexp.MustCompile(`\r([^\r\n])`)
	colour      = regexp.MustCompile(`\x1b\[[0-9;]*m`)
)

// withoutLogger takes a logger's time and level off the chunks in a log, and leaves out its other lines.
// Each chunk stays on its line. Any other text is returned as it is.
func (r *Recording) withoutLogger(log []byte) []byte {
	first, _, _ := bytes.Cut(bytes.TrimSpace(log), []byte("\n"))
	if len(first) == 0 || first[0] == '{' || json.Valid(log) || startOfStream.Match(first) || statusLine.Match(first) {
		return log
	}
	var out []byte
	// lead is the word before each chunk, by which one that the logger has cut is known.
	var lead []byte
	chunks, others := 0, 0
	for line := range bytes.Lines(loneReturn.ReplaceAll(log, []byte("\n$1"))) {
		line = bytes.TrimSpace(colour.ReplaceAll(line, nil))
		prefix, rest := splitAtJSON(line)
		switch {
		case len(line) == 0:
		case isChunk(rest) && loggersMark.Match(prefix):
			out, lead, chunks = append(out, rest...), lastWord(prefix), chunks+1
		case chunks > 0 && rest != nil && !json.Valid(rest) && bytes.Equal(lastWord(prefix), lead):
			out = append(out, rest...) // whoever reads the chunks says that it is cut
		default:
			others++
		}
		out = append(out, '\n')
	}
	if chunks == 0 {
		return log
	}
	if r.notef("took the logger's text off %d chunks", chunks); others > 0 {
		r.notef("lines of the log that hold no chunk are left out: %d", others)
	}
	return out
}

// splitAtJSON parts a line where an object starts. A logger may put one of its own before the message.
func splitAtJSON(line []byte) (prefix, rest []byte) {
	start := objectStart.FindIndex(line)
	if start == nil {
		return line, nil
	}
	prefix, rest = line[:start[0]], line[start[0]:]
	if own := firstValue(rest); own != nil && len(own) < len(rest) {
		if isChunk(own) {
			return prefix, own
		} else if next := objectStart.FindIndex(rest[len(own):]); next != nil {
			at := start[0] + len(own) + next[0]
			return line[:at], line[at:]
		}
	}
	return prefix, rest
}

var objectStart = regexp.MustCompile(`\{\s*"`)

func lastWord(text []byte) []byte {
	text = bytes.TrimSpace(text)
	return text[bytes.LastIndexAny(text, " \t")+1:]
}

// isChunk reports whether some JSON is a part of a stream. Chunks of usage alone look like whole replies.
func isChunk(data []byte) bool {
	if !json.Valid(data) {
		return false
	}
	for _, api := range apis.All {
		if frames := api.Info().Frames; frames != nil && frames.Logged(data) != nil {
			return true
		}
	}
	return takenFor(data, wire.ReplyEvent, wire.ReplyBody, wire.StreamEnd) != nil || typeOf(data) == "error"
}
