package recording

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
)

// descend moves a decoder to the value under the given keys. It reports whether there is one.
func descend(from *json.Decoder, keys ...string) bool {
	for _, key := range keys {
		if opening, _ := from.Token(); opening != json.Delim('{') {
			return false
		}
		for name, err := from.Token(); name != key; name, err = from.Token() {
			if err != nil || from.Decode(new(json.RawMessage)) != nil {
				return false
			}
		}
	}
	return true
}

// startsWith reports whether JSON text, whole or not, has a value under the given keys.
func startsWith(data []byte, keys ...string) bool {
	return descend(json.NewDecoder(bytes.NewReader(data)), keys...)
}

// eachEntry decodes the list under the given keys, one entry at a time. An error names the entry and its line.
// It refuses a file that is cut or damaged, whatever its entries hold.
func eachEntry[T any](file io.Reader, what string, read func(T) error, keys ...string) error {
	rest, err := skim(file, what, func(entry T, _ []byte) error { return read(entry) }, keys...)
	if err != nil {
		return err
	}
	return cmp.Or(checkSyntax(rest.text, rest.size), rest.badEntry)
}

// An outline is what is left of JSON text once its list has been read.
type outline struct {
	// text has {} for each whole entry, with that entry's line ends.
	// So it is valid if the file is, and all else stands on its own line.
	text []byte
	// size is that of the file.
	size int
	// badEntry is the error of the first entry that was refused.
	badEntry error
}

// skim reads JSON text to its end, and holds only one entry of the list at a time.
// Read gets each with its text, which it must not keep.
func skim[T any](file io.Reader, what string, read func(T, []byte) error, keys ...string) (o outline, err error) {
	// pending holds what the decoder has read, and the outline has not taken in.
	var pending bytes.Buffer
	list := json.NewDecoder(io.TeeReader(file, &pending))
	take := func() []byte {
		taken := pending.Next(int(list.InputOffset()) - o.size)
		o.size += len(taken)
		return taken
	}
	opened := opensList(list, keys...)
	o.text = append(o.text, take()...)
	for number := 1; opened && list.More(); number++ {
		var entry T
		err := list.Decode(&entry)
		taken := take()
		text := bytes.TrimLeft(taken, ", \t\r\n")
		if o.text = append(o.text, taken[:len(taken)-len(text)]...); len(text) == 0 {
			break // it is cut or damaged, as the outline will show
		}
		if err == nil && o.badEntry == nil {
			err = read(entry, text)
		}
		if err != nil && o.badEntry == nil {
			o.badEntry = fmt.Errorf("%s %d: %w (line %d)", what, number, inJSONTerms(err), lineAt(o.text, len(o.text)))
		}
		o.text = fmt.Appendf(o.text, "{%s}", bytes.Repeat([]byte("\n"), bytes.Count(text, []byte("\n"))))
	}
	_, err = pending.ReadFrom(file)
	o.text, o.size = append(o.text, pending.Bytes()...), o.size+pending.Len()
	return o, err
}

// opensList moves a decoder into the list under the given keys. It reports whether there is one.
func opensList(from *json.Decoder, keys ...string) bool {
	if !descend(from, keys...) {
		return false
	}
	opening, _ := from.Token()
	return opening == json.Delim('[')
}

// inJSONTerms words the error of a value that has the wrong type without Go's names.
func inJSONTerms(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return fmt.Errorf("%q cannot be this %s", wrong.Field, wrong.Value)
	} else if ok {
		return errors.New("it is not an object")
	}
	return err
}

func lineAt(data []byte, offset int) int {
	return 1 + bytes.Count(data[:min(offset, len(data))], []byte("\n"))
}

var printedValue = regexp.MustCompile(`^\s*(\[\s*)?\{\s*('\w+'|[A-Za-z_]\w*):`)

// checkSyntax refuses JSON text that is cut or damaged. Size is that of its file.
func checkSyntax(text []byte, size int) error {
	syntax, bad := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(struct{})))
	if !bad {
		return nil
	}
	line := lineAt(text, int(syntax.Offset))
	switch {
	case printedValue.Match(text):
		return fmt.Errorf("its JSON is not valid on line %d. It looks like a value as Python or Node prints it: "+
			"write it with json.dumps or JSON.stringify", line)
	case rawjson.EndsEarly(string(text)):
		return fmt.Errorf("it is cut: its JSON stops on line %d, after %d bytes", line, size)
	case otherKind(text) != "":
		return errors.New(otherKind(text))
	case firstValue(text) != nil && recognise(text) == nil && takenFor(firstValue(text), wire.ErrorBody) == nil &&
		startsWithLine(text):
		return fmt.Errorf("it is JSON Lines, and %w", errUnknown)
	case recognise(text) != nil:
		return fmt.Errorf(`more follows the JSON, on line %d. A file holds one reply; `+
			`in a stream, each chunk starts with "data: "`, line)
	}
	return fmt.Errorf("its JSON is not valid on line %d: %w", line, syntax)
}

// startsWithLine reports whether the first line of some text is a whole JSON value.
func startsWithLine(text []byte) bool {
	first, _, isWhole := bytes.Cut(bytes.TrimSpace(text), []byte("\n"))
	return isWhole && json.Valid(first)
}
