package grade

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/spec"
)

// starter returns a command with room for two calls: enough for parallel ones. It names none, since only the user knows which are safe.
func (g *grader) starter() string { return g.command("--call", "NAME={…}", "--call", "NAME={…}") }

// command returns the command line for these options, with more flags.
func (g *grader) command(flags ...string) string {
	o, words := g.Options, []string{"relay", "grade"}
	add := func(flag, value string) {
		if strings.HasPrefix(value, "-") {
			words = append(words, flag+"="+value)
		} else if value != "" {
			words = append(words, flag, value)
		}
	}
	for _, call := range o.Calls {
		add(string(call.Flag), call.String())
	}
	if o.MCP {
		words = append(words, "--mcp")
	}
	for _, host := range o.AllowHosts {
		add("--allow-host", host)
	}
	add("--listen", o.Listen)
	add("--final-tool", o.FinalTool)
	add("--stdin", o.Stdin)
	if o.FollowUps {
		words = append(words, "--follow-ups")
	}
	add("--answer", o.Answer)
	add("--tool-log", o.ToolLog)
	if o.Timeout != DefaultTimeout {
		add("--timeout", o.Timeout.String())
	}
	return safe.Command(secret.HideIn(g.secrets, slices.Concat(words, flags, []string{"--"}, o.Command))...)
}

// SampleCall makes up the required arguments of a tool.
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
	switch schema["type"] {
	case "integer", "number":
		return 1
	case "boolean":
		return false
	case "array":
		return []any{}
	case "object":
		return sampleObject(schema)
	}
	return sampleText
}

const sampleText = "example"
