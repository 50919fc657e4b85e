package rawjson

import (
	"bytes"
	"encoding/json"

	"github.com/relay/relay/internal/base/slice"
)

// Fields is a decoded JSON object, in which absent, null and empty differ.
// Its methods give the zero value for a key that is missing or of another type.
type Fields map[string]any

// FieldsOf decodes an object. It returns nil for anything else.
func FieldsOf(data []byte) (fields Fields) {
	_ = json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &fields)
	return fields
}

// Has reports whether key is there, also as null.
func (f Fields) Has(key string) bool { _, ok := f[key]; return ok }

// Text returns the string under key.
func (f Fields) Text(key string) string { text, _ := f[key].(string); return text }

// Int returns the number under key.
func (f Fields) Int(key string) int { number, _ := f[key].(float64); return int(number) }

// Child returns the object under key.
func (f Fields) Child(key string) Fields { child, _ := f[key].(map[string]any); return child }

// List returns the objects in the array under key.
func (f Fields) List(key string) (objects []Fields) {
	items, _ := f[key].([]any)
	for _, item := range items {
		if child, ok := item.(map[string]any); ok {
			objects = append(objects, child)
		}
	}
	return objects
}

// First returns the first object in the array under key.
func (f Fields) First(key string) Fields { return slice.First(f.List(key)) }

// Strings returns the strings at any depth of a decoded value, without the keys.
func Strings(value any) (all []string) {
	switch value := value.(type) {
	case string:
		return []string{value}
	case []any:
		for _, item := range value {
			all = append(all, Strings(item)...)
		}
	case map[string]any:
		for _, item := range value {
			all = append(all, Strings(item)...)
		}
	}
	return all
}

// Of returns the JSON of a value that is made of text, numbers and decoded JSON. Text stays as it was written.
func Of(value any) json.RawMessage {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // such a value always encodes
	return bytes.TrimSpace(text.Bytes())
}
