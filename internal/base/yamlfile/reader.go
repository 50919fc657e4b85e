package yamlfile

import (
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/relay/relay/internal/base/suggest"
)

// A Reader takes values from a file's nodes, and keeps the first mistake.
type Reader struct {
	file string
	err  error
}

// Fields maps each valid key to what reads its value.
type Fields map[string]func(*yaml.Node)

// Err returns the first mistake.
func (r *Reader) Err() error { return r.err }

// Fail records a mistake at n.
func (r *Reader) Fail(n *yaml.Node, format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%s:%d: %s", r.file, n.Line, fmt.Sprintf(format, args...))
	}
}

func isNull(n *yaml.Node) bool { return n.ShortTag() == "!!null" }

func (r *Reader) pairs(n *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		if n.Kind != yaml.MappingNode {
			if !isNull(n) {
				r.Fail(n, "expected `key: value` pairs here")
			}
			return
		}
		for i := 0; i < len(n.Content) && yield(n.Content[i], n.Content[i+1]); i += 2 {
		}
	}
}

// Format refuses a file whose format key is above newest. It comes first,
// since such a file may well have keys that this release does not know.
func (r *Reader) Format(root *yaml.Node, newest int) {
	for key, value := range r.pairs(root) {
		format := newest
		if key.Value == "format" {
			r.Count(&format)(value)
		}
		if format > newest || format < 1 {
			r.Fail(value, "this file has format %d, and this relay reads format %d: upgrade relay", format, newest)
		}
	}
}

// Fields reads a mapping. A key with no value counts as absent.
func (r *Reader) Fields(n *yaml.Node, fields Fields) {
	for key, value := range r.pairs(n) {
		if read, ok := fields[key.Value]; !ok {
			r.Fail(key, "%v", suggest.Unknown("key", key.Value, slices.Sorted(maps.Keys(fields))))
		} else if !isNull(value) {
			read(value)
		}
	}
}

// Each reads a list. One item may stand without the list around it.
func (r *Reader) Each(n *yaml.Node, read func(*yaml.Node)) {
	if n.Kind != yaml.SequenceNode {
		read(n)
		return
	}
	for _, item := range n.Content {
		read(item)
	}
}

// Text reads a scalar as it was typed.
func (r *Reader) Text(n *yaml.Node) string {
	if n.Kind != yaml.ScalarNode {
		r.Fail(n, "expected text here; put quotes around text that holds a colon or starts with a bracket")
	}
	if isNull(n) {
		return ""
	}
	return n.Value
}

// TextMap reads a mapping of texts.
func (r *Reader) TextMap(n *yaml.Node) map[string]string {
	texts := map[string]string{}
	for key, value := range r.pairs(n) {
		texts[key.Value] = r.Text(value)
	}
	return texts
}

// OneOf reads one of the valid names of a kind.
func (r *Reader) OneOf(n *yaml.Node, kind string, valid []string) string {
	name := r.Text(n)
	if !slices.Contains(valid, name) {
		r.Fail(n, "%v", suggest.Unknown(kind, name, valid))
	}
	return name
}

// SomeOf reads a list of valid names, each once.
func (r *Reader) SomeOf(n *yaml.Node, kind string, valid []string) (names []string) {
	r.Each(n, func(n *yaml.Node) {
		if name := r.OneOf(n, kind, valid); r.err == nil && !slices.Contains(names, name) {
			names = append(names, name)
		}
	})
	return names
}

// Into returns a field that reads text.
func (r *Reader) Into(text *string) func(*yaml.Node) {
	return func(n *yaml.Node) { *text = r.Text(n) }
}

// Count returns a field that reads a whole number, 0 or more.
func (r *Reader) Count(count *int) func(*yaml.Node) {
	return func(n *yaml.Node) {
		var err error
		if *count, err = strconv.Atoi(strings.TrimSuffix(r.Text(n), ".0")); err != nil || *count < 0 {
			r.Fail(n, "expected a whole number, 0 or more, not %.80q", n.Value)
		}
	}
}

// Flag returns a field that reads true or false.
func (r *Reader) Flag(flag *bool) func(*yaml.Node) {
	return func(n *yaml.Node) {
		word := strings.ToLower(r.Text(n))
		if *flag = slices.Contains([]string{"true", "yes", "on"}, word); !*flag && !slices.Contains([]string{"false", "no", "off"}, word) {
			r.Fail(n, "expected true or false, not %.80q", n.Value)
		}
	}
}

// TextOrJSON reads a scalar as text, and anything else as JSON text.
func (r *Reader) TextOrJSON(n *yaml.Node) string {
	if n.Kind == yaml.ScalarNode {
		return r.Text(n)
	}
	return string(r.JSON(n))
}

// JSON converts a value, keeping the order of its keys and every digit of its numbers.
func (r *Reader) JSON(n *yaml.Node) json.RawMessage { return r.appendJSON(nil, n) }

func (r *Reader) appendJSON(out []byte, n *yaml.Node) []byte {
	if n.Kind == yaml.ScalarNode {
		return append(out, scalarJSON(n)...)
	}
	brackets := "[]"
	if n.Kind == yaml.MappingNode {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i, item := range n.Content {
		isKey := n.Kind == yaml.MappingNode && i%2 == 0
		if i > 0 && (isKey || n.Kind != yaml.MappingNode) {
			out = append(out, ',')
		}
		if isKey {
			out = append(append(out, quote(item.Value)...), ':')
		} else {
			out = r.appendJSON(out, item)
		}
	}
	return append(out, brackets[1])
}

// scalarJSON takes a bare value for a number only if JSON would: 007 and 0x10 stay text.
func scalarJSON(n *yaml.Node) string {
	switch {
	case isNull(n):
		return "null"
	case n.ShortTag() == "!!bool":
		return strconv.FormatBool(strings.EqualFold(n.Value, "true"))
	case n.Style == 0 && json.Valid([]byte(n.Value)):
		return n.Value
	}
	return quote(n.Value)
}

func quote(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(out.String(), "\n")
}
