package scenario_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

const weather = `format: 1
prompt: Weather in Zürich 🙂?
tools:
  - name: get_weather
    parameters: {type: object, properties: {city: {type: string}}}
    result: {celsius: 21}
turns:
  - calls:
      - {name: get_weather, arguments: {zip: 007, city: a/b, id: 90071992547409931234}}
dialects: [index-one-based]
`

const weatherJSON = "{\n\t\"format\": 1, \"prompt\": \"Weather in Z\\u00fcrich \\ud83d\\ude42?\",\n" +
	"\t\"tools\": [{\"name\": \"get_weather\", \"parameters\": {\"type\": \"object\", \"properties\": {\"city\": " +
	"{\"type\": \"string\"}}}, \"result\": {\"celsius\": 21}}],\n" +
	"\t\"turns\": [{\"calls\": [{\"name\": \"get_weather\", \"arguments\": {\"zip\": \"007\", \"city\": " +
	"\"a\\/b\", \"id\": 90071992547409931234}}]}],\n" +
	"\t\"dialects\": [\"index-one-based\"]\n}"

func TestFilesAsPeopleSaveThemGiveTheSameScenario(t *testing.T) {
	want, err := scenario.Parse("weather.yaml", []byte(weather))
	require.NoError(t, err)
	assert.Equal(t, `{"zip":"007","city":"a/b","id":90071992547409931234}`, want.Script.Replies[0].Calls[0].Arguments)
	assert.Equal(t, `{"celsius":21}`, want.Tools[0].Result)
	assert.Equal(t, scenario.Dialect, want.Class)
	assert.Empty(t, want.Control.Script.Dialects)

	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(weather)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"BOM and CRLF":         "\uFEFF" + strings.ReplaceAll(weather, "\n", "\r\n"),
		"JSON":                 weatherJSON,
		"JSON with a BOM":      "\uFEFF" + weatherJSON,
		"UTF-16":               string(wide),
		"document markers":     "---\n" + weather + "---\n",
		"an edition":           weather + "edition: 2\n",
		"empty keys and lists": weather + "then:\nfaults: []\nretries: No\n",
		"one item, no list":    strings.Replace(weather, "[index-one-based]", "index-one-based", 1),
	} {
		got, err := scenario.Parse("weather.yaml", []byte(text))
		require.NoError(t, err, name)
		assert.Equal(t, want, got, name)
	}
}

