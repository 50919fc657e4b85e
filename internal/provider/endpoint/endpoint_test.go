package endpoint_test

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/scenario/settings"
	"github.com/relay/relay/spec"
)

// Nothing here is dialled.
func TestBaseURLsAsPeoplePasteThem(t *testing.T) {
	for pasted, want := range map[string]string{
		"http://localhost:11434/v1/":                           "http://localhost:11434/v1",
		" localhost:11434/v1\n":                                "http://localhost:11434/v1",
		"[::1]:8080/v1":                                        "http://[::1]:8080/v1",
		"api.example.com/v1":                                   "https://api.example.com/v1",
		`"https://api.example.com/v1/chat/completions/"`:       "https://api.example.com/v1",
		"HTTP://localhost:1234":                                "http://localhost:1234",
		"https://example.com/v1beta/openai/":                   "https://example.com/v1beta/openai",
		"https://example.com/d/chat/completions?api-version=1": "https://example.com/d?api-version=1",
	} {
		live, err := endpoint.New(pasted, "", endpoint.CommandLine)
		require.NoError(t, err, pasted)
		assert.Equal(t, want, live.String())
	}
	for _, pasted := range []string{
		"", "http://", "ftp://example.com", "https://me:secret@example.com", "example.com/v1?api_key=secret",
		"http://a b/secret",
	} {
		_, err := endpoint.New(pasted, "", endpoint.CommandLine)
		require.Error(t, err, pasted)
		assert.NotContains(t, err.Error(), "secret")
	}
}

func TestPresetsAreValid(t *testing.T) {
	presets := endpoint.Presets()
	assert.Equal(t, "particle", presets[0].Name)
	for _, preset := range presets {
		address := cmp.Or(preset.BaseURL, preset.ExampleURL)
		live, err := preset.Open(address, "", endpoint.CommandLine)
		require.NoError(t, err, preset.Name)
		assert.Equal(t, address, live.String())
		_, err = preset.Select(preset.APIs)
		require.NoError(t, err, preset.Name)
		_, err = settings.Apply(spec.Defaults(), preset.Settings)
		assert.NoError(t, err, preset.Name)
	}
}
