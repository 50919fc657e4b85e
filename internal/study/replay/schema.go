package replay

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
)

// A schema is the part of JSON Schema that a stand-in keeps. With the replies
// fixed, the rest could only do harm: a framework may fill in a default, refuse
// a value or fetch a $ref, and then be accused for doing as it was told.
type schema struct {
	Type        string             `json:"type,omitempty"`
	Description string             `json:"description,omitempty"`
	Properties  map[string]*schema `json:"properties,omitzero"`
	Required    []string           `json:"required,omitempty"`
	Items       *schema            `json:"items,omitempty"`
}

// deepest bounds the nesting that a schema describes. Below it, anything is allowed.
const deepest = 16

// schemaFor returns the recorded schema if it describes every call's arguments, and else one inferred from them.
func schemaFor(recorded json.RawMessage, arguments []any) (text json.RawMessage, fitted bool) {
	value, _ := rawjson.Decode(string(recorded))
	s := keep(value, 0)
	if s.Type != "object" {
		s = &schema{Type: "object", Properties: map[string]*schema{}}
	}
	if fitted = !slices.ContainsFunc(arguments, func(call any) bool { return !s.describes(call) }); !fitted {
		s = infer(arguments, 0)
	}
	text, _ = json.Marshal(s) // it holds only text
	return text, fitted
}

func keep(recorded any, depth int) *schema {
	s := &schema{}
	fields, _ := recorded.(map[string]any)
	s.Description, _ = fields["description"].(string)
	if depth >= deepest {
		return s
	}
	switch kind, _ := fields["type"].(string); kind {
	case "string", "number", "integer", "boolean":
		s.Type = kind
	case "array":
		s.Type, s.Items = kind, keep(fields["items"], depth+1)
	case "object":
		properties, _ := fields["properties"].(map[string]any)
		if len(properties) == 0 && depth > 0 {
			return s // a free-form object
		}
		s.Type, s.Properties = kind, map[string]*schema{}
		for name, property := range properties {
			s.Properties[name] = keep(property, depth+1)
		}
		required, _ := fields["required"].([]any)
		for _, item := range required {
			if name, _ := item.(string); s.Properties[name] != nil {
				s.Required = append(s.Required, name)
			}
		}
		s.Required = slices.Compact(slices.Sorted(slices.Values(s.Required)))
	}
	return s
}

// describes is stricter than validation: a key that is not declared may be stripped.
func (s *schema) describes(value any) bool {
	if s.Type == "" {
		return true
	}
	switch value := value.(type) {
	case map[string]any:
		for name, item := range value {
			if s.Properties[name] == nil || !s.Properties[name].describes(item) {
				return false
			}
		}
		return s.Type == "object" && !slices.ContainsFunc(s.Required, func(name string) bool {
			_, ok := value[name]
			return !ok
		})
	case []any:
		return s.Type == "array" && !slices.ContainsFunc(value, func(item any) bool { return !s.Items.describes(item) })
	case json.Number:
		return s.Type == "number" || s.Type == "integer" && !strings.ContainsAny(string(value), ".eE")
	}
	return s.Type == typeOf(value)
}

// infer returns a schema that describes all the values, and requires nothing.
func infer(values []any, depth int) *schema {
	if len(values) == 0 || depth >= deepest {
		return &schema{}
	}
	s := &schema{Type: typeOf(values[0])}
	members := map[string][]any{}
	var items []any
	for _, value := range values {
		if typeOf(value) != s.Type {
			return &schema{}
		}
		object, _ := value.(map[string]any)
		for name, member := range object {
			members[name] = append(members[name], member)
		}
		list, _ := value.([]any)
		items = append(items, list...)
	}
	switch s.Type {
	case "array":
		s.Items = infer(items, depth+1)
	case "object":
		s.Properties = map[string]*schema{}
		for name, values := range members {
			s.Properties[name] = infer(values, depth+1)
		}
	}
	return s
}

// typeOf names a decoded value's type, or returns "" for null.
func typeOf(value any) string {
	switch value.(type) {
	case map[string]any:
		return "object"
	case []any:
		return "array"
	case json.Number:
		return "number"
	case string:
		return "string"
	case bool:
		return "boolean"
	}
	return ""
}
