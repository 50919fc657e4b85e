package relay_test

import (
	"encoding/json"
	"maps"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

type object = map[string]any

// asSpecified is the first request, written from the settings and not by any path.
func asSpecified(t *testing.T, api wire.API, held spec.Settings, prompt string, stream bool) *wire.Request {
	held, _ = api.Adapt(held)
	info, sampling := api.Info(), object{}
	if held.MaxTokens > 0 {
		sampling[held.MaxTokensField] = held.MaxTokens
	}
	if held.Temperature != nil {
		sampling["temperature"] = held.Temperature
	}
	if held.Seed != nil {
		sampling["seed"] = held.Seed
	}
	body, section := specifiedBodies[info.Name](held, prompt, stream)
	if maps.Copy(body, held.Extra); section == "" {
		body["model"], body["stream"] = info.Model, stream
		maps.Copy(body, sampling)
	} else if extra, _ := held.Extra[section].(object); len(sampling)+len(extra) > 0 {
		maps.Copy(sampling, extra)
		body[section] = sampling
	}
	request, err := json.Marshal(body)
	require.NoError(t, err)
	return wire.ParseAt(api, info.RouteTo(info.Model, stream), request)
}

// specifiedBodies give the prompts and the tools, and name the section for the settings if they have one.
var specifiedBodies = map[string]func(held spec.Settings, prompt string, stream bool) (body object, section string){
	spec.Chat: func(held spec.Settings, prompt string, stream bool) (object, string) {
		messages := []object{{"role": "user", "content": prompt}}
		if held.System != "" {
			messages = append(messages, object{"role": "system", "content": held.System})
		}
		body := object{"messages": messages, "tools": offered(func(tool spec.Tool) object {
			return object{"type": "function", "function": tool}
		})}
		if stream && held.StreamUsage {
			body["stream_options"] = object{"include_usage": true}
		}
		return body, ""
	},
	spec.Responses: func(held spec.Settings, prompt string, _ bool) (object, string) {
		tools := offered(func(tool spec.Tool) object {
			return object{
				"type": "function", "name": tool.Name, "description": tool.Description, "parameters": tool.Parameters,
				"strict": false,
			}
		})
		input := []object{{"role": "user", "content": prompt}}
		return object{"instructions": held.System, "input": input, "tools": tools}, ""
	},
	spec.Messages: func(held spec.Settings, prompt string, _ bool) (object, string) {
		tools := offered(func(tool spec.Tool) object {
			return object{"name": tool.Name, "description": tool.Description, "input_schema": tool.Parameters}
		})
		messages := []object{{"role": "user", "content": prompt}}
		return object{"system": held.System, "messages": messages, "tools": tools}, ""
	},
	spec.Gemini: func(held spec.Settings, prompt string, _ bool) (object, string) {
		declared := offered(func(tool spec.Tool) object {
			return object{"name": tool.Name, "description": tool.Description, "parametersJsonSchema": tool.Parameters}
		})
		body := object{
			"contents": []object{{"role": "user", "parts": []object{{"text": prompt}}}},
			"tools":    []object{{"functionDeclarations": declared}},
		}
		if held.System != "" {
			body["systemInstruction"] = object{"parts": []object{{"text": held.System}}}
		}
		return body, "generationConfig"
	},
	spec.Converse: func(held spec.Settings, prompt string, _ bool) (object, string) {
		tools := offered(func(tool spec.Tool) object {
			schema := object{"json": tool.Parameters}
			return object{"toolSpec": object{"name": tool.Name, "description": tool.Description, "inputSchema": schema}}
		})
		body := object{
			"messages":   []object{{"role": "user", "content": []object{{"text": prompt}}}},
			"toolConfig": object{"tools": tools},
		}
		if held.System != "" {
			body["system"] = []object{{"text": held.System}}
		}
		return body, "inferenceConfig"
	},
}

func offered(spell func(spec.Tool) object) (tools []object) {
	for _, tool := range spec.Tools() {
		tools = append(tools, spell(tool))
	}
	return tools
}