func TestMistakesAreRefusedWithLineAndNearestName(t *testing.T) {
	bomb := "prompt: x\nsettings:\n  extra:\n    a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("    a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	for text, want := range map[string]string{
		strings.Replace(weather, "index-one-based", "index-one-base",
			1): `f.yaml:10: unknown dialect "index-one-base"; did you mean "index-one-based"?`,
		strings.Replace(weather, "turns", "turn", 1): `f.yaml:7: unknown key "turn"; did you mean "turns"?`,
		strings.Replace(weather, "{name: get_weather", "{name: get_wether",
			1): `f.yaml:9: unknown tool "get_wether"; did you mean "get_weather"?`,
		strings.Replace(weather, "format: 1", "format: 2\nnovel: 1", 1):         "f.yaml:1: this file has format 2",
		strings.Replace(weather, "type: object", "type: list", 1):               "f.yaml:5: parameters must be",
		weather + "faults: [{name: stall, turn: 3}]":                            "f.yaml:11: the fault is at turn 3",
		weather + "faults: [stall, http-500]":                                   "has a fault already",
		weather + "faults: [{name: stall, times: 0}]":                           "times must be 1 or more",
		weather + "faults: [{name: stall, retry_after: 2}]":                     "retry_after goes with an HTTP error",
		weather + "then: [{prompt: And now?, answer: x}]":                       "not valid YAML or JSON",
		weather + "then: [{answer: x}]":                                         "needs a prompt",
		weather + "then: [{prompt: x}]\nfaults: [{name: stall, turn: 4}]":       "the model replies only 3 times",
		weather + "then: [{prompt: x, turns: [{calls: [{name: get_wether}]}]}]": `did you mean "get_weather"?`,
		weather + "cancel: {turn: 2, during: tools}":                            "turn 2 has no calls",
		weather + "cancel: {during: tool}":                                      `did you mean "tools"?`,
		weather + "cancel: {turn: 1}\nfaults: [stall]":                          "give the cancel another",
		weather + "faults: [http500]":                                           `did you mean "http-500"?`,
		weather + "mode: json":                                                  "nothing can be played",
		weather +
			"prompt: again": `f.yaml:11: the key "prompt" stands twice`,
		weather + "settings: {max_token: 3}":          `did you mean "max_tokens"?`,
		weather + "---\nprompt: x":                    "a second document",
		"prompt: x\nturns:\n  - text: a\n  - text: b": "f.yaml:4: this turn is never reached",
		"prompt: x\nturns:\n\t- text: a": `f.yaml:3: not valid YAML or JSON: ` +
			`found character that cannot start any token; line 3 holds a tab`,
		"prompt: x\nturns: [{calls: [{name: now_utc, arguments: '{'}]}]": "invalid: true",
		"```yaml\nprompt: x\n```":              "line 1 holds a code fence",
		"format: 1\nprompt:\u00a0x\nanswer: y": "line 2 holds a no-break space",
		"format:\u00a01\nprompt: x":            "line 1 holds a no-break space",
		"script: one-cal":                      `did you mean "one-call"?`,
		"turns: []":                            "needs a prompt",
		"# nothing\n":                          "f.yaml is empty",
		"just words":                           "expected `key: value` pairs",
		"\x89PNG\x00":                          "UTF-8",
		"script: one-call\napis: [response]":   `did you mean "responses"`,
		"script: one-call\napis: [messages]\ndialects: [index-missing]": "nothing can be played in the API messages",
		"script: one-call\ndialects: [index-missing, thinking-signed]":  "no one API has them all",
		"a: &a [*a]": "alias holds itself",
		bomb:         "counting what its aliases stand for",
	} {
		_, err := scenario.Parse("f.yaml", []byte(text))
		assert.ErrorContains(t, err, want)
	}
}

func TestTheCatalogueIsComplete(t *testing.T) {
	for _, api := range apis.All {
		t.Run(api.Info().Name, func(t *testing.T) { checkCatalogue(t, api) })
	}
}

func checkCatalogue(t *testing.T, api wire.API) {
	scored, own := 0, 0
	unused := slices.Concat(apis.Parts(api))
	for _, s := range scenario.For(scenario.Catalogue(), api) {
		if len(s.APIs) == 1 {
			own++
		}
		assert.True(t, s.Control == nil || s.Control.AppliesTo(api),
			"the control of %s does not exist in this API", s.Name)
		assert.NotEmpty(t, s.About, s.Name)
		assert.NotEmpty(t, s.Good, s.Name)
		assert.NotEmpty(t, s.Evidence.Grade, s.Name)
		assert.Equal(t, s.Name == "plain-answer", s.Control == nil,
			"%s: only the plainest scenario has no control", s.Name)
		if s.Evidence.Grade == "constructed" || s.Evidence.Grade == "disputed" {
			assert.False(t, s.Scored(), s.Name)
			assert.Empty(t, s.Evidence.Reported, "%s must be attributed to no provider", s.Name)
		}
		if s.Scored() {
			scored++
		}
		unused = slices.DeleteFunc(unused, func(part string) bool {
			return slices.Contains(s.Script.Dialects, part) || slices.Contains(s.Script.Demands, part) ||
				slices.ContainsFunc(s.Script.Faults, func(f script.Fault) bool { return f.Name == part })
		})
	}
	assert.GreaterOrEqual(t, scored, 60)
	assert.GreaterOrEqual(t, own, 25)
	assert.Subset(t, []string{"split-escapes"}, unused, "only hunt's own dialects may have no scenario")
}

