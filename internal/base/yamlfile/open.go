// Package yamlfile reads YAML and JSON files as people save them, and words
// each mistake with its file and line.
package yamlfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"go.yaml.in/yaml/v3"

	"github.com/relay/relay/internal/base/textfile"
)

// The limits hold after aliases are followed, since a few lines of them can stand for billions of values.
const (
	maxValues = 200_000
	maxDepth  = 200
	maxText   = 16 << 20
)

// Open parses a file's one document, and returns a Reader for its root.
func Open(file string, data []byte) (*Reader, *yaml.Node, error) {
	data = textfile.Decode(data)
	decoder := yaml.NewDecoder(bytes.NewReader(jsonAsYAML(data)))
	var document, second yaml.Node
	err := decoder.Decode(&document)
	if errors.Is(err, io.EOF) || err == nil && IsNull(document.Content[0]) {
		return nil, nil, fmt.Errorf("%s is empty", file)
	}
	if err == nil {
		err = decoder.Decode(&second)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, nil, syntaxError(file, data, err)
	}
	r := &Reader{file: file}
	if err == nil && !IsNull(second.Content[0]) {
		r.Fail(&second, "a second document starts here; a file holds one")
	}
	values, text := 0, 0
	root := r.expand(document.Content[0], 0, &values, &text)
	return r, root, r.Err()
}

var surrogatePair = regexp.MustCompile(`\\\\|\\/|\\u([dD][89abAB][0-9a-fA-F]{2})\\u([dD][c-fC-F][0-9a-fA-F]{2})`)

// jsonAsYAML respells the few parts of JSON that YAML refuses, and keeps every line where it is.
func jsonAsYAML(data []byte) []byte {
	if !json.Valid(data) {
		return data
	}
	return surrogatePair.ReplaceAllFunc(bytes.ReplaceAll(data, []byte("\t"), []byte(" ")), func(escape []byte) []byte {
		if string(escape) == `\/` {
			return escape[1:]
		} else if len(escape) == 2 {
			return escape
		}
		high, _ := strconv.ParseUint(string(escape[2:6]), 16, 16)
		low, _ := strconv.ParseUint(string(escape[8:]), 16, 16)
		return fmt.Appendf(nil, `\U%08x`, utf16.DecodeRune(rune(high), rune(low)))
	})
}

var lineInError = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)

// hardToSee names what a paste leaves in a line, and the parser's message does not explain.
var hardToSee = []struct{ text, name string }{{"\u00a0", "a no-break space"}, {"\t", "a tab"}, {"```", "a code fence"}}

// syntaxError quotes nothing from the file, since a line of a cassette may hold a key.
func syntaxError(file string, data []byte, err error) error {
	message, number := err.Error(), 1
	if match := lineInError.FindStringSubmatch(message); match != nil {
		message = message[len(match[0]):]
		number, _ = strconv.Atoi(cmp.Or(match[1], "1"))
	}
	if strings.Contains(message, "UTF-8") || strings.Contains(message, "control characters") {
		return fmt.Errorf("%s: not valid YAML or JSON: %s; save it as UTF-8 text", file, message)
	}
	// The parser often notices a mistake only in the next line.
	lines := strings.Split(string(data), "\n")
	for at := max(number-1, 1); at <= min(number, len(lines)); at++ {
		for _, slip := range hardToSee {
			if strings.Contains(lines[at-1], slip.text) {
				message += fmt.Sprintf("; line %d holds %s", at, slip.name)
			}
		}
	}
	return fmt.Errorf("%s:%d: not valid YAML or JSON: %s", file, number, message)
}

// expand returns n with its aliases and merge keys replaced by what they stand for.
// The library does that only as it decodes, which loses the order of the keys and the digits of the numbers.
func (r *Reader) expand(n *yaml.Node, depth int, values, text *int) *yaml.Node {
	*values, *text = *values+1, *text+len(n.Value)
	switch {
	case r.err != nil:
		return n
	case *values > maxValues || *text > maxText:
		r.Fail(n, "the file holds more than %d values or %d MiB of text, counting what its aliases stand for",
			maxValues, maxText>>20)
		return n
	case depth > maxDepth:
		r.Fail(n, "the file is nested more than %d deep, or an alias holds itself", maxDepth)
		return n
	case n.Kind == yaml.AliasNode:
		return r.expand(n.Alias, depth+1, values, text)
	}
	expanded := *n
	expanded.Content = make([]*yaml.Node, len(n.Content))
	for i, item := range n.Content {
		expanded.Content[i] = r.expand(item, depth+1, values, text)
	}
	if n.Kind == yaml.MappingNode && r.err == nil {
		expanded.Content = r.merge(expanded.Content)
	}
	return &expanded
}

func (r *Reader) merge(pairs []*yaml.Node) []*yaml.Node {
	var own, sources []*yaml.Node
	seen := map[string]bool{}
	for i := 0; i < len(pairs); i += 2 {
		switch key, value := pairs[i], pairs[i+1]; {
		case key.ShortTag() == "!!merge" && value.Kind == yaml.SequenceNode:
			sources = append(sources, value.Content...)
		case key.ShortTag() == "!!merge":
			sources = append(sources, value)
		case key.Kind != yaml.ScalarNode:
			r.Fail(key, "a key must be text; put quotes around a value that starts with {{")
		case seen[key.Value]:
			r.Fail(key, "the key %.80q stands twice", key.Value)
		default:
			seen[key.Value], own = true, append(own, key, value)
		}
	}
	for _, source := range sources {
		for key, value := range r.Pairs(source) {
			if !seen[key.Value] {
				seen[key.Value], own = true, append(own, key, value)
			}
		}
	}
	return own
}
