package stub_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

func TestAStubThatRemembersNothingGivesEachAgentItsReplies(t *testing.T) {
	calls := func(made ...script.Call) script.Reply { return script.Reply{Calls: made} }
	stock, look := script.Call{Name: "stock", Arguments: "{}"}, script.Call{Name: "look", Arguments: "{}"}
	billing := script.Call{Agent: "billing", Input: "Look it up."}
	for role, want := range map[string][]string{
		script.AsHandoff: {"stock", "stock", "look", "look", "From billing."},
		script.AsTool:    {"stock", "stock", "look", "look", "stock", "From the first."},
	} {
		server := httptest.NewServer(playing(script.Script{
			Replies: []script.Reply{calls(stock), calls(stock, billing), calls(stock)}, Answer: "From the first.",
			Given: []string{"stock", "look"},
			Agents: []script.Agent{{
				Name: "billing", As: role, System: "You bill.", Tools: []string{"look"},
				Replies: []script.Reply{calls(look), calls(look)}, Answer: "From billing.",
			}},
		}))
		defer server.Close()
		for _, api := range apis.All {
			var got []string
			tools := func(name string) []spec.Tool {
				return []spec.Tool{{Name: name, Parameters: []byte(`{"type":"object"}`),
					Call: func(context.Context, string) (string, error) { got = append(got, name); return "1", nil }}}
			}
			settings, _ := api.Adapt(spec.Defaults())
			result, err := hardened.Path.Agent.Run(t.Context(), spec.Job{
				Settings: settings, API: api.Info().Name, BaseURL: server.URL + "/v1", Model: "m", Prompt: "Go.",
				HTTPClient: http.DefaultClient, Trace: func(spec.Step) {}, Tools: tools("stock"),
				Agents: []spec.SubAgent{
					{Name: "billing", System: "You bill.", Tools: tools("look"), Handoff: role == script.AsHandoff},
				},
			})
			require.NoError(t, err)
			assert.Equal(t, want, append(got, result.Answer), "%s on %s", role, api.Info().Name)
		}
	}
}

func TestAStubThatRemembersNothingTellsTwoUsersApart(t *testing.T) {
	handler := playing(script.Script{Answer: "First.", Beside: &script.FollowUp{
		Prompt: "Me too.", Replies: []script.Reply{twoCalls}, Answer: "Second.",
	}})
	const other = `{"messages":[{"role":"user","content":"Me too."}`
	assert.Contains(t, ask(handler, conversation()).Body.String(), "First.")
	assert.Contains(t, ask(handler, other+"]}").Body.String(), "call_t2n1")
	assert.Contains(t, ask(handler, other+","+exchange("call_t2n1", "add", "3")+"]}").Body.String(), "Second.")
}
