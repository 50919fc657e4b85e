package hunt

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gotest.tools/v3/golden"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

func eachConversation(t *testing.T, api wire.API, like string, total int, check func(n node, stream bool)) {
	v, err := vocabularyLike(api, like)
	require.NoError(t, err)
	random := rand.New(rand.NewPCG(1, 2))
	for i := range total {
		check(generate(random, v, i%2 == 0), i%2 == 0)
	}
}

// schema is the part of JSON Schema that the generated tools use.
type schema struct {
	Type                 string
	Properties           map[string]schema
	AdditionalProperties bool
	Items                *schema
	AnyOf                []schema
}

// admits is stricter than JSON Schema: an undeclared key needs additionalProperties.
func (s schema) admits(value any) bool {
	if s.AnyOf != nil {
		return slices.ContainsFunc(s.AnyOf, func(option schema) bool { return option.admits(value) })
	}
	switch value := value.(type) {
	case map[string]any:
		for key, item := range value {
			if !s.AdditionalProperties && !s.Properties[key].admits(item) {
				return false
			}
		}
		return s.Type == "object"
	case []any:
		return s.Type == "array" && !slices.ContainsFunc(value, func(item any) bool { return !s.Items.admits(item) })
	case json.Number:
		return s.Type == "number" || s.Type == "integer" && !strings.ContainsAny(string(value), ".eE")
	case string:
		return s.Type == "string"
	case bool:
		return s.Type == "boolean"
	}
	return s.Type == "null"
}

func valid(t *testing.T, parameters []byte, arguments string) bool {
	var s schema
	require.NoError(t, json.Unmarshal(parameters, &s))
	value, ok := rawjson.Decode(arguments)
	return ok && s.admits(value)
}

func TestArgumentsAreValidAndResultsDiffer(t *testing.T) {
	for _, invalid := range []string{`{"n":1.5}`, `{"m":1}`, `{"n":1`} {
		require.False(t, valid(t, []byte(`{"type":"object","properties":{"n":{"type":"integer"}}}`), invalid))
	}
	eachConversation(t, apis.Default, "", 600, func(n node, _ bool) {
		s := n.scenario()
		tools, callOf := s.ToolsOr(nil), map[string]string{}
		mayBeEmpty := n.profile()["an empty result"] > 0
		for _, turn := range s.Script.Replies {
			for _, call := range turn.Calls {
				tool := tools[slices.IndexFunc(s.Tools,
					func(tool scenario.Tool) bool { return tool.Name == call.Name })]
				require.True(t, valid(t, tool.Parameters, call.Arguments), "%s for %s", call.Arguments, tool.Parameters)
				result, err := tool.Call(t.Context(), call.Arguments)
				key := wire.Key(call.Name, call.Arguments)
				if earlier, seen := callOf[result]; seen && err == nil && !mayBeEmpty {
					require.Equal(t, earlier, key, "two calls give %q", result)
				}
				callOf[result] = key
			}
		}
	})
}

func TestAFileHoldsTheConversationThatWasPlayed(t *testing.T) {
	check := func(api wire.API, n node, stream bool) {
		played := n.scenario()
		data, err := scenario.Marshal(played)
		require.NoError(t, err)
		read, err := scenario.Parse("find.yaml", data)
		require.NoError(t, err)
		require.Equal(t, played.Script, read.Script)
		require.Equal(t, played.Tools, read.Tools)
		require.True(t, read.Allows(api, stream), "%v in %s", read.Script.Dialects, api.Info().Name)
	}
	for name, like := range map[string]string{
		spec.Chat: "mistral", spec.Responses: "openrouter", spec.Messages: "ollama", spec.Gemini: "gemini",
		spec.Converse: "bedrock",
	} {
		api, _ := apis.Named(name)
		eachConversation(t, api, like, 60, func(n node, stream bool) { check(api, n, stream) })
	}
}

func TestEveryTraitIsDrawn(t *testing.T) {
	drawn := map[string]bool{}
	eachConversation(t, apis.Default, "", 2000, func(n node, _ bool) {
		for _, trait := range n.allTraits() {
			drawn[trait.name] = true
		}
	})
	all := map[*trait]bool{}
	for _, traits := range documented(apis.Default) {
		for _, trait := range traits {
			all[trait] = true
			assert.False(t, slices.Contains(trait.simpler, nil),
				"%s names a simpler form that does not exist", trait.name)
		}
	}
	assert.Len(t, drawn, len(all), "each has a name of its own, too")
}

func TestEachAPIAddsTextsLikeItsEvents(t *testing.T) {
	for name, want := range map[string]string{
		spec.Chat: `"error"`, spec.Responses: "response.completed", spec.Messages: "message_stop",
		spec.Gemini: `"finishReason":"STOP"`, spec.Converse: `"usage"`,
	} {
		api, _ := apis.Named(name)
		assert.Contains(t, eventTexts(api)[0].value, want)
	}
}

func TestOnlyWhatAProviderCanSendIsDrawn(t *testing.T) {
	for name, lacks := range map[string][]string{
		spec.Messages: nil,
		spec.Converse: {"split-line-ends"},
		spec.Gemini:   {"an integer above 2^53 among the arguments", "arguments with spaces"},
	} {
		api, _ := apis.Named(name)
		held := node{traits: slices.Concat(new(documented(api))[:]...)}.profile()
		for _, trait := range []string{
			"split-line-ends", "an integer above 2^53 among the arguments", "arguments with spaces",
		} {
			assert.Equal(t, slices.Contains(lacks, trait), held[trait] == 0, "%s on %s", trait, name)
		}
	}
}

func TestTheConversationsOfASeed(t *testing.T) {
	var drawn strings.Builder
	for _, api := range apis.All {
		v, err := vocabularyLike(api, "")
		require.NoError(t, err)
		h := hunter{plan: Plan{Seed: 1}, vocabulary: v, modes: []bool{false, true}, remembers: true}
		for run := 1; run <= 3; run++ {
			conversation, stream := h.draw(run)
			fmt.Fprintln(&drawn, record.Manner(api.Info().Name, stream)+":",
				strings.Join(conversation.describe(), "; "))
		}
	}
	golden.Assert(t, drawn.String(), "seed-1.txt")
}

func TestDialectsNeverComeInAmbiguousPairs(t *testing.T) {
	together := func(like, a, b string) (seen bool) {
		eachConversation(t, apis.Default, like, 1500, func(n node, _ bool) {
			held := n.profile()
			seen = seen || held[a] > 0 && held[b] > 0
		})
		return seen
	}
	assert.True(t, together("gemini", "index-missing", "finish-stop-with-calls"))
	assert.False(t, together("gemini", "index-missing", "id-empty"))
	assert.False(t, together("vllm", "args-empty", "args-null"))
	assert.False(t, together("cerebras", "index-drifts", "index-drifts"), "it is not scored")
}

func TestShrinkLeavesOnlyWhatAFailureNeeds(t *testing.T) {
	fails := func(n node) bool { return n.calls() >= 3 && n.profile()["a CJK character in a result"] > 0 }
	shrunk := 0
	eachConversation(t, apis.Default, "", 300, func(n node, _ bool) {
		if fails(n) {
			shrunk++
			smallest := shrink(n, fails)
			require.Equal(t, 3, smallest.calls())
			require.Equal(t, []string{"a CJK character in a result"}, smallest.describe()[1:])
		}
	})
	assert.Greater(t, shrunk, 10)
}
