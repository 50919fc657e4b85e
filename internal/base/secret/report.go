package secret

import (
	"bytes"
	"encoding/json"
	"reflect"
	"regexp"
	"strings"
)

// HideIn returns a value, such as a result or a message,
// without the secrets and without the passwords of URLs in any of its texts.
// A report clips what it quotes and an agent wraps what it prints, so it also hides parts of them.
// The value itself stays as it is.
func HideIn[T any](s Set, value T) T {
	var texts []string
	root := reflect.ValueOf(&value).Elem()
	mapTexts(root, func(text string) string { texts = append(texts, text); return text })
	if s = s.WithURLsIn(texts...); len(s) == 0 {
		return value
	}
	pieces := s.pieces()
	if clean, changed := mapTexts(root,
		func(text string) string { return pieces.hide(s.hideClipped(s.Hide(text))) }); changed {
		root.Set(clean)
	}
	return value
}

// mapTexts returns v with each plain string changed, and copies only what holds a change.
// A string of a type of its own, such as a verdict, is one of relay's words.
func mapTexts(v reflect.Value, change func(string) string) (_ reflect.Value, changed bool) {
	out := v
	set := func(inner reflect.Value, store func(clean reflect.Value)) {
		if clean, differs := mapTexts(inner, change); differs {
			if !changed {
				out, changed = shallowCopy(v), true
			}
			store(clean)
		}
	}
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[string]():
		if clean := change(v.String()); clean != v.String() {
			return reflect.ValueOf(clean), true
		}
	case v.Type() == reflect.TypeFor[json.RawMessage]():
		if clean := mapJSON(v.Bytes(), change); !bytes.Equal(clean, v.Bytes()) {
			return reflect.ValueOf(clean), true
		}
	case kind == reflect.Interface && !v.IsNil():
		return mapTexts(v.Elem(), change)
	case kind == reflect.Pointer && !v.IsNil():
		set(v.Elem(), func(clean reflect.Value) { out.Elem().Set(clean) })
	case kind == reflect.Slice && v.Type().Elem().Kind() != reflect.Uint8:
		for i := range v.Len() {
			set(v.Index(i), func(clean reflect.Value) { out.Index(i).Set(clean) })
		}
	case kind == reflect.Map:
		for key, item := range v.Seq2() {
			set(item, func(clean reflect.Value) { out.SetMapIndex(key, clean) })
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if v.Field(i).CanInterface() {
				set(v.Field(i), func(clean reflect.Value) { out.Field(i).Set(clean) })
			}
		}
	}
	return out, changed
}

func shallowCopy(v reflect.Value) (out reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		return reflect.New(v.Type().Elem())
	case reflect.Slice:
		return reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v)
	case reflect.Map:
		out = reflect.MakeMap(v.Type())
		for key, item := range v.Seq2() {
			out.SetMapIndex(key, item)
		}
	default:
		out = reflect.New(v.Type()).Elem()
		out.Set(v)
	}
	return out
}

// mapJSON changes only the strings, so that the JSON stays valid.
func mapJSON(data []byte, change func(string) string) (out json.RawMessage) {
	done := 0
	for field := range stringsOf(data) {
		out = append(append(out, data[done:field.start]...), change(string(data[field.start:field.end]))...)
		done = field.end
	}
	return append(out, data[done:]...)
}

// hideClipped hides the start of a secret that stands before the mark of a clipped text.
func (s Set) hideClipped(text string) string {
	const mark = "…"
	if !strings.Contains(text, mark) {
		return text
	}
	parts := strings.Split(text, mark)
	for i, part := range parts[:len(parts)-1] {
		if chars := s.begunBy([]byte(part)); chars >= holdFrom {
			parts[i] = part[:spelledLength([]byte(part), len(unescape([]byte(part)))-chars)] + Hidden
		}
	}
	return strings.Join(parts, mark)
}

// pieceLength is how many characters of a random key give it away, and turn up in no other text.
const pieceLength = 12

// A pieceSet holds every run of pieceLength characters in the random parts of some secrets.
type pieceSet map[string]bool

var randomPart = regexp.MustCompile(`[A-Za-z0-9+/]{16,}`)

func (s Set) pieces() pieceSet {
	set := pieceSet{}
	for _, secret := range s {
		for _, part := range randomPart.FindAllString(string(secret), -1) {
			for at := 0; at+pieceLength <= len(part); at++ {
				if piece := part[at : at+pieceLength]; !plainWord.MatchString(piece) {
					set[piece] = true
				}
			}
		}
	}
	return set
}

// hide replaces each stretch of a text that is made of pieces.
func (p pieceSet) hide(text string) string {
	var out strings.Builder
	done := 0
	for at := 0; len(p) > 0 && at+pieceLength <= len(text); at++ {
		if text[at] == '\\' {
			at++ // the letter of an escape starts no piece
		} else if p[text[at:at+pieceLength]] {
			if at >= done {
				out.WriteString(text[done:at] + Hidden)
			}
			done = at + pieceLength
		}
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}
