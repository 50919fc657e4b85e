package scenario_test

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// documentation holds the hosts of each provider's own documents. Its forum and its issue tracker are not among them.
var documentation = map[string][]string{
	"openai":    {"developers.openai.com", "platform.openai.com"},
	"anthropic": {"platform.claude.com", "docs.anthropic.com"},
	"gemini":    {"ai.google.dev", "docs.cloud.google.com"},
	"bedrock":   {"docs.aws.amazon.com"},
}

// isRecordedOn reports whether an API's own provider was recorded on it.
// Where the scenario exists in another API of that provider too, the entry must name this one.
func isRecordedOn(s *scenario.Scenario, api wire.API) bool {
	info := api.Info()
	entry, recorded := s.Evidence.Recorded[info.Provider]
	ambiguous := slices.ContainsFunc(apis.All, func(other wire.API) bool {
		return other != api && other.Info().Provider == info.Provider && s.AppliesTo(other)
	})
	return recorded && (!ambiguous || strings.Contains(entry, info.Name))
}

func isDocumentedFor(s *scenario.Scenario, api wire.API) bool {
	return slices.ContainsFunc(s.Evidence.URLs, func(address string) bool {
		parsed, err := url.Parse(address)
		return err == nil && slices.Contains(documentation[api.Info().Provider], parsed.Host)
	})
}

// unbacked names the APIs on which a scenario is called ordinary without the word of their own provider.
func unbacked(s *scenario.Scenario) (names []string) {
	for _, api := range apis.All {
		if s.IsOrdinaryOn(api) && !isRecordedOn(s, api) && !isDocumentedFor(s, api) {
			names = append(names, api.Info().Name)
		}
	}
	return names
}

func withKeys(t *testing.T, keys string) *scenario.Scenario {
	t.Helper()
	s, err := scenario.Parse("f.yaml", []byte("script: one-call\n"+keys))
	require.NoError(t, err)
	return s
}

func TestWhatIsOrdinaryIsBackedByItsOwnProvider(t *testing.T) {
	for _, s := range scenario.Catalogue() {
		assert.Empty(t, unbacked(s), "%s needs a recording or a document of that API's provider", s.Name)
	}
	for evidence, want := range map[string][]string{
		`{recorded: {anthropic: "", openai: "chat, responses"}}`: nil,
		`{recorded: {anthropic: "", openai: responses}}`:         {"chat"},
		`{recorded: {openai: "2026-07"}}`:                        {"chat", "responses", "messages"},
		`{reported: {anthropic: ""}, recorded: {openai: chat}}`:  {"responses", "messages"},
		`{urls: [https://developers.openai.com/api/docs]}`:       {"messages"},
		`{urls: [https://community.openai.com/t/1, https://example.com/platform.claude.com]}`: {
			"chat", "responses", "messages",
		},
	} {
		s := withKeys(t, "ordinary: [chat, responses, messages]\nevidence: "+evidence)
		assert.Equal(t, want, unbacked(s), evidence)
	}
}

// isUnplaced reports whether a fault is scored on several APIs without saying where its evidence holds.
func isUnplaced(s *scenario.Scenario) bool {
	return s.Class == scenario.Fault && len(s.APIs) > 1 && len(s.Evidence.APIs) == 0
}

func TestASharedFaultSaysWhereItsEvidenceHolds(t *testing.T) {
	for _, s := range scenario.Catalogue() {
		assert.False(t, isUnplaced(s), "%s needs `apis` in its evidence", s.Name)
		assert.Subset(t, s.APIs, s.Evidence.APIs, s.Name)
	}
	for keys, want := range map[string]bool{
		"class: fault": true, "class: fault\nevidence: {mode: stream}": true,
		"class: fault\nevidence: {apis: [chat]}": false, "class: fault\napis: [chat]": false, "class: advisory": false,
	} {
		assert.Equal(t, want, isUnplaced(withKeys(t, "faults: [length]\n"+keys)), keys)
	}
}
