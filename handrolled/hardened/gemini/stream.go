package gemini

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
)

const maxEventBytes = 16 << 20

// readStream reads server-sent events. No event closes them, so without a finish reason the reply was cut.
func (r *reply) readStream(body io.Reader) error {
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, maxEventBytes)
	lines.Split(lineSplitter())
	var data, other []byte
	for more := true; more; {
		more = lines.Scan()
		line := bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF"))
		switch field, value, _ := bytes.Cut(line, []byte(":")); string(field) {
		case "data":
			data = append(append(data, value...), '\n')
		case "", "event", "id", "retry":
		default:
			other = append(other, line...)
		}
		if len(line) > 0 {
			continue
		}
		if data = bytes.TrimSpace(data); len(data) > 0 && string(data) != "[DONE]" {
			if err := r.addChunk(data); err != nil {
				return errors.Join(lines.Err(), err)
			}
		}
		data = data[:0]
	}
	if err := errors.Join(lines.Err(), r.addBare(bytes.TrimSpace(other))); err != nil {
		return err
	}
	if r.finish == "" {
		return errors.New("the stream ended with no finish reason")
	}
	return nil
}

// addBare reads what stood outside the events: an error in mid-stream, or the array that comes if a proxy drops alt=sse.
func (r *reply) addBare(data []byte) error {
	if len(data) == 0 {
		return nil
	}
	var chunks []json.RawMessage
	if json.Unmarshal(data, &chunks) != nil {
		return r.addChunk(data)
	}
	for _, chunk := range chunks {
		if err := r.addChunk(chunk); err != nil {
			return err
		}
	}
	return nil
}

// lineSplitter ends a line at LF, CR or CRLF, also when the two arrive in different reads.
func lineSplitter() bufio.SplitFunc {
	searched, afterCR := 0, false
	return func(data []byte, atEOF bool) (advance int, line []byte, err error) {
		start := 0
		if afterCR && len(data) > 0 && data[0] == '\n' {
			start = 1
		}
		for end := max(start, searched); end < len(data); end++ {
			if data[end] == '\n' || data[end] == '\r' {
				searched, afterCR = 0, data[end] == '\r'
				return end + 1, data[start:end], nil
			}
		}
		if searched = len(data); atEOF && len(data) > start {
			return len(data), data[start:], nil
		}
		return 0, nil, nil
	}
}
