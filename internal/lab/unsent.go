package lab

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/scenario/settings"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

const (
	systemFacet       = "system message"
	tokenFieldSetting = "max_tokens_field"
)

// A deviation is a setting that a request does not hold as it was given.
type deviation struct {
	// setting is its name in the shared settings, or that of an extra field.
	setting string
	// facet is where the request differs. It is empty if no path could have sent the setting.
	facet string
	// line says what was sent instead. It is empty if the trial's Unsent says that.
	line string
}

// deviations holds a request against the settings that the user gave, which the trial was made from.
func (t Trial) deviations(request *wire.Request, given spec.Settings) []deviation {
	found, facets := t.unsendable(given), t.API.Facets(request)
	delete(facets, systemFacet)
	if texts := request.Texts(wire.System); texts != nil { // under any of its roles
		facets[systemFacet] = strings.Join(texts, "")
	}
	asked, settingOf := t.askedFacets()
	for _, field := range settings.TokenFields {
		if limit := asked[t.Settings.MaxTokensField]; limit != "" && facets[field] == limit {
			settingOf[field], settingOf[t.Settings.MaxTokensField] = tokenFieldSetting, tokenFieldSetting
		}
	}
	for _, name := range slices.Sorted(maps.Keys(settingOf)) {
		if !holds(facets[name], asked[name]) {
			found = append(found, deviation{settingOf[name], name, difference(name, facets, asked, "asked")})
		}
	}
	return found
}

// holds reports whether a facet is as asked. To an object, a path may add fields of its own.
func holds(sent, asked string) bool {
	wanted, got := fieldsOf(asked), fieldsOf(sent)
	for name, value := range wanted {
		if !holds(got[name], value) {
			return false
		}
	}
	return len(wanted) > 0 || sent == asked
}

// fieldsOf returns those of a JSON object, and none for any other text.
func fieldsOf(text string) map[string]string { return (&wire.Request{Body: []byte(text)}).TopLevel() }

// askedFacets returns the facets that the settings call for. SettingOf names the setting behind each,
// and behind each that must be absent.
func (t Trial) askedFacets() (asked, settingOf map[string]string) {
	held := t.Settings
	asked, settingOf = t.facetsOf(held.Extra), map[string]string{}
	extra := spec.Defaults().Extra
	maps.Copy(extra, t.shared.Extra)
	for _, name := range slices.Sorted(maps.Keys(extra)) {
		alone, _ := t.API.Adapt(spec.Settings{Extra: map[string]any{name: extra[name]}})
		for facet := range t.facetsOf(alone.Extra) {
			settingOf[facet] = name
		}
	}
	add := func(setting, facet string, isSent bool, value any) {
		if settingOf[facet] = cmp.Or(settingOf[facet], setting); isSent {
			asked[facet] = cmp.Or(asked[facet], canonical(value))
		}
	}
	add("temperature", "temperature", held.Temperature != nil, held.Temperature)
	add("seed", "seed", held.Seed != nil, held.Seed)
	add("max_tokens", held.MaxTokensField, held.MaxTokens > 0, held.MaxTokens)
	if t.API == apis.Default { // no other is asked for its usage
		add("stream_usage", wire.StreamOptions, t.Stream && held.StreamUsage, map[string]bool{"include_usage": true})
	}
	if settingOf[systemFacet] = "system"; held.System != "" {
		asked[systemFacet] = held.System
	}
	return asked, settingOf
}

// facetsOf returns those that some fields add to a request.
func (t Trial) facetsOf(fields map[string]any) map[string]string {
	facets := t.API.Facets(&wire.Request{API: t.API, Body: []byte(canonical(fields))})
	delete(facets, "model")
	return facets
}

// unsendable finds the changed settings that reached no path, since the scenario or the API rules them out.
func (t Trial) unsendable(given spec.Settings) (found []deviation) {
	ours, usual, applied := byName(given), byName(spec.Defaults()), byName(t.shared)
	for _, name := range slices.Sorted(maps.Keys(ours)) {
		if ours[name] != usual[name] && ours[name] != applied[name] {
			found = append(found, deviation{setting: name, line: name + ": the scenario has its own"})
		}
	}
	for _, line := range t.Unsent {
		name, _, _ := strings.Cut(line, ":")
		found = append(found, deviation{setting: name})
	}
	if ours[tokenFieldSetting] != usual[tokenFieldSetting] && t.Settings.MaxTokensField != t.shared.MaxTokensField {
		found = append(found, deviation{setting: tokenFieldSetting, line: fmt.Sprintf("%s: the %s API has only %s",
			tokenFieldSetting, t.API.Info().Title, t.Settings.MaxTokensField)})
	}
	return found
}

// byName returns the JSON of each setting and extra field.
func byName(held spec.Settings) map[string]string {
	all := fieldsOf(canonical(held))
	delete(all, "extra")
	for name, value := range held.Extra {
		all[name] = canonical(value)
	}
	return all
}

func canonical(value any) string {
	text, _ := json.Marshal(value) // settings come from JSON
	return rawjson.Canonical(string(text))
}
