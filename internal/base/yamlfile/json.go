package yamlfile

import (
	"encoding/json"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// JSON converts a value, keeping the order of its keys and every digit of its numbers.
func JSON(n *yaml.Node) json.RawMessage { return appendJSON(nil, n) }

func appendJSON(out []byte, n *yaml.Node) []byte {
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
			out = appendJSON(out, item)
		}
	}
	return append(out, brackets[1])
}

// scalarJSON takes a bare value for a number only if JSON would: 007 and 0x10 stay text.
func scalarJSON(n *yaml.Node) string {
	switch {
	case IsNull(n):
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
