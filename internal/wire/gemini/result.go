package gemini

import (
	"maps"
	"slices"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// wrappers are the keys under which clients put a tool's text, since a result must be an object.
var wrappers = []string{"output", "error", "result", "content", "return_value", "response", "value", "text"}

// resultOf returns a result as the model reads it: a text without its wrapping, and anything else as JSON.
func resultOf(result *function) wire.Item {
	sent := rawjson.Canonical(string(result.Response))
	item := wire.Item{Kind: wire.Result, Text: sent, Wrapped: sent, Call: spec.Call{ID: result.ID, Name: result.Name}}
	value, _ := rawjson.Decode(string(result.Response))
	response, _ := value.(map[string]any)
	if response["name"] == result.Name {
		delete(response, "name")
	}
	// Google's reference gives these two keys that meaning.
	item.IsError = !slices.Contains([]any{nil, false, ""}, response["error"]) && response["output"] == nil
	if text, ok := unwrap(response); ok {
		item.Text = text
	}
	return item
}

// unwrap returns the text that a value holds, if all else in it is wrapping.
func unwrap(value any) (text string, ok bool) {
	switch value := value.(type) {
	case string:
		return value, true
	case map[string]any:
		keys := slices.Collect(maps.Keys(value))
		if len(keys) != 1 || !slices.Contains(wrappers, keys[0]) {
			return "", false
		} else if blocks, isList := value[keys[0]].([]any); isList && len(blocks) == 1 {
			block, _ := blocks[0].(map[string]any)
			text, ok = block["text"].(string)
			return text, ok && (len(block) == 1 || len(block) == 2 && block["type"] == "text")
		}
		return unwrap(value[keys[0]])
	}
	return "", false
}
