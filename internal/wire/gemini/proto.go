package gemini

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
)

type (
	object = rawjson.Object
	list   = rawjson.List
	fields = rawjson.Fields
)

// A message is a JSON object as protocol buffers read it: a key may be in snake case, and null is absence.
type message map[string]json.RawMessage

// UnmarshalJSON gives each key in camel case.
func (m *message) UnmarshalJSON(data []byte) error {
	var raw map[string]json.RawMessage
	err := json.Unmarshal(data, &raw)
	*m = make(message, len(raw))
	for key, value := range raw {
		if string(value) != "null" {
			(*m)[camel(key)] = value
		}
	}
	return err
}

// messageOf returns an empty message for anything but an object.
func messageOf(data []byte) (m message) {
	_ = m.UnmarshalJSON(data)
	return m
}

// A binding is a key, and where its value goes.
type binding = struct {
	key  string
	into any
}

// bind decodes a message, and some of its fields.
func bind(data []byte, bindings []binding) (m message, err error) {
	if err := m.UnmarshalJSON(data); err != nil {
		return nil, err
	}
	for _, b := range bindings {
		if value, ok := m[b.key]; ok {
			if err := json.Unmarshal(value, b.into); err != nil {
				return nil, fmt.Errorf("%s: %w", b.key, err)
			}
		}
	}
	return m, nil
}

func camel(key string) string {
	if !strings.Contains(key, "_") {
		return key
	}
	words := strings.Split(key, "_")
	for i, word := range words {
		if i > 0 && word != "" {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, "")
}

// A repeated is a list, for which Google also takes its one element.
type repeated[T any] []T

// UnmarshalJSON accepts both forms.
func (r *repeated[T]) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, (*[]T)(r))
	}
	*r = make(repeated[T], 1)
	return json.Unmarshal(data, &(*r)[0])
}

// decodeBytes reads base64 in either alphabet, padded or not. Python's SDK sends back the one for URLs.
func decodeBytes(text string) ([]byte, error) {
	return base64.RawStdEncoding.DecodeString(standardAlphabet.Replace(strings.TrimRight(text, "=")))
}

var standardAlphabet = strings.NewReplacer("-", "+", "_", "/")
