package yamlfile

import (
	"fmt"
	"iter"
	"strconv"

	"go.yaml.in/yaml/v3"
)

// A Reader decodes a file, and keeps the first mistake.
type Reader struct {
	file string
	err  error
	// decoded is what Decode has read.
	decoded *yaml.Node
}

// Err returns the first mistake.
func (r *Reader) Err() error { return r.err }

// Fail records a mistake at n.
func (r *Reader) Fail(n *yaml.Node, format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%s:%d: %s", r.file, n.Line, fmt.Sprintf(format, args...))
	}
}

// IsNull reports whether a key has no value.
func IsNull(n *yaml.Node) bool { return n.ShortTag() == "!!null" }

// Pairs returns the keys and values of a mapping. Anything else is a mistake.
func (r *Reader) Pairs(n *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		if n.Kind != yaml.MappingNode {
			if !IsNull(n) {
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
	for key, value := range r.Pairs(root) {
		if key.Value != "format" {
			continue
		}
		if format, _ := strconv.Atoi(r.count(value, "").Value); format > newest || format < 1 {
			r.Fail(value, "this file has format %d, and this relay reads format %d: upgrade relay", format, newest)
		}
	}
}

// At returns the decoded node that some keys and list indexes lead to, or else the last on the way.
func (r *Reader) At(steps ...any) *yaml.Node {
	n := r.decoded
	for _, step := range steps {
		at, isIndex := step.(int)
		if !isIndex {
			at = -1
			for i := 0; n.Kind == yaml.MappingNode && i < len(n.Content); i += 2 {
				if n.Content[i].Value == step {
					at = i + 1
				}
			}
		}
		if at < 0 || at >= len(n.Content) {
			break
		}
		n = n.Content[at]
	}
	return n
}
