package replay

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// trafficOf records hardened in a scenario, in the order in which a proxy sees the requests.
func trafficOf(t *testing.T, l *lab.Lab, s *scenario.Scenario, api wire.API) *recording.Recording {
	played, err := l.Play(t.Context(), s, linked(t, "hardened"), lab.Repeatable(api, true))
	require.NoError(t, err)
	require.Equal(t, record.Pass, played.Verdict, "%s: %s%v", s.Name, played.Reason, played.Findings)
	slices.SortStableFunc(played.Wire, func(a, b record.Exchange) int { return cmp.Compare(a.StartMS, b.StartMS) })
	return recording.FromComparison(record.Comparison{Runs: []record.Run{played.Run}})
}

func agentsIn(judged []Recorded) (agents []string) {
	for _, one := range judged {
		for _, agent := range one.Agents {
			agents = append(agents, agent.As)
		}
	}
	return agents
}

func TestNobodyIsAccusedForPausesAgentsOrUsers(t *testing.T) {
	for _, api := range apis.All {
		t.Run(api.Info().Name, func(t *testing.T) {
			t.Parallel()
			l, paths := newLab(t), []driver.Path{linked(t, "hardened")}
			for _, s := range scenario.Catalogue() {
				if s.Needs == nil || !s.Allows(api, true) || s.Script.Retries {
					continue
				}
				replayed, err := Run(t.Context(), l, Plan{
					Recording: trafficOf(t, l, s, api), Conversation: "all",
					Selection: selection.Selection{Paths: paths},
				})
				require.NoError(t, err)
				for _, judged := range replayed.Recorded {
					assert.False(t, judged.Verdict.Failed(), "%s: %v", s.Name, judged.Findings)
				}
				for _, run := range replayed.Runs {
					assert.Equal(t, record.Pass, run.Verdict, "%s: %s%v", s.Name, run.Reason, run.Findings)
				}
				var want []string
				for _, agent := range s.Script.Agents {
					want = append(want, agent.As)
				}
				assert.Equal(t, want, agentsIn(replayed.Recorded), s.Name)
			}
		})
	}
}

func TestALossBesideAHandoffIsFound(t *testing.T) {
	s, err := scenario.BuiltIn("handoff-then-sibling")
	require.NoError(t, err)
	dropResult := func(messages []map[string]any) []map[string]any {
		const stock = `In stock: {"item":"kettle"}`
		return slice.Drop(messages, func(m map[string]any) bool { return m["content"] == stock })
	}
	dropCall := func(messages []map[string]any) []map[string]any {
		at := slices.IndexFunc(messages, func(m map[string]any) bool { return m["tool_calls"] != nil })
		messages[at]["tool_calls"] = messages[at]["tool_calls"].([]any)[:1]
		return dropResult(messages)
	}
	for code, damage := range map[record.Code]func([]map[string]any) []map[string]any{
		record.UnansweredCall: dropResult, record.LostCall: dropCall,
	} {
		traffic := trafficOf(t, newLab(t), s, apis.Default)
		for i, e := range traffic.Exchanges[1:] {
			var request struct {
				Model    string           `json:"model"`
				Tools    json.RawMessage  `json:"tools"`
				Messages []map[string]any `json:"messages"`
			}
			require.NoError(t, json.Unmarshal([]byte(e.Request), &request))
			request.Messages = damage(request.Messages)
			damaged, err := json.Marshal(request)
			require.NoError(t, err)
			traffic.Exchanges[i+1].Request = string(damaged)
		}
		judged := JudgeClient(traffic.Conversations())[0]
		require.Equal(t, record.Silent, judged.Verdict, code)
		assert.Equal(t, code, judged.Findings[0].Code)
		assert.Equal(t, []SecondAgent{{
			As: "handoff", Request: 2, Reply: 1, Calls: []string{"transfer_to_billing", "check_stock"},
			Tools: []string{"lookup_order"},
		}}, judged.Agents)
	}
}

func TestOnlyAConversationThatServesACallIsAnAgent(t *testing.T) {
	says := func(role, text string) string { return fmt.Sprintf(`{"role":%q,"content":%q}`, role, text) }
	tools, asks := `{"function":{"name":"research"}}`, asking(call("a", "research", `{"topic":"Kettles"}`))
	for _, c := range []struct {
		question, reply string
		calls           []string
	}{
		{"Kettles", "I found nothing.", []string{"research"}},
		{"Look into this: Kettles", "They boil water.", []string{"research"}},
		{"Give this chat a title.", "A kitchen question", nil},
	} {
		traffic := recording.Recording{Exchanges: []recording.Exchange{
			exchange(tools, asks, prompt),
			exchange("", says("assistant", c.reply), says("system", "You help."), says("user", c.question)),
			exchange(tools, answer, prompt, asks, result("a", "They boil water.")),
		}}
		judged := JudgeClient(traffic.Conversations())
		assert.Empty(t, judged[0].Agents)
		assert.Equal(t, c.calls, slice.First(judged[1].Agents).Calls, c.question)
	}
}
