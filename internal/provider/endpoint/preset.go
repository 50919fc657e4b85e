package endpoint

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// A Preset is all that relay knows of one provider.
type Preset struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// BaseURL is empty if each user has their own, which then looks like ExampleURL.
	BaseURL    string `json:"base_url"`
	ExampleURL string `json:"example_url,omitempty"`
	// RegionVariables give what REGION stands for in ExampleURL. With one of them set, that is the BaseURL.
	RegionVariables []string `json:"region_variables,omitempty"`
	// Paths holds, by API, the path that takes the place of BaseURL's.
	Paths map[string]string `json:"paths,omitempty"`
	// APIs names those that it serves, the default first. None stands for all.
	APIs        []string `json:"apis,omitempty"`
	Model       string   `json:"model,omitempty"`
	KeyVariable string   `json:"key_variable,omitempty"`
	// KeyHeader, if set, carries the key on every API. Authorization carries it as a bearer token.
	KeyHeader string `json:"key_header,omitempty"`
	// Signs says that without a key, requests are signed with the user's cloud credentials.
	Signs bool `json:"signs,omitempty"`
	// Settings is a patch for settings.Apply.
	Settings json.RawMessage `json:"settings,omitempty"`
	Note     string          `json:"note,omitempty"`
}

//go:embed presets.json
var presetsJSON []byte

// Presets returns the live providers that have a preset.
func Presets() []Preset {
	var presets []Preset
	if err := json.Unmarshal(presetsJSON, &presets); err != nil {
		panic(err) // the file is part of the binary, and tests load it
	}
	for i, preset := range presets {
		for _, name := range slices.Backward(preset.RegionVariables) {
			if region := os.Getenv(name); regionName.MatchString(region) {
				presets[i].BaseURL = strings.Replace(preset.ExampleURL, "REGION", region, 1)
			}
		}
	}
	return presets
}

var regionName = regexp.MustCompile(`^[a-z]+(-[a-z]+)+-\d+$`)

// FindPreset returns the preset with the given name or label.
func FindPreset(name string) (Preset, error) {
	var names []string
	for _, preset := range Presets() {
		if strings.EqualFold(preset.Name, name) || strings.EqualFold(preset.Label, name) {
			return preset, nil
		}
		names = append(names, preset.Name)
	}
	return Preset{}, suggest.Unknown("provider", name, names)
}

// Served names the APIs that the provider serves, the default first.
func (p Preset) Served() []string {
	if len(p.APIs) == 0 {
		return apis.Names(apis.All)
	}
	return p.APIs
}

// Select is [apis.Select] for this provider: no name stands for its default, and "all" for those that it serves.
func (p Preset) Select(names []string) ([]wire.API, error) {
	if len(names) == 0 {
		names = p.Served()[:1]
	}
	chosen, err := apis.Select(names)
	if err != nil {
		return nil, err
	}
	lacks := func(api wire.API) bool { return !slices.Contains(p.Served(), api.Info().Name) }
	for _, name := range names {
		if api, err := apis.Named(strings.TrimSpace(name)); err == nil && lacks(api) {
			return nil, fmt.Errorf("%s does not serve the %s API: choose %s, or give its base URL without the preset",
				p.Label, api.Info().Title, strings.Join(p.Served(), " or "))
		}
	}
	return slices.DeleteFunc(chosen, lacks), nil
}
