package recording

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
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
func eachEntry[T any](data []byte, what string, read func(T) error, keys ...string) error {
	list := json.NewDecoder(bytes.NewReader(data))
	if !descend(list, keys...) {
		return nil
	} else if opening, _ := list.Token(); opening != json.Delim('[') {
		return nil
	}
	for number := 1; list.More(); number++ {
		start := len(data) - len(bytes.TrimLeft(data[list.InputOffset():], ", \t\r\n"))
		var entry T
		err := list.Decode(&entry)
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
			err = fmt.Errorf("%q cannot be this %s", wrong.Field, wrong.Value)
		} else if ok {
			err = errors.New("it is not an object")
		} else if err == nil {
			err = read(entry)
		}
		if err != nil {
			return fmt.Errorf("%s %d: %w (line %d)", what, number, err, lineAt(data, start))
		}
	}
	return nil
}

func lineAt(data []byte, offset int) int {
	return 1 + bytes.Count(data[:min(offset, len(data))], []byte("\n"))
}

// checkSyntax refuses JSON text that is cut or damaged.
func checkSyntax(data []byte) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(struct{}))); ok {
		return syntaxError(data, syntax)
	}
	return nil
}