// uncited names the scenarios that count in a score on the word of a report, and cite none.
func uncited(scenarios []*scenario.Scenario) []string {
	return scenario.Names(slices.DeleteFunc(scenarios, func(s *scenario.Scenario) bool {
		return !s.Scored() || s.Evidence.Grade != "reported" || len(s.Evidence.URLs) > 0
	}))
}

func TestEveryScoredReportIsCited(t *testing.T) {
	assert.Empty(t, uncited(scenario.Catalogue()), "give each `urls` in its evidence, or `class: advisory`")

	scenarios := scenario.Catalogue()
	for file, text := range map[string]string{
		"hearsay.yaml":  "evidence: {grade: reported}",
		"cited.yaml":    "evidence: {grade: reported, urls: [https://example.com/1]}",
		"advisory.yaml": "evidence: {grade: reported}\nclass: advisory",
	} {
		s, err := scenario.Parse(file, []byte(weather+text))
		require.NoError(t, err)
		scenarios = append(scenarios, s)
	}
	assert.Equal(t, []string{"hearsay"}, uncited(scenarios))
}

func TestEvidenceTakesOnlyWebAddresses(t *testing.T) {
	parse := func(address string) (*scenario.Scenario, error) {
		return scenario.Parse("f.yaml",
			fmt.Appendf(nil, "prompt: x\nevidence:\n  urls:\n    - http://example.com\n    - %q", address))
	}
	s, err := parse("https://example.com/é?a=1&b=2#c")
	require.NoError(t, err)
	assert.Equal(t, []string{"http://example.com", "https://example.com/é?a=1&b=2#c"}, s.Evidence.URLs)
	requireSurvivesAFile(t, &scenario.Scenario{
		Name: "cited", Class: scenario.Standard, Prompt: "x", Evidence: s.Evidence,
	})

	for _, address := range []string{
		"", "example.com/1", "//example.com", "ftp://example.com", "javascript:alert(1)", "https://",
		"https:example.com", "https://:80",
		"https://example.com/1 https://example.com/2", "https://example.com/#\x1b[2J", "https://example.com/\u202e",
		"https://example.com/%zz",
	} {
		_, err := parse(address)
		assert.ErrorContains(t, err, "f.yaml:5: each of urls must be one http:// or https:// address", "%q", address)
	}
}

func TestLikeSelectsWhatAProviderDoes(t *testing.T) {
	names := func(like string) (all []string) {
		chosen, err := scenario.Select(nil, like)
		require.NoError(t, err)
		for _, s := range chosen {
			all = append(all, s.Name)
		}
		return all
	}
	assert.Subset(t, names("Ollama"), []string{"one-call", "stall", "index-always-zero"})
	assert.NotContains(t, names("ollama"), "echo-thought-signature")
	assert.Contains(t, names("llama.cpp"), "args-object")
	for _, released := range []string{"particle", "scaleway"} {
		assert.Contains(t, names(released), "empty-answer")
	}
	assert.Subset(t, scenario.Providers(), []string{
		"gemini", "deepseek", "mistral", "openrouter", "groq", "vllm", "azure",
	})
	_, err := scenario.Select(nil, "olama")
	assert.ErrorContains(t, err, `did you mean "ollama"?`)
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(weather))
	f.Add([]byte(weatherJSON))
	f.Add([]byte("script: one-call\nfaults: [{name: length, turn: 2}]\ndelivery: &d {piece: 1}\nsettings: " +
		"{extra: {<<: *d}}"))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := scenario.Parse("f.yaml", data)
		if err != nil {
			require.ErrorContains(t, err, "f.yaml")
			return
		}
		for _, request := range []string{`{"messages":[{}]}`, `{"stream":true,"messages":[{}]}`} {
			reply := s.Script.Spell(wire.Parse(apis.Default, []byte(request)), 1)
			require.True(t, len(reply.Body) > 0 || reply.Said.Failure != nil)
		}
	})
}
