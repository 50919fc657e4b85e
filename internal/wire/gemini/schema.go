package gemini

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
)

// numberedTypes holds the types by their numbers, which some clients send in place of their names.
var numberedTypes = map[json.Number]string{
	"1": "string", "2": "number", "3": "integer", "4": "boolean", "5": "array", "6": "object", "7": "null",
}

// counts are the keywords whose numbers protocol buffers write as text.
var counts = []string{"minItems", "maxItems", "minLength", "maxLength", "minProperties", "maxProperties"}

// jsonSchema returns what a schema in Google's subset of OpenAPI says, as JSON Schema.
func jsonSchema(parameters json.RawMessage) json.RawMessage {
	root, _ := rawjson.Decode(string(parameters))
	eachSchema(root, translate)
	text, _ := json.Marshal(root) // it came from JSON
	return text
}

// eachSchema puts the keywords of a decoded schema, and of each within it, in camel case, and visits them.
func eachSchema(value any, visit func(schema map[string]any)) {
	if several, ok := value.([]any); ok {
		for _, one := range several {
			eachSchema(one, visit)
		}
	}
	schema, ok := value.(map[string]any)
	if !ok {
		return
	}
	for _, written := range slices.Sorted(maps.Keys(schema)) {
		keyword, inner := camel(written), schema[written]
		if delete(schema, written); inner != nil {
			schema[keyword] = inner
		}
		switch keyword {
		case "items", "anyOf", "oneOf", "allOf", "additionalProperties":
			eachSchema(inner, visit)
		case "properties", "defs", "$defs":
			named, _ := inner.(map[string]any)
			for _, name := range slices.Sorted(maps.Keys(named)) {
				eachSchema(named[name], visit)
			}
		}
	}
	visit(schema)
}

func translate(schema map[string]any) {
	switch kind := schema["type"].(type) {
	case string:
		schema["type"] = strings.ToLower(kind)
	case json.Number:
		schema["type"] = numberedTypes[kind]
	}
	kind, _ := schema["type"].(string)
	if choices, ok := schema["enum"].([]any); ok && (kind == "integer" || kind == "number" || kind == "boolean") {
		for i, choice := range choices {
			choices[i] = unquoted(choice) // an enum can hold only text
		}
	}
	for _, keyword := range counts {
		if count, ok := schema[keyword]; ok {
			schema[keyword] = unquoted(count)
		}
	}
	if schema["type"] == "" || kind == "type_unspecified" {
		delete(schema, "type")
	} else if schema["nullable"] == true && kind != "" && kind != "null" {
		schema["type"] = []any{kind, "null"}
	}
	if ref, ok := schema["ref"].(string); ok {
		schema["$ref"] = strings.Replace(ref, "#/defs/", "#/$defs/", 1)
	}
	if defs, ok := schema["defs"]; ok {
		schema["$defs"] = defs
	}
	for _, keyword := range []string{"nullable", "propertyOrdering", "ref", "defs"} {
		delete(schema, keyword)
	}
}

func unquoted(value any) any {
	if text, ok := value.(string); ok {
		if inner, ok := rawjson.Decode(text); ok {
			return inner
		}
	}
	return value
}

// refusedKeywords are those of JSON Schema that Google has been reported to refuse in `parameters`.
var refusedKeywords = []string{
	"$schema", "additionalProperties", "propertyNames", "patternProperties", "const", "exclusiveMinimum",
	"exclusiveMaximum", "$ref", "$defs",
}

// refusedKeyword returns the first of them in a schema, or "type" if that is a list, or "".
func refusedKeyword(parameters json.RawMessage) (found string) {
	root, _ := rawjson.Decode(string(parameters))
	eachSchema(root, func(schema map[string]any) {
		at := slices.IndexFunc(refusedKeywords, func(keyword string) bool { return schema[keyword] != nil })
		switch _, several := schema["type"].([]any); {
		case found != "":
		case at >= 0:
			found = refusedKeywords[at]
		case several:
			found = "type"
		}
	})
	return found
}
