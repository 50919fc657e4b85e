package converse

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// maxTokens stands in inferenceConfig.
const maxTokens = "maxTokens"

// Adapt implements [wire.API].
// An effort of "none" needs no field: a model that can do without reasoning does so unasked.
func (API) Adapt(settings spec.Settings) (_ spec.Settings, unsent []string) {
	settings.MaxTokensField, settings.Extra = maxTokens, maps.Clone(settings.Extra)
	if settings.Seed != nil {
		settings.Seed = nil
		unsent = append(unsent, "seed: the Converse API has no such field")
	}
	if effort := settings.Extra[wire.ReasoningEffort]; effort != nil && effort != "none" {
		unsent = append(unsent, fmt.Sprintf(
			"%s: in the Converse API each model has its own field for that, in additionalModelRequestFields",
			wire.ReasoningEffort))
	}
	delete(settings.Extra, wire.ReasoningEffort)
	return settings, unsent
}

// settingsIn returns the fields beside the conversation, with those of inferenceConfig in its place.
func settingsIn(request *wire.Request) map[string]string {
	all := request.TopLevel("system", "messages", "toolConfig")
	maps.Copy(all, (&wire.Request{Body: []byte(all["inferenceConfig"])}).TopLevel())
	delete(all, "inferenceConfig")
	// The SDKs differ in whether they send a structure that is empty.
	maps.DeleteFunc(all, func(_, value string) bool { return value == "{}" || value == "[]" })
	return all
}

// Settings implements [wire.API].
func (API) Settings(request *wire.Request) []string {
	return slices.Sorted(maps.Keys(settingsIn(request)))
}

// Facets implements [wire.API].
func (API) Facets(request *wire.Request) map[string]string {
	facets := settingsIn(request)
	facets["model"] = strconv.Quote(request.Model)
	if request.Stream {
		facets["stream"] = "true"
	}
	for role, kind := range kinds {
		if texts := request.Texts(kind); texts != nil {
			facets[role+" message"] = strings.Join(texts, "")
		}
	}
	var body struct {
		ToolConfig struct {
			Tools      []struct{ ToolSpec map[string]json.RawMessage }
			ToolChoice json.RawMessage
		}
	}
	_ = json.Unmarshal(request.Body, &body) // Parse has accepted it
	add := func(name string, value json.RawMessage) {
		if text := rawjson.Canonical(string(value)); text != "" && text != "null" {
			facets[name] = text
		}
	}
	add("toolChoice", body.ToolConfig.ToolChoice)
	for _, tool := range body.ToolConfig.Tools {
		for key, value := range tool.ToolSpec {
			if key != "name" {
				add(rawjson.Unquote(string(tool.ToolSpec["name"]))+" "+key, value)
			}
		}
	}
	if request.Tools != nil {
		facets["tool order"] = strings.Join(wire.ToolNames(request.Tools), ", ")
	}
	return facets
}
