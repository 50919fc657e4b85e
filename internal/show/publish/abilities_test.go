package publish

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/handrolled"
	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/matrix"
	"github.com/relay/relay/spec"
)

// play has a loop without approvals, a sound one, and one that ignores its gate play some scenarios.
func play(t *testing.T, names ...string) *matrix.Result {
	gateless := hardened.Path
	gateless.Name = "gateless"
	gateless.Agent = spec.BuildFunc(func(ctx context.Context, job spec.Job) (spec.Ask, error) {
		job.Gated = nil
		return hardened.Path.Agent.(spec.BuildFunc)(ctx, job)
	})
	l, err := lab.New()
	require.NoError(t, err)
	t.Cleanup(l.Close)
	var chosen selection.Selection
	for _, path := range []spec.Path{handrolled.Path, hardened.Path, gateless} {
		linked := driver.Linked(path)
		t.Cleanup(linked.Close)
		chosen.Paths = append(chosen.Paths, linked)
	}
	chosen.Scenarios, err = scenario.Select(names, "")
	require.NoError(t, err)
	r, err := matrix.Run(t.Context(), l, matrix.Plan{Selection: chosen})
	require.NoError(t, err)
	return r
}

func TestAnUnapprovedCallMovesNoTierAndIsNotHidden(t *testing.T) {
	r := play(t, "one-call", "approval-approved", "handoff")
	pages := Pages(r)
	for _, row := range []string{
		`handrolled.* \| lacks it \| lacks it \|`,
		`hardened.* \| passes 1 \| passes 1 \| [1-9]\d* / [1-9]\d* / [1-9]\d* \|`,
		`gateless.* \| \*\*runs a call unapproved \(fails 1 of 1\)\*\* \| passes 1 \|`,
		`gateless.* \| safe \| 0 \| outside the tier: runs a call unapproved \|`,
		`hardened.* \| safe \| 0 \| - \|`,
	} {
		assert.Regexp(t, row, pages[Folder+".md"])
	}
	assert.Regexp(t, `\| gateless \| 0 \|`, pages[pageOf(Folder, cellsPage)], "silent causes")
	assert.Contains(t, pages[pageOf(Folder, "gateless")], "## Unapproved action")
	assert.Contains(t, pages[pageOf(Folder, "hardened")], "| approval | passes 1 | its own gate |")
	assert.Contains(t, pages[pageOf(Folder, "handrolled")], "| lacks it | "+
		handrolled.Path.Lifecycle.Lacks[spec.Approval])
	assert.Contains(t, Headline(r), "[gateless"+unrankedMark+"]")
	assert.Contains(t, Headline(r), "[hardened]")
}

func TestAControlThatWasNotChosenIsNotRankedEither(t *testing.T) {
	pages := Pages(play(t, "one-call", "approval-refused"))
	assert.Contains(t, pages[Folder+".md"], "outside the tier: runs a call unapproved")
	assert.Contains(t, pages[pageOf(Folder, cellsPage)], "| gateless | 0 |")
}

func TestAMatrixThatNeedsFeaturesThroughoutHasNoTier(t *testing.T) {
	r := play(t, "approval-refused")
	for _, text := range []string{report.Matrix(r).Markdown(1), report.Findings(r).Markdown(1)} {
		assert.NotRegexp(t, `(?i)\bsafe\b`, text)
		assert.Contains(t, text, "runs a call unapproved, inherited (fails 1 of 1)")
	}
	table := r.Tables[0]
	bugReport := report.Cell(r, table.At(0, table.Column("hardened"))[0]).Markdown(1)
	assert.Regexp(t, `(?s)approval: its own gate.*pause: waits for a decision on refund.*decision: refused: refund`,
		bugReport)
}
