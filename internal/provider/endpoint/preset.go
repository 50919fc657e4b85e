package endpoint

import (
	_ "embed"
	"encoding/json"
	"strings"

	"github.com/relay/relay/internal/base/suggest"
)

// A Preset is all that relay knows of one provider.
type Preset struct {
	Name        string `json:"name"`
	Label       string `json:"label"`
	BaseURL     string `json:"base_url"`
	Model       string `json:"model,omitempty"`
	KeyVariable string `json:"key_variable,omitempty"`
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
	return presets
}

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
