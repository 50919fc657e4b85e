package wire

import (
	"bytes"
	"iter"
	"regexp"
)

// An Event is one server-sent event that holds data.
type Event struct {
	Name string
	Data []byte
}

// ByteOrderMark may stand before any body.
const ByteOrderMark = "\uFEFF"

// IsStream reports whether body is an event stream. It goes by the bytes,
// because servers mislabel them and a pasted body has no label.
func IsStream(body []byte) bool {
	start := bytes.TrimLeft(bytes.TrimPrefix(body, []byte(ByteOrderMark)), " \t\r\n")
	for _, field := range []string{"data:", "event:", "id:", "retry:", "error:", ":"} {
		if bytes.HasPrefix(start, []byte(field)) {
			return true
		}
	}
	// The standard skips a line that it does not know, also a first one.
	start = start[:min(len(start), 4<<10)]
	return bytes.IndexAny(start, "{[") != 0 &&
		(bytes.Contains(start, []byte("\ndata:")) || bytes.Contains(start, []byte("\rdata:")))
}

// Events splits a stream as the SSE standard does, with two allowances for
// real servers: an "error" field is an error event, and the last event needs
// no blank line after it.
// It leaves out the events whose data is blank.
func Events(body []byte) iter.Seq[Event] {
	return func(yield func(Event) bool) {
		for event := range AllEvents(body) {
			if len(bytes.TrimSpace(event.Data)) > 0 && !yield(event) {
				return
			}
		}
	}
}

// AllEvents is [Events] with those whose data is only white space.
func AllEvents(body []byte) iter.Seq[Event] {
	return func(yield func(Event) bool) {
		var name string
		var data [][]byte
		dispatch := func() bool {
			event := Event{Name: name}
			if len(data) == 1 {
				event.Data = data[0]
			} else {
				event.Data = bytes.Join(data, []byte("\n"))
			}
			name, data = "", data[:0]
			return len(event.Data) == 0 || yield(event)
		}
		for line := range lines(bytes.TrimPrefix(body, []byte(ByteOrderMark))) {
			field, value, _ := bytes.Cut(line, []byte(":"))
			value = bytes.TrimPrefix(value, []byte(" "))
			switch {
			case len(line) == 0:
				if !dispatch() {
					return
				}
			case string(field) == "event":
				name = string(value)
			case string(field) == "data":
				data = append(data, value)
			case string(field) == "error":
				name, data = "error", append(data, value)
			}
		}
		dispatch()
	}
}

var indentedData = regexp.MustCompile(`(?m)^[ \t]+data:`)

// IndentedLine returns the number of the first line with space before its "data:", or 0.
// The standard skips such a line, and lenient readers do not.
func IndentedLine(body []byte) int {
	if !bytes.Contains(body, []byte(" data:")) && !bytes.Contains(body, []byte("\tdata:")) {
		return 0
	}
	if at := indentedData.FindIndex(body); at != nil {
		return 1 + bytes.Count(body[:at[0]], []byte("\n"))
	}
	return 0
}

// EndsEvent reports whether a stream stops after the blank line that ends an event.
func EndsEvent(body []byte) bool {
	lineEnds := body[len(bytes.TrimRight(body, "\r\n")):]
	return len(lineEnds)-bytes.Count(lineEnds, []byte("\r\n")) >= 2
}

// lines ends a line at LF, CRLF or CR.
func lines(rest []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for len(rest) > 0 {
			end := bytes.IndexAny(rest, "\r\n")
			if end < 0 {
				yield(rest)
				return
			}
			if !yield(rest[:end]) {
				return
			}
			if bytes.HasPrefix(rest[end:], []byte("\r\n")) {
				end++
			}
			rest = rest[end+1:]
		}
	}
}
