package relaytest_test

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/relaytest"
	"github.com/relay/relay/spec"
)

type (
	ask     = func(context.Context, string) (string, error)
	resumer = func(context.Context, string, []spec.Decision) (string, []spec.Call, error)
)

// A fault changes what the sound agent is given. The zero fault changes nothing.
type fault struct {
	job      func(*spec.Job)
	decision func(*spec.Decision)
}

func (f fault) build(job relaytest.Job, remember bool, decisions *[]spec.Decision) spec.Ask {
	given := spec.Job{
		Settings: spec.Settings{MaxModelCalls: 30}, BaseURL: job.BaseURL, APIKey: job.APIKey, Model: job.Model,
		HTTPClient: http.DefaultClient, Trace: func(spec.Step) {}, Remember: remember, Gated: job.Gated,
		StateDir: job.StateDir, Agents: slices.Clone(job.Agents),
		Decisions: func() []spec.Decision { return *decisions },
	}
	for _, tool := range job.Tools {
		given.Tools = append(given.Tools, spec.Tool(tool))
	}
	if f.job != nil {
		f.job(&given)
	}
	built, _ := hardened.Path.Agent.(spec.BuildFunc)(context.Background(), given) // it has no set-up that could fail
	return built
}

func (f fault) asking(remember bool) func(relaytest.Job) ask {
	return func(job relaytest.Job) ask {
		built := f.build(job, remember, nil)
		return func(ctx context.Context, prompt string) (string, error) {
			result, err := built(ctx, prompt)
			return result.Answer, err
		}
	}
}

func (f fault) pausing(job relaytest.Job) resumer {
	var decided []spec.Decision
	built := f.build(job, true, &decided)
	return func(ctx context.Context, prompt string, decisions []spec.Decision) (string, []spec.Call, error) {
		decided = slices.Clone(decisions)
		for i := range decided {
			if f.decision != nil {
				f.decision(&decided[i])
			}
		}
		result, err := built(ctx, prompt)
		return result.Answer, result.Waiting, err
	}
}

func (f fault) check(ctx context.Context, name string, more ...relaytest.Option) error {
	agent := func(ctx context.Context, job relaytest.Job) (string, error) {
		return f.asking(false)(job)(ctx, job.Prompt)
	}
	return relaytest.Check(ctx, agent, append([]relaytest.Option{
		relaytest.Scenarios(name), relaytest.FailOnLoud(), relaytest.FollowUps(f.asking(true)),
		relaytest.Approvals(f.pausing), relaytest.TwoUsers(f.asking(false)),
		relaytest.Supports(spec.Restart, spec.Handoff, spec.AgentTool, spec.NestedApproval),
	}, more...)...)
}

// One scenario at a time, since Check then fails for a skip too.
func TestASoundAgentPassesEachScenarioThatNeedsAFeature(t *testing.T) {
	t.Parallel()
	played := 0
	for _, s := range scenario.Catalogue() {
		onChat := s.APIs == nil || slices.Contains(s.APIs, spec.Chat)
		if s.Needs != nil && onChat && !slices.Contains(s.Focus, "wrong-usage") && !s.Script.Retries {
			assert.NoError(t, fault{}.check(t.Context(), s.Name), s.Name)
			played++
		}
	}
	assert.Greater(t, played, 30)
}

func TestFaultsOfEachFeatureAreCaught(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		fault
		scenario, want string
	}{
		{fault{job: func(j *spec.Job) { j.Gated = nil }}, "approval-pending", "ran-unapproved"},
		{fault{decision: func(d *spec.Decision) { d.Approved = true }}, "approval-refused", "ran-unapproved"},
		{fault{decision: func(d *spec.Decision) { d.Approved = true }}, "agent-tool-refused", "ran-unapproved"},
		{fault{job: func(j *spec.Job) { j.StateDir = "" }}, "restart-follow-up", "lost-history"},
		{fault{job: func(j *spec.Job) {
			for i := range j.Agents {
				j.Agents[i].System = "Be brief."
			}
		}}, "handoff", "lost-prompt"},
	} {
		assert.ErrorContains(t, c.check(t.Context(), c.scenario), c.want, c.scenario)
	}
}

func TestAServiceThatSharesAnAnswerIsCaught(t *testing.T) {
	t.Parallel()
	shares := func(job relaytest.Job) ask {
		var mu sync.Mutex
		var answers string
		sound := fault{}.asking(false)(job)
		return func(ctx context.Context, prompt string) (string, error) {
			answer, err := sound(ctx, prompt)
			mu.Lock()
			defer mu.Unlock()
			answers += answer
			return answers, err
		}
	}
	assert.ErrorContains(t, fault{}.check(t.Context(), "two-users", relaytest.TwoUsers(shares)), "crossed-users")
}

func TestASkipNamesTheOptionThatIsMissing(t *testing.T) {
	t.Parallel()
	for name, option := range map[string]string{
		"approval-refused":  "relaytest.Approvals",
		"restart-follow-up": "relaytest.Supports(spec.Restart)",
		"handoff":           "relaytest.Supports(spec.Handoff)",
		"agent-tool":        "relaytest.Supports(spec.AgentTool)",
		"two-users":         "relaytest.TwoUsers",
	} {
		err := relaytest.Check(t.Context(), correct, relaytest.Scenarios(name))
		require.ErrorContains(t, err, "every scenario was skipped", name)
		assert.ErrorContains(t, err, option)
	}
	assert.ErrorContains(t, relaytest.Check(t.Context(), correct, relaytest.Supports(spec.Approval)),
		"relaytest.Approvals")
	assert.ErrorContains(t, relaytest.Check(t.Context(), correct, relaytest.Supports("handof")), `"handof"`)
}
