package gemini

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

const generationConfig = "generationConfig"

var thinkingLevels = []string{"minimal", "low", "medium", "high"}

// Adapt implements [wire.API]. An extra field in this API's own spelling wins over the one that it would make.
func (API) Adapt(settings spec.Settings) (_ spec.Settings, unsent []string) {
	settings.MaxTokensField, settings.Extra = info.TokenField, maps.Clone(settings.Extra)
	effort := settings.Extra[wire.ReasoningEffort]
	delete(settings.Extra, wire.ReasoningEffort)
	think := func(key string, value any) {
		config, _ := settings.Extra[generationConfig].(map[string]any)
		settings.Extra[generationConfig] = wire.WithDefault(config, "thinkingConfig", map[string]any{key: value})
	}
	switch level, _ := effort.(string); {
	case effort == nil:
	case level == "none":
		think("thinkingBudget", 0)
	case slices.Contains(thinkingLevels, level):
		think("thinkingLevel", strings.ToUpper(level))
	default:
		unsent = append(unsent,
			fmt.Sprintf("%s: the Gemini API has no thinking level %v", wire.ReasoningEffort, effort))
	}
	return settings, unsent
}

// Facets implements [wire.API].
func (API) Facets(request *wire.Request) map[string]string {
	body, facets := bodyOf(request), map[string]string{"model": request.Model}
	if request.Stream {
		facets["stream"] = "true"
	}
	for name, value := range body.options() {
		addFacet(facets, name, value)
	}
	for role, kind := range map[string]wire.Kind{"system": wire.System, "user": wire.User, "assistant": wire.Text} {
		if texts := request.Texts(kind); texts != nil {
			facets[role+" message"] = strings.Join(texts, "")
		}
	}
	for _, d := range body.declarations() {
		for key, value := range d.all {
			if key == "parameters" || key == "parametersJsonSchema" {
				key, value = "parameters", d.schema()
			}
			if key != "name" {
				facets[d.name+" "+key] = rawjson.Canonical(string(value))
			}
		}
	}
	if len(request.Tools) > 0 {
		facets["tool order"] = strings.Join(wire.ToolNames(request.Tools), ", ")
	}
	return facets
}

// addFacet adds each field of a configuration under its own name. An empty one says no more than its absence.
func addFacet(facets map[string]string, name string, value json.RawMessage) {
	if strings.HasSuffix(name, "Config") && rawjson.IsObject(string(value)) {
		for key, inner := range messageOf(value) {
			addFacet(facets, name+"."+key, inner)
		}
	} else if text := rawjson.Canonical(string(value)); text != "[]" && text != "{}" {
		facets[name] = text
	}
}

// options returns a request's fields besides the conversation, with those of generationConfig in its place.
func (b requestBody) options() message {
	options := messageOf(b.all[generationConfig])
	maps.Copy(options, b.all)
	for _, name := range []string{"contents", "systemInstruction", "tools", "model", generationConfig} {
		delete(options, name)
	}
	return options
}

// Settings implements [wire.API].
func (API) Settings(request *wire.Request) []string {
	options := bodyOf(request).options()
	delete(options, "toolConfig")
	return slices.Sorted(maps.Keys(options))
}
