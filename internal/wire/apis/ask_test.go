package apis_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

var (
	ferry    = spec.Tool{Name: "ferry", Description: "Find one.", Parameters: json.RawMessage(`{"type":"object"}`)}
	toHydra  = spec.Call{ID: "call_1", Name: "ferry", Arguments: `{"to":"<Hydra>"}`}
	prompted = []wire.Item{{Kind: wire.System, Text: "Be brief."}, {Kind: wire.User, Text: "When?"}}
	called   = []wire.Item{{Kind: wire.Text, Text: "Let me look."}, {Kind: wire.Call, Call: toHydra}}
	answered = wire.Item{Kind: wire.Result, Text: "At nine.", Call: spec.Call{ID: toHydra.ID}}
)

func TestAQuestionReadsAsItWasMeant(t *testing.T) {
	items := append(append(append([]wire.Item{}, prompted...), called...), answered)
	for _, api := range apis.All {
		for _, stream := range []bool{false, true} {
			asked := wire.Ask(api,
				wire.Question{Model: "m", Stream: stream, Tools: []spec.Tool{ferry}, History: wire.Turns(items)})
			require.NoError(t, asked.Err)
			asked.Items[len(asked.Items)-1].Wrapped = ""
			assert.Equal(t, items, asked.Items, api.Info().Name)
			assert.Equal(t, []any{"m", stream, []spec.Tool{ferry}}, []any{asked.Model, asked.Stream, asked.Tools})
			cue := wire.Cue{Said: record.Said{Usage: &spec.Usage{}, Finish: "stop"}, Demands: api.Info().Demands}
			assert.Nil(t, api.Spell(asked, cue).Said.Failure, api.Info().Name)
		}
	}
}

func TestEachAPIKeepsTheControlsThatItHasAPlaceFor(t *testing.T) {
	for _, c := range []struct {
		controls wire.Controls
		lacking  []string
	}{
		{wire.Controls{}, nil},
		{wire.Controls{Choice: wire.MustCall}, nil},
		{wire.Controls{Choice: wire.MustCall, Tool: "ferry"}, nil},
		{wire.Controls{Choice: wire.NoCall}, []string{spec.Converse}},
		{wire.Controls{Strict: true}, []string{spec.Gemini}},
		{wire.Controls{OneCall: true}, []string{spec.Gemini, spec.Converse}},
		{wire.Controls{Reasoning: true}, nil},
	} {
		c.controls.MaxTokens = 2000
		var lacking []string
		for _, api := range apis.All {
			question := wire.Question{Model: "m", Tools: []spec.Tool{ferry}, History: wire.Turns(prompted)}
			if question.Controls = c.controls; api.Controls(wire.Ask(api, question)) != c.controls {
				lacking = append(lacking, api.Info().Name)
			}
		}
		assert.Equal(t, c.lacking, lacking, "%+v", c.controls)
	}
}

func TestGeminiIsAskedToReasonInThreeWays(t *testing.T) {
	api, _ := apis.Named(spec.Gemini)
	for config, asks := range map[string]bool{
		`"includeThoughts":true`: true, `"thinking_level":"low"`: true, `"thinkingBudget":-1`: true,
		`"includeThoughts":false,"thinkingBudget":0`: false, ``: false,
	} {
		body := `{"contents":[{"parts":[{"text":"Go."}]}],"generationConfig":{"thinkingConfig":{` + config + `}}}`
		assert.Equal(t, asks, api.Controls(&wire.Request{API: api, Body: []byte(body)}).Reasoning, config)
	}
}

func TestAReplyGoesBackWithItsSignature(t *testing.T) {
	for name, dialect := range map[string]string{
		spec.Chat: "thought-signature", spec.Responses: "reasoning-encrypted", spec.Messages: "thinking-signed",
		spec.Gemini: "thought-signature", spec.Converse: "thinking-signed",
	} {
		api, _ := apis.Named(name)
		for _, stream := range []bool{false, true} {
			question := wire.Question{Model: "m", Stream: stream, Tools: []spec.Tool{ferry},
				History: wire.Turns(prompted)}
			cue := wire.Cue{Number: 1, Dialects: []string{dialect}, Demands: api.Info().Demands, Said: record.Said{
				Text: called[0].Text, Calls: []spec.Call{toHydra}, Finish: wire.FinishCalls, Usage: &spec.Usage{},
			}}
			reply := api.Spell(wire.Ask(api, question), cue)
			question.History = append(question.History, wire.Turn{Items: called},
				wire.Turn{Items: []wire.Item{answered}})
			assert.Empty(t, wire.Ask(api, question).Seals(), name)

			question.History[1].Reply = api.Info().Text(reply.Body)
			echoed := wire.Ask(api, question)
			assert.Len(t, echoed.Seals(), 1, name)
			assert.Equal(t, called[0].Text, echoed.TextOf(wire.Text), name)
			assert.Equal(t, []string{answered.Text}, echoed.LastEchoes()[0].Results, name)
			assert.Nil(t, api.Spell(echoed, cue).Said.Failure, name)
		}
	}
}

func TestACallGoesBackWithAFieldOfAGatewaysOwn(t *testing.T) {
	const own = `"gateway":{"signature":"c2ln"}`
	for name, mark := range map[string]string{
		spec.Chat: `"type":"function",`, spec.Responses: `"type":"function_call",`, spec.Messages: `"type":"tool_use",`,
	} {
		api, _ := apis.Named(name)
		for _, stream := range []bool{false, true} {
			question := wire.Question{Model: "m", Stream: stream, History: wire.Turns(prompted)}
			reply := api.Spell(wire.Ask(api, question), wire.Cue{Number: 1, Said: record.Said{
				Calls: []spec.Call{toHydra}, Finish: wire.FinishCalls, Usage: &spec.Usage{},
			}})
			marked := strings.ReplaceAll(string(reply.Body), mark, mark+own+",")
			question.History = append(question.History, wire.Turn{Items: called, Reply: []byte(marked)})
			assert.Contains(t, string(wire.Ask(api, question).Body), own, name)
		}
	}
}

func TestMisleadingDialectsCanBeSeen(t *testing.T) {
	for _, api := range apis.All {
		for _, name := range api.Info().Misleading {
			assert.True(t, api.Parts().Dialects[name].Visible, name)
		}
	}
}
