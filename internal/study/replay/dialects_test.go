package replay

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/jsontext"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// perform records what the stub sends for a script.
func perform(play script.Script, stream bool) []*recording.Conversation {
	play.Demands = nil
	body := fmt.Sprintf(`{"stream":%t,"stream_options":{"include_usage":true},"messages":[{"role":"user","content":"Go."}]}`, stream)
	c := &recording.Conversation{}
	for n := 1; n <= min(play.Length(), 3); n++ {
		reply := play.Spell(wire.Parse(apis.Default, []byte(body)), n)
		sent := recording.Exchange{Request: body, Status: reply.Status, ContentType: reply.Header.Get("Content-Type"), Reply: string(reply.Body), Break: reply.Break}
		c.Exchanges = append(c.Exchanges, sent.Read())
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
}

// unseen lists the scenarios outside the standard and demand classes that no reply can show.
var unseen = []string{"http-500-after-tool"}

func TestEachScenarioIsRecognisedAndNoOther(t *testing.T) {
	for _, s := range scenario.Catalogue() {
		for _, stream := range []bool{false, true} {
			if !s.Allows(apis.Default, stream) {
				continue
			}
			got := names(Recognise(perform(s.Script, stream)))
			inReplies := s.Class != scenario.Standard && s.Class != scenario.Demand && len(s.Script.Demands) == 0 && !slices.Contains(unseen, s.Name)
			if inReplies && (s.Class != scenario.Advisory || len(s.Script.Dialects)+len(s.Script.Faults) > 0) {
				assert.Contains(t, got, s.Name, "stream %t", stream)
			}
			// Several dialects send each call whole.
			allowed := slices.Concat(alsoShown[s.Name], s.Script.Dialects, []string{s.Name, "calls-whole"})
			assert.Subset(t, allowed, got, "%s, stream %t", s.Name, stream)
		}
	}
}

func TestWhatMustBeEchoedAndWholeCallsAreRecognised(t *testing.T) {
	for _, name := range []string{"echo-reasoning-details", "echo-thought-signature", "calls-whole"} {
		s, err := scenario.Find(name)
		require.NoError(t, err)
		assert.Equal(t, []string{name}, names(Recognise(perform(s.Script, true))))
	}
}

func TestPlainRepliesShowNothing(t *testing.T) {
	for _, task := range scenario.Tasks() {
		for _, delivery := range []wire.Delivery{{}, {Piece: 1, KeyOrder: 3, ASCII: true}} {
			play := task.Script
			play.Delivery = delivery
			assert.Empty(t, Recognise(perform(play, true)), task.Name)
			assert.Empty(t, Recognise(perform(play, false)), task.Name)
		}
	}
}

// FuzzPrepare takes any reply as far as a path's door.
func FuzzPrepare(f *testing.F) {
	for _, s := range scenario.Catalogue() {
		if reply := perform(s.Script, s.Allows(apis.Default, true))[0].Exchanges[0].Reply; len(reply) < 4<<10 {
			f.Add(reply, `{"type":"object","properties":{"expression":{"type":"string"}},"required":["expression"]}`)
		}
	}
	f.Fuzz(func(t *testing.T, reply, parameters string) {
		request := `{"messages":[{"role":"user"}],"tools":[{"function":{"name":"calculator","parameters":` + parameters + `}}]}`
		all := (&recording.Recording{Exchanges: []recording.Exchange{{Request: request, Status: 200, Reply: reply}}}).Conversations()
		Recognise(all)
		s, err := prepare(all[0], summarise(all[0], false))
		require.NoError(t, err)
		for _, tool := range s.standIns.tools {
			value, _ := jsontext.Decode(string(tool.Parameters))
			offered := keep(value, 0)
			require.Equal(t, "object", offered.Type)
			for _, call := range all[0].Exchanges[0].Said.Calls {
				if arguments, _ := jsontext.Decode(call.Arguments); call.Name == tool.Name && typeOf(arguments) == "object" {
					require.True(t, offered.describes(arguments), "%s does not describe %s", tool.Parameters, call.Arguments)
				}
			}
		}
	})
}
