package yamlfile

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/relay/relay/internal/base/suggest"
)

// Names holds the valid names of each kind of thing.
type Names map[string][]string

// Decode fills a struct by its yaml tags. A key without a value, or a slice without items, is absent.
// One item may stand without its list, text is taken as it was typed, and a number is whole and 0 or more.
// Further tags say more:
//
//	oneof:"KIND"  it is among the names of that kind
//	most:"N"      it is at most N
//	text:"json"   a list or mapping stands for its JSON text
//	text:"all"    true stands for a list of all the names of its kind, and false for none
//	text:"KEY"    mere text stands for a mapping with that key
func (r *Reader) Decode(root *yaml.Node, into any, names Names) {
	r.decoded = r.fit(root, reflect.TypeOf(into), "", names)
	if err := r.decoded.Decode(into); err != nil {
		r.Fail(root, "%v", err)
	}
}

// fit returns n as the library wants it for a value of type t, and reports with its line what does not fit.
func (r *Reader) fit(n *yaml.Node, t reflect.Type, tag reflect.StructTag, names Names) *yaml.Node {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[yaml.Node]():
		return n
	case kind == reflect.Pointer:
		return r.fit(n, t.Elem(), tag, names)
	case kind == reflect.Struct, kind == reflect.Map:
		return r.mapping(n, t, tag, names)
	case kind == reflect.Int:
		return r.count(n, tag.Get("most"))
	case kind == reflect.Bool:
		return r.flag(n)
	case kind == reflect.String:
		return r.text(n, tag, names)
	}
	list, items := &yaml.Node{Kind: yaml.SequenceNode, Line: n.Line}, n.Content
	if n.Kind != yaml.SequenceNode {
		items = []*yaml.Node{n}
	}
	if isTrue, isFlag := readFlag(n); isFlag && tag.Get("text") == "all" {
		items = nil
		for _, name := range names[tag.Get("oneof")] {
			if isTrue {
				items = append(items, scalar(n, "!!str", name))
			}
		}
	}
	for _, item := range items {
		item = r.fit(item, t.Elem(), tag, names)
		isSame := func(earlier *yaml.Node) bool { return earlier.Value == item.Value }
		if tag.Get("oneof") == "" || !slices.ContainsFunc(list.Content, isSame) {
			list.Content = append(list.Content, item)
		}
	}
	return list
}

func (r *Reader) mapping(n *yaml.Node, t reflect.Type, tag reflect.StructTag, names Names) *yaml.Node {
	if key := tag.Get("text"); key != "" && n.Kind == yaml.ScalarNode {
		n = &yaml.Node{Kind: yaml.MappingNode, Line: n.Line, Content: []*yaml.Node{scalar(n, "!!str", key), n}}
	}
	fitted, fields := &yaml.Node{Kind: yaml.MappingNode, Line: n.Line}, fieldsOf(t)
	for key, value := range r.Pairs(n) {
		switch field, known := fields[key.Value]; {
		case t.Kind() == reflect.Map:
			fitted.Content = append(fitted.Content, r.text(key, "", nil), r.fit(value, t.Elem(), tag, names))
		case !known:
			r.Fail(key, "%v", suggest.Unknown("key", key.Value, slices.Sorted(maps.Keys(fields))))
		case !IsNull(value) && !isEmptyList(value, field.Type):
			fitted.Content = append(fitted.Content, key, r.fit(value, field.Type, field.Tag, names))
		}
	}
	return fitted
}

func isEmptyList(n *yaml.Node, t reflect.Type) bool {
	return t.Kind() == reflect.Slice && n.Kind == yaml.SequenceNode && len(n.Content) == 0
}

// fieldsOf returns a struct's fields by their keys.
func fieldsOf(t reflect.Type) map[string]reflect.StructField {
	fields := map[string]reflect.StructField{}
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		field := t.Field(i)
		key, options, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		if options == "inline" {
			maps.Copy(fields, fieldsOf(field.Type))
		} else if field.IsExported() && key != "-" {
			fields[cmp.Or(key, strings.ToLower(field.Name))] = field
		}
	}
	return fields
}

func scalar(at *yaml.Node, tag, value string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Line: at.Line, Tag: tag, Value: value}
}

func (r *Reader) text(n *yaml.Node, tag reflect.StructTag, names Names) *yaml.Node {
	text := n.Value
	switch {
	case IsNull(n):
		text = ""
	case n.Kind != yaml.ScalarNode && tag.Get("text") == "json":
		text = string(JSON(n))
	case n.Kind != yaml.ScalarNode:
		r.Fail(n, "expected text here; put quotes around text that holds a colon or starts with a bracket")
	}
	if kind := tag.Get("oneof"); kind != "" && r.err == nil && !slices.Contains(names[kind], text) {
		r.Fail(n, "%v", suggest.Unknown(kind, text, names[kind]))
	}
	return scalar(n, "!!str", text)
}

func (r *Reader) count(n *yaml.Node, most string) *yaml.Node {
	count, err := strconv.Atoi(strings.TrimSuffix(n.Value, ".0"))
	if err != nil || count < 0 {
		r.Fail(n, "expected a whole number, 0 or more, not %.80q", n.Value)
	} else if limit, _ := strconv.Atoi(most); most != "" && count > limit {
		r.Fail(n, "this number may be at most %d, not %d", limit, count)
	}
	return scalar(n, "!!int", strconv.Itoa(count))
}

func (r *Reader) flag(n *yaml.Node) *yaml.Node {
	isTrue, isFlag := readFlag(n)
	if !isFlag {
		r.Fail(n, "expected true or false, not %.80q", n.Value)
	}
	return scalar(n, "!!bool", strconv.FormatBool(isTrue))
}

func readFlag(n *yaml.Node) (isTrue, isFlag bool) {
	word := strings.ToLower(n.Value)
	isTrue = slices.Contains([]string{"true", "yes", "on"}, word)
	return isTrue, isTrue || slices.Contains([]string{"false", "no", "off"}, word)
}
