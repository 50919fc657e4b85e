package replay

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// perform records what the stub sends for a script.
func perform(api wire.API, play script.Script, stream bool) []*recording.Conversation {
	play.Demands = nil
	body := fmt.Sprintf(`{"stream":%t,"model":"m","max_tokens":9,"stream_options":{"include_usage":true},`+
		`"messages":[{"role":"user","content":"Go."}]}`, stream)
	if api.Info().Name == spec.Responses {
		body = fmt.Sprintf(`{"stream":%t,"input":"Go."}`, stream)
	} else if api.Info().Name == spec.Gemini {
		body = `{"contents":[{"role":"user","parts":[{"text":"Go."}]}]}`
	} else if api.Info().Name == spec.Converse {
		body = `{"messages":[{"role":"user","content":[{"text":"Go."}]}]}`
	}
	c, route := &recording.Conversation{}, api.Info().RouteTo("m", stream)
	for n := 1; n <= min(play.Length(), 3); n++ {
		reply := play.Spell(wire.ParseAt(api, route, []byte(body)), n)
		sent := recording.Exchange{
			API: api, Request: body, Status: reply.Status, ContentType: reply.Header.Get("Content-Type"),
			Route: route, Reply: string(api.Info().Text(reply.Body)), Break: reply.Break,
		}
		c.Exchanges = append(c.Exchanges, sent.Read(nil))
	}
	return []*recording.Conversation{c}
}

func names(dialects []Dialect) []string {
	all := []string{}
	for _, dialect := range dialects {
		all = append(all, dialect.Name)
	}
	return all
}

// alsoShown lists what the stub's rendering of a scenario shows beside the scenario itself.
var alsoShown = map[string][]string{
	"echo-reasoning-content":      {"reasoning-content"},
	"reject-extra-message-fields": {"reasoning-field"},
	"reasoning-only-reply":        {"reasoning-content"},
	"http-500-after-tool":         {"http-500"},
	"finish-repeated":             {"usage-with-finish"},
	"usage-every-chunk":           {"usage-with-finish"},
	"broken-arguments-in-history": {"malformed-arguments"},

	"content-filter":                     {"messages-refusal-mid-call"},
	"converse-context-window-exceeded":   {"length-mid-text"},
	"converse-thinking-first":            {"converse-signature-comes-last"},
	"error-in-stream":                    {"messages-error-mid-call"},
	"echo-thought-signature":             {"gemini-signature-on-empty-text"},
	"gemini-each-step-signed":            {"gemini-signature-on-empty-text", "echo-thought-signature"},
	"gemini-first-call-signed":           {"gemini-signature-on-empty-text", "echo-thought-signature"},
	"gemini-prompt-blocked":              {"content-filter"},
	"gemini-recitation":                  {"content-filter"},
	"gemini-safety":                      {"content-filter"},
	"gemini-stop-twice":                  {"gemini-code-execution"},
	"gemini-thinking-spends-limit":       {"gemini-usage-thoughts"},
	"messages-blank-text-beside-call":    {"messages-blank-text-first"},
	"messages-context-window-exceeded":   {"length-mid-text"},
	"messages-context-window-mid-call":   {"length-mid-arguments"},
	"messages-echo-unsigned-thinking":    {"messages-thinking-unsigned"},
	"messages-empty-after-result":        {"empty-answer"},
	"messages-error-mid-call":            {"error-in-stream"},
	"messages-index-reused":              {"messages-thinking-unsigned"},
	"messages-refusal":                   {"content-filter"},
	"messages-refusal-mid-call":          {"content-filter"},
	"messages-schema-enforcement-failed": {"error-in-200-body"},
	"responses-cut-called-completed":     {"length-mid-text"},
	"responses-echo-reasoning-text":      {"responses-reasoning-text"},
	"responses-empty-after-result":       {"empty-answer"},
	"responses-failed-after-tool":        {"error-with-finish"},
	"responses-reasoning-closes-late":    {"responses-reasoning-text"},
	"responses-status-failed":            {"error-in-200-body"},
}

// plainReasoning lists what most of the newer APIs' dialects of reasoning show as well.
var plainReasoning = []string{
	"messages-thinking-before-answer", "messages-signature-comes-last", "responses-reasoning-then-calls",
}

// unseen lists the scenarios outside the standard and demand classes that no reply can show.
var unseen = []string{"http-500-after-tool", "responses-failed-after-tool", "responses-empty-after-result"}

