package stub

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"unicode/utf16"
)

// An object is a JSON object that keeps the order of its keys. Its values are
// nil, bool, int, string, json.RawMessage, *object or list.
type object []field

type field struct {
	key   string
	value any
}

type list []*object

func (o *object) get(key string) any {
	for _, f := range *o {
		if f.key == key {
			return f.value
		}
	}
	return nil
}

func (o *object) child(key string) *object {
	child, _ := o.get(key).(*object)
	return child
}

func (o *object) set(key string, value any) {
	for i, f := range *o {
		if f.key == key {
			(*o)[i].value = value
			return
		}
	}
	*o = append(*o, field{key, value})
}

func (o *object) remove(key string) {
	*o = slices.DeleteFunc(*o, func(f field) bool { return f.key == key })
}

// An encoder writes objects, in any of the spellings that JSON allows.
type encoder struct {
	ascii   bool
	shuffle *rand.Rand
}

func (e encoder) value(out []byte, value any) []byte {
	switch value := value.(type) {
	case nil:
		return append(out, "null"...)
	case bool:
		return strconv.AppendBool(out, value)
	case int:
		return strconv.AppendInt(out, int64(value), 10)
	case string:
		return e.text(out, value)
	case json.RawMessage:
		return append(out, value...)
	case list:
		out = append(out, '[')
		for i, item := range value {
			if i > 0 {
				out = append(out, ',')
			}
			out = e.object(out, *item)
		}
		return append(out, ']')
	case *object:
		return e.object(out, *value)
	}
	panic(fmt.Sprintf("stub: cannot encode %T", value))
}

func (e encoder) object(out []byte, fields object) []byte {
	if e.shuffle != nil {
		fields = slices.Clone(fields)
		e.shuffle.Shuffle(len(fields), func(i, j int) { fields[i], fields[j] = fields[j], fields[i] })
	}
	out = append(out, '{')
	for i, f := range fields {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(append(append(out, '"'), f.key...), '"', ':')
		out = e.value(out, f.value)
	}
	return append(out, '}')
}

func (e encoder) text(out []byte, text string) []byte {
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
		case r < ' ' || e.ascii:
			for _, unit := range utf16.AppendRune(nil, r) {
				out = fmt.Appendf(out, `\u%04x`, unit)
			}
		default:
			out = append(out, string(r)...)
		}
	}
	return append(out, '"')
}
