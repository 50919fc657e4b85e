package account

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/relay/relay/internal/base/rawjson"
)

// A stream is JSON that is read piece by piece, so that only one span or line is held at a time.
type stream struct {
	*json.Decoder
	// pending holds what the decoder has read, from the offset counted on. Lines is how many ended before that.
	pending bytes.Buffer
	counted int64
	lines   int
}

func newStream(file io.Reader) *stream {
	s := &stream{}
	s.Decoder = json.NewDecoder(io.TeeReader(file, &s.pending))
	s.UseNumber()
	return s
}

// ahead returns the first byte of the next value, or 0, and the line on which that stands.
func (s *stream) ahead() (first byte, line int) {
	newline := []byte("\n")
	s.More() // it reads up to the value, or to the comma or colon before it
	s.lines += bytes.Count(s.pending.Next(int(s.InputOffset()-s.counted)), newline)
	s.counted = s.InputOffset()
	text := s.pending.Bytes()
	rest := bytes.TrimLeft(text, ",: \t\r\n")
	if len(rest) > 0 {
		first = rest[0]
	}
	return first, 1 + s.lines + bytes.Count(text[:len(text)-len(rest)], newline)
}

// eachValue calls read at the start of each of a file's values. They stand one after the other, as in JSON Lines,
// or in one list. A writer may be in the middle of the last line, which is then left out.
func (s *stream) eachValue(a *Account, read func(line int) error) error {
	first, _ := s.ahead()
	inList := first == '['
	if inList {
		_, _ = s.Token() // it is the bracket
	}
	for number := 0; s.More(); number++ {
		_, line := s.ahead()
		err := read(line)
		if isCut(err) && number > 0 && !inList {
			a.notef("the file is cut within the entry on line %d, and what that held is not judged", line)
			return nil
		} else if err != nil {
			return s.explain(err)
		}
	}
	if inList {
		if _, err := s.Token(); err != nil {
			return s.explain(err)
		}
	}
	if _, err := s.Token(); err == nil {
		return s.explain(errors.New("more follows the list"))
	} else if !errors.Is(err, io.EOF) {
		return s.explain(err)
	}
	return nil
}

func isCut(err error) bool { return errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) }

// explain words an error with the line at which the stream has stopped.
func (s *stream) explain(err error) error {
	line := s.lines + 1
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		_, line = s.ahead()
		return fmt.Errorf("its JSON is not valid in the entry that starts on line %d: %w", line, syntax)
	} else if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("the entry on line %d does not fit the format: %s", line, rawjson.Mismatch(wrong))
	} else if isCut(err) {
		return fmt.Errorf("it is cut: its JSON stops on line %d", line+bytes.Count(s.pending.Bytes(), []byte("\n")))
	}
	return fmt.Errorf("at line %d: %w", line, err)
}

// eachObject reads the next value. It opens an object, or each object in a list, for read to take its members.
func (s *stream) eachObject(read func() error) error {
	s.ahead()
	opening, err := s.Token()
	switch {
	case err != nil:
		return err
	case opening == json.Delim('{'):
		return read()
	case opening != json.Delim('['):
		return nil
	}
	for s.More() {
		if first, _ := s.ahead(); first == '[' {
			return errors.New("a list stands within a list")
		} else if err := s.eachObject(read); err != nil {
			return err
		}
	}
	_, err = s.Token()
	return err
}

// members reads an object that has been opened. Read must take the value of each key.
func (s *stream) members(read func(key string) error) error {
	for s.More() {
		name, err := s.Token()
		if key, _ := name.(string); err == nil {
			err = read(key)
		}
		if err != nil {
			return err
		}
	}
	_, err := s.Token()
	return err
}

func (s *stream) skip() error { return s.Decode(new(json.RawMessage)) }

// eachEntry decodes the entries of the list that comes next, one at a time.
func eachEntry[T any](s *stream, read func(T)) error {
	if opening, err := s.Token(); err != nil || opening == nil {
		return err
	} else if opening != json.Delim('[') {
		return errors.New("a list is due, and something else stands there")
	}
	for s.More() {
		var entry T
		s.ahead()
		if err := s.Decode(&entry); err != nil {
			return err
		}
		read(entry)
	}
	_, err := s.Token()
	return err
}

// eachLine decodes each of a file's values.
func eachLine[T any](a *Account, s *stream, read func(value T, line int)) error {
	return s.eachValue(a, func(line int) error {
		var value T
		err := s.Decode(&value)
		if err == nil {
			read(value, line)
		}
		return err
	})
}

// An outline holds the keys near the start of a file, each with those above it, as in "trace.id". Lists add no step.
// The top's "type" also stands with its value, as in "type=user".
type outline map[string]bool

// outlineOf reads as much of some JSON as is there, up to a bound.
func outlineOf(start []byte) outline {
	const deepest, mostTokens = 4, 20_000
	keys, from, tokens := outline{}, json.NewDecoder(bytes.NewReader(start)), 0
	var walk func(path string, depth int) bool
	walk = func(path string, depth int) bool {
		if depth > deepest {
			return from.Decode(new(json.RawMessage)) == nil
		}
		token, err := from.Token()
		if tokens++; err != nil || tokens > mostTokens {
			return false
		} else if text, isText := token.(string); isText && path == "type." {
			keys["type="+text] = true
		}
		if _, opens := token.(json.Delim); !opens {
			return true
		}
		for from.More() {
			inner := path
			if token == json.Delim('{') {
				name, _ := from.Token()
				key, _ := name.(string)
				keys[path+key], inner = true, path+key+"."
			}
			if !walk(inner, depth+1) {
				return false
			}
		}
		_, err = from.Token()
		return err == nil
	}
	for more := true; more; {
		more = walk("", 0)
	}
	return keys
}
