package grade

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/spec"
)

// starter returns a command with room for two calls: enough for parallel ones.
// It names none, since only the user knows which are safe.
func (g *grader) starter() string { return g.again("", "--call", "NAME={…}", "--call", "NAME={…}") }

// again returns the command line that plays a scenario, or with no ref all of them, with more flags.
func (g *grader) again(ref string, flags ...string) string {
	cell := selection.Cell{Command: "grade", Subject: ref, Flags: slices.Concat(g.Flags, flags), Agent: g.Command}
	return cell.Again(g.secrets)
}

// SampleCall makes up the required arguments of a tool, with values that a change of type, sign or scale would spoil.
func SampleCall(tool spec.Tool) Call {
	var schema map[string]any
	_ = json.Unmarshal(tool.Parameters, &schema) // with no schema, it takes no arguments
	arguments, _ := json.Marshal(sampleObject(schema))
	return Call{script.Call{Name: tool.Name, Arguments: string(arguments)}, Works}
}

func sampleObject(schema map[string]any) map[string]any {
	properties, _ := schema["properties"].(map[string]any)
	required, _ := schema["required"].([]any)
	object := map[string]any{}
	for _, name := range required {
		if name, ok := name.(string); ok {
			property, _ := properties[name].(map[string]any)
			object[name] = sample(property)
		}
	}
	return object
}

func sample(schema map[string]any) any {
	for _, key := range []string{"enum", "examples"} {
		if choices, _ := schema[key].([]any); len(choices) > 0 {
			return choices[0]
		}
	}
	isFree := func(limits ...string) bool { return !slices.ContainsFunc(limits, rawjson.Fields(schema).Has) }
	switch kind := schema["type"]; kind {
	case "string":
		if isFree("format", "pattern", "minLength", "maxLength") {
			return sampleDigits
		}
	case "integer", "number":
		if kind == "number" && isFree("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf") {
			return -2.5
		}
		return cmp.Or[any](schema["minimum"], 1)
	case "boolean":
		return false
	case "array":
		return []any{}
	case "object":
		return sampleObject(schema)
	}
	return sampleText
}

// A loop that guesses at types makes 7 of sampleDigits. A text that its schema limits gets sampleText.
const sampleDigits, sampleText = "007", "example"