func TestEachScenarioIsRecognisedAndNoOther(t *testing.T) {
	for _, api := range apis.All {
		t.Run(api.Info().Name, func(t *testing.T) { requireRecognised(t, api) })
	}
}

func requireRecognised(t *testing.T, api wire.API) {
	for _, s := range scenario.Catalogue() {
		for _, stream := range []bool{false, true} {
			if !s.Allows(api, stream) || s.Script.Retries || s.Script.Then != nil || s.Needs != nil {
				continue
			}
			got := names(Recognise(perform(api, s.Script, stream)))
			inReplies := s.Class != scenario.Standard && s.Class != scenario.Demand && len(s.Script.Demands) == 0 &&
				!slices.Contains(unseen, s.Name) && (s.Name != "sse-crlf" || api.Parts().Dialects[s.Name].Visible)
			if inReplies && (s.Class != scenario.Advisory || len(s.Script.Dialects)+len(s.Script.Faults) > 0) {
				assert.Contains(t, got, s.Name, "stream %t", stream)
			}
			// Several dialects send each call whole.
			allowed := slices.Concat(alsoShown[s.Name], s.Script.Dialects, []string{s.Name, "calls-whole"})
			if s.Script.Dialects != nil && !s.AppliesTo(apis.Default) {
				allowed = append(allowed, plainReasoning...)
			}
			assert.Subset(t, allowed, got, "%s, stream %t", s.Name, stream)
		}
	}
}

func TestWhatMustBeEchoedAndWholeCallsAreRecognised(t *testing.T) {
	for _, name := range []string{
		"echo-reasoning-details", "echo-thought-signature", "calls-whole", "messages-pause-turn",
		"messages-server-tool-blocks", "responses-reasoning-then-calls",
	} {
		s, err := scenario.Find(name)
		require.NoError(t, err)
		assert.Equal(t, []string{name}, names(Recognise(perform(s.Applies()[0], s.Script, true))))
	}
}

func TestEveryScenarioThatIsKnownByItsMeaningCanBe(t *testing.T) {
	for name := range byMeaning {
		s, err := scenario.Find(name)
		require.NoError(t, err)
		api := s.Applies()[0]
		assert.Contains(t, names(Recognise(perform(api, s.Script, s.Allows(api, true)))), name)
	}
}

func TestPlainRepliesShowNothing(t *testing.T) {
	for _, task := range scenario.Tasks() {
		for _, delivery := range []wire.Delivery{{}, {Piece: 1, KeyOrder: 3, ASCII: true}} {
			play := task.Script
			play.Delivery = delivery
			for _, api := range apis.All {
				assert.Empty(t, Recognise(perform(api, play, true)), task.Name)
				assert.Empty(t, Recognise(perform(api, play, false)), task.Name)
			}
		}
	}
}

// FuzzPrepare takes any reply as far as a path's door.
func FuzzPrepare(f *testing.F) {
	for _, s := range scenario.Catalogue() {
		api := s.Applies()[0]
		if reply := perform(api, s.Script, s.Allows(api, true))[0].Exchanges[0].Reply; len(reply) < 4<<10 {
			f.Add(uint8(slices.Index(apis.All, api)), reply,
				`{"type":"object","properties":{"expression":{"type":"string"}},"required":["expression"]}`)
		}
	}
	f.Fuzz(func(t *testing.T, api uint8, reply, parameters string) {
		request := `{"messages":[{"role":"user"}],"tools":[{"function":{"name":"calculator","parameters":` +
			parameters + `}}]}`
		all := (&recording.Recording{
			Exchanges: []recording.Exchange{
				{API: apis.All[int(api)%len(apis.All)], Request: request, Status: 200, Reply: reply},
			},
		}).Conversations()
		Recognise(all)
		s, err := prepare(all[0], summarise(all[0], false), true)
		require.NoError(t, err)
		for _, tool := range s.standIns.tools {
			value, _ := rawjson.Decode(string(tool.Parameters))
			offered := keep(value, 0)
			require.Equal(t, "object", offered.Type)
			for _, call := range all[0].Exchanges[0].Said.Calls {
				if arguments, _ := rawjson.Decode(call.Arguments); call.Name == tool.Name &&
					typeOf(arguments) == "object" {
					require.True(t, offered.describes(arguments), "%s does not describe %s",
						tool.Parameters, call.Arguments)
				}
			}
		}
	})
}
