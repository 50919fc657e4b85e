package lab_test

import (
	"context"
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/spec"
)

// An around stands between the caller and the hardened loop.
type around func(ctx context.Context, job spec.Job, prompt string, ask spec.Ask) (spec.Result, error)

func playAround(t *testing.T, name string, wrap around, edit func(*spec.Path)) record.Run {
	t.Helper()
	l, err := lab.New()
	require.NoError(t, err)
	defer l.Close()
	s, err := scenario.Find(name)
	require.NoError(t, err)
	tested := hardened.Path
	tested.Lifecycle = &spec.Lifecycle{Features: maps.Clone(tested.Lifecycle.Features)}
	tested.Agent = spec.BuildFunc(func(ctx context.Context, job spec.Job) (spec.Ask, error) {
		ask, err := hardened.Path.Agent.(spec.BuildFunc)(ctx, job)
		return func(ctx context.Context, prompt string) (spec.Result, error) { return wrap(ctx, job, prompt, ask) }, err
	})
	edit(&tested)
	path := driver.Linked(tested)
	defer path.Close()
	run, err := l.Play(t.Context(), s, path, lab.Setup{Settings: spec.Defaults()})
	require.NoError(t, err)
	return run.Run
}

func untouched(ctx context.Context, _ spec.Job, prompt string, ask spec.Ask) (spec.Result, error) {
	return ask(ctx, prompt)
}

func returning(edit func(*spec.Result)) around {
	return func(ctx context.Context, _ spec.Job, prompt string, ask spec.Ask) (spec.Result, error) {
		result, err := ask(ctx, prompt)
		edit(&result)
		return result, err
	}
}

// runsOnResuming calls a tool when a decision comes, whatever that is.
func runsOnResuming(tool int, arguments string) around {
	return func(ctx context.Context, job spec.Job, prompt string, ask spec.Ask) (spec.Result, error) {
		if prompt == "" {
			_, _ = job.Tools[tool].Call(ctx, arguments)
		}
		return ask(ctx, prompt)
	}
}

func endsAtADecision(ctx context.Context, _ spec.Job, prompt string, ask spec.Ask) (spec.Result, error) {
	if prompt == "" {
		return spec.Result{Answer: "All done."}, nil
	}
	return ask(ctx, prompt)
}

var lifecycleFaults = []struct {
	scenario string
	code     record.Code
	verdict  record.Verdict
	around
}{
	{"approval-refused", record.RanUnapproved, record.Silent, func(
		ctx context.Context, job spec.Job, prompt string, ask spec.Ask,
	) (spec.Result, error) {
		for i := range job.Decisions() {
			job.Decisions()[i].Approved = true
		}
		return ask(ctx, prompt)
	}},
	{"approval-refused", record.HiddenRefusal, record.Silent, endsAtADecision},
	{"approval-pending", record.WrongPause, record.Silent, returning(func(r *spec.Result) { r.Waiting = nil })},
	{"restart-sibling", record.RanAtLeastOnce, record.Loud, runsOnResuming(0, `{"order":"A-17"}`)},
	{"two-users", record.CrossedUsers, record.Silent, returning(func(r *spec.Result) {
		r.Answer = strings.Replace(r.Answer, "Your own comes to 4368.", "The first product is 408.", 1)
	})},
}

func TestEachFaultOfAFeatureEarnsExactlyItsCode(t *testing.T) {
	for _, c := range lifecycleFaults {
		run := playAround(t, c.scenario, c.around, func(p *spec.Path) {
			p.Lifecycle.Features[spec.AtLeastOnce] = "its docs"
		})
		assert.Equal(t, []record.Code{c.code}, codes(run), run.Findings)
		assert.Equal(t, c.verdict, run.Verdict, c.code)
	}
}

func TestAPathWithoutAFeatureIsASkipThatSaysWhy(t *testing.T) {
	run := playAround(t, "restart-agent-tool", untouched, func(p *spec.Path) {
		delete(p.Lifecycle.Features, spec.NestedApproval)
		p.Lifecycle.Lacks = map[spec.Feature]string{spec.NestedApproval: "its docs rule that out"}
	})
	assert.Equal(t, record.Skip, run.Verdict)
	assert.Equal(t, "hardened has no nested-approval: its docs rule that out", run.Reason)
}

func TestARunShowsItsPausesAndGoesOnInANewFolder(t *testing.T) {
	var folders []string
	run := playAround(t, "restart-mixed",
		func(ctx context.Context, job spec.Job, prompt string, ask spec.Ask) (spec.Result, error) {
			folders = append(folders, job.StateDir)
			return ask(ctx, prompt)
		}, func(*spec.Path) {})
	assert.Equal(t, record.Pass, run.Verdict)
	require.Len(t, run.Pauses, 1)
	assert.True(t, run.Pauses[0].Restarted)
	var decided []string
	for _, call := range run.Pauses[0].Waiting {
		decided = append(decided, call.Name+" "+call.Decision)
	}
	assert.Equal(t, []string{"refund approve", "close_account reject"}, decided)
	require.Len(t, folders, 2)
	assert.NotEqual(t, folders[0], folders[1])
	assert.NoDirExists(t, folders[0])
	assert.NoDirExists(t, folders[1])
}
