package rawjson

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"unicode/utf16"
)

// An Object is a JSON object that keeps the order of its keys. Its values are
// nil, bool, int, string, json.RawMessage, *Object or List.
type Object []Field

// A Field is a key and its value. It is an alias, so that literals may leave out the two names.
type Field = struct {
	Key   string
	Value any
}

// A List is a JSON array of objects.
type List []*Object

// Get returns the value of key, or nil.
func (o *Object) Get(key string) any {
	for _, f := range *o {
		if f.Key == key {
			return f.Value
		}
	}
	return nil
}

// Child returns the object under key, or nil.
func (o *Object) Child(key string) *Object {
	child, _ := o.Get(key).(*Object)
	return child
}

// Set replaces the value of key, or adds the field at the end.
func (o *Object) Set(key string, value any) {
	for i, f := range *o {
		if f.Key == key {
			(*o)[i].Value = value
			return
		}
	}
	*o = append(*o, Field{key, value})
}

// Remove takes key out.
func (o *Object) Remove(key string) {
	*o = slices.DeleteFunc(*o, func(f Field) bool { return f.Key == key })
}

// An Encoder writes objects, in any of the spellings that JSON allows.
type Encoder struct {
	// ASCII writes every other character as a \u escape.
	ASCII bool
	// Shuffle, if set, puts the keys in random order.
	Shuffle *rand.Rand
}

func (e Encoder) value(out []byte, value any) []byte {
	switch value := value.(type) {
	case nil:
		return append(out, "null"...)
	case bool:
		return strconv.AppendBool(out, value)
	case int:
		return strconv.AppendInt(out, int64(value), 10)
	case string:
		return e.String(out, value)
	case json.RawMessage:
		return append(out, value...)
	case List:
		out = append(out, '[')
		for i, item := range value {
			if i > 0 {
				out = append(out, ',')
			}
			out = e.Object(out, *item)
		}
		return append(out, ']')
	case *Object:
		return e.Object(out, *value)
	}
	panic(fmt.Sprintf("rawjson: cannot encode %T", value))
}

// Object appends an object to out.
func (e Encoder) Object(out []byte, fields Object) []byte {
	if e.Shuffle != nil {
		fields = slices.Clone(fields)
		e.Shuffle.Shuffle(len(fields), func(i, j int) { fields[i], fields[j] = fields[j], fields[i] })
	}
	out = append(out, '{')
	for i, f := range fields {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(append(append(out, '"'), f.Key...), '"', ':')
		out = e.value(out, f.Value)
	}
	return append(out, '}')
}

// String appends text to out, in quotes.
func (e Encoder) String(out []byte, text string) []byte {
	plain := 0
	for plain < len(text) && text[plain] >= ' ' && text[plain] < 0x80 && text[plain] != '"' && text[plain] != '\\' {
		plain++
	}
	out = append(append(out, '"'), text[:plain]...)
	for _, r := range text[plain:] {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case r == '\n':
			out = append(out, `\n`...)
		case r >= ' ' && r < 0x80:
			out = append(out, byte(r))
		case r < ' ' || e.ASCII:
			for _, unit := range utf16.AppendRune(nil, r) {
				out = fmt.Appendf(out, `\u%04x`, unit)
			}
		default:
			out = append(out, string(r)...)
		}
	}
	return append(out, '"')
}
