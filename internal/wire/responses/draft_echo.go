package responses

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"github.com/relay/relay/internal/wire"
)

// echoOf returns the settings of a request, with OpenAI's default for each that it leaves out.
func echoOf(request *wire.Request) object {
	var asked map[string]json.RawMessage
	_ = json.Unmarshal(request.Body, &asked) // it has been parsed before
	echoed := object{
		{"access_programs", nil}, {"background", false}, {"frequency_penalty", 0}, {"instructions", nil},
		{"max_output_tokens", nil},
		{"max_tool_calls", nil}, {"metadata", &object{}}, {"parallel_tool_calls", true}, {"presence_penalty", 0},
		{"previous_response_id", nil},
		{"prompt_cache_key", nil}, {"reasoning", &object{{"effort", nil}, {"summary", nil}}},
		{"safety_identifier", nil},
		{"service_tier", "default"}, {"store", true}, {"temperature", 1},
		{"text", &object{{"format", &object{{"type", "text"}}}}}, {"tool_choice", "auto"}, {"tools", list{}},
		{"top_logprobs", 0}, {"top_p", 1}, {"truncation", "disabled"},
	}
	for i, field := range echoed {
		value := asked[field.Key]
		if value == nil || string(value) == "null" {
			continue
		}
		switch defaults, _ := field.Value.(*object); {
		case field.Key == "tools":
			echoed[i].Value = echoTools(value)
		case defaults != nil:
			echoed[i].Value = withDefaults(value, *defaults)
		default:
			echoed[i].Value = respell(value)
		}
	}
	return echoed
}

func echoTools(raw json.RawMessage) list {
	var asked []json.RawMessage
	_ = json.Unmarshal(raw, &asked) // as above
	tools := make(list, len(asked))
	for i, tool := range asked {
		if tools[i] = withDefaults(tool, nil); tools[i].Get("type") == "function" {
			for _, field := range (object{{"description", nil}, {"parameters", nil}, {"strict", true}}) {
				if tools[i].Get(field.Key) == nil {
					tools[i].Set(field.Key, field.Value)
				}
			}
		}
	}
	return tools
}

func withDefaults(raw json.RawMessage, defaults object) *object {
	var asked map[string]json.RawMessage
	_ = json.Unmarshal(raw, &asked) // any other value leaves the defaults
	for _, key := range slices.Sorted(maps.Keys(asked)) {
		if string(asked[key]) != "null" {
			defaults.Set(key, respell(asked[key]))
		}
	}
	return &defaults
}

// respell returns a value of the client's on one line, as an event needs it.
func respell(raw json.RawMessage) any {
	var text string
	if raw[0] == '"' && json.Unmarshal(raw, &text) == nil {
		return text
	}
	var line bytes.Buffer
	_ = json.Compact(&line, raw) // it came from JSON
	return json.RawMessage(line.Bytes())
}
