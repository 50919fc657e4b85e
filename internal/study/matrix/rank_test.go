package matrix

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire/apis"
)

// A column is a path's name, and the code that it earns in each scenario that it fails.
type column struct {
	path  string
	codes map[string]record.Code
}

var verdictOf = map[record.Code]record.Verdict{record.Died: record.Crash, record.GaveUp: record.Loud}

func resultOf(scenarios []*scenario.Scenario, columns ...column) *Result {
	api := apis.Default.Info().Name
	t := &Table{API: apis.Default, Scenarios: scenarios, Modes: []bool{true}}
	for _, played := range scenarios {
		for _, c := range columns {
			cell := record.Cell{Scenario: played.Name, Path: c.path, Verdict: record.Pass}
			cell.Class = played.ClassIn(apis.Default, true)
			if code, failed := c.codes[played.Name]; failed {
				cell.Verdict = cmp.Or(verdictOf[code], record.Silent)
				cell.Findings = []record.Finding{{Code: code, Verdict: cell.Verdict}}
			}
			t.Cells = append(t.Cells, cell)
		}
	}
	for _, c := range columns {
		t.Paths = append(t.Paths, record.PathInfo{Name: c.path, APIs: []string{api}, DefaultAPI: api})
	}
	for p := range columns {
		t.Scores = append(t.Scores, t.score(p, record.Lines{}))
	}
	return &Result{APIs: []string{api}, Paths: t.Paths, Scenarios: scenarios, Tables: []*Table{t}}
}

var testScenarios = []*scenario.Scenario{
	{Name: "daily", Class: scenario.Standard, OrdinaryOn: []string{"chat"}},
	{Name: "rare", Class: scenario.Standard},
	{Name: "rarer", Class: scenario.Standard},
	{Name: "unscored", Class: scenario.Advisory},
}

type codes = map[string]record.Code

func standingsOf(r *Result) []Standing { return r.Rank(r.Tables[0]) }

func TestATierSaysWhenAPathGoesWrongAndTiesGoByName(t *testing.T) {
	result := resultOf(testScenarios,
		column{"daily error", codes{"daily": record.GaveUp}},
		column{"daily answer", codes{"daily": record.LostText}},
		column{"two rare actions", codes{"rare": record.LostCall, "rarer": record.WrongArguments}},
		column{"crash", codes{"rare": record.Died}},
		column{"rare error", codes{"rare": record.GaveUp}},
		column{"counts", codes{"daily": record.WrongUsage, "rarer": record.TraceMismatch}},
		column{"advisory", codes{"unscored": record.LostCall}},
	)
	var order []string
	for _, standing := range standingsOf(result) {
		order = append(order, fmt.Sprintf("%s: %s", standing.Tier, standing.Path.Name))
	}
	assert.Equal(t, []string{
		"safe: advisory", "safe: counts", "safe: rare error", "fragile: crash", "fragile: two rare actions",
		"faulty: daily answer", "faulty: daily error",
	}, order)
	assert.Equal(t, Untested, standingsOf(resultOf(testScenarios[3:], column{path: "p"}))[0].Tier)
}

func TestAMarkOrAFaultCountsOnlyWhereItHolds(t *testing.T) {
	for want, s := range map[Tier]*scenario.Scenario{
		Fragile:  {Name: "s", Class: scenario.Standard, OrdinaryOn: []string{"messages"}},
		Untested: {Name: "s", Class: scenario.Fault, Evidence: scenario.Evidence{APIs: []string{"messages"}}},
	} {
		r := resultOf([]*scenario.Scenario{s}, column{"p", codes{"s": record.LostCall}})
		assert.Equal(t, want, standingsOf(r)[0].Tier)
	}
}

func TestOnlyWhatNearlyEveryPathOfManySharesIsLeftOut(t *testing.T) {
	with := func(paths, failing int) *Result {
		columns := make([]column, paths)
		for i := range columns {
			if columns[i].path = fmt.Sprint("p", i); i < failing {
				columns[i].codes = codes{"rare": record.EmptySuccess}
			}
		}
		return resultOf(testScenarios, columns...)
	}
	worst := func(r *Result) int { return len(standingsOf(r)[len(r.Paths)-1].Causes) }

	shared := with(10, 8).Shared()
	require.Len(t, shared, 1)
	assert.Equal(t, []string{"p8", "p9"}, shared[0].Spared)
	assert.Zero(t, worst(with(10, 8)))
	for _, r := range []*Result{with(10, 7), with(2, 2)} {
		assert.Empty(t, r.Shared())
		assert.Equal(t, 1, worst(r))
		r.field = with(10, 8)
		assert.Zero(t, worst(r), "a few paths are ranked as they are among all")
	}
}

func TestOnePlaceIsOneCauseWithItsWorstImpact(t *testing.T) {
	causes := withShowing(nil, Cause{Title: "one", Where: "a.go:1", Impact: Impact{record.WrongAnswer, false}}, "rare")
	causes = withShowing(causes, Cause{Title: "two", Where: "a.go:1", Impact: Impact{record.WrongAction, true}},
		"daily")
	causes = withShowing(causes, Cause{Title: "one", Where: "a.go:2"}, "rarer")
	require.Len(t, causes, 2)
	assert.Equal(t, Cause{
		Title: "one", Where: "a.go:1", Scenarios: []string{"daily", "rare"}, Impact: Impact{record.WrongAction, true},
	}, causes[0])
}

func TestAnInheritedFailureIsAsOrdinaryAsItsControl(t *testing.T) {
	daily := testScenarios[0]
	r := resultOf([]*scenario.Scenario{
		{Name: "rare", Class: scenario.Standard, Control: daily},
	}, column{"p", codes{"rare": record.LostCall}})
	r.Tables[0].Cells[0].Findings[0].Inherited = daily.Name
	assert.Equal(t, Faulty, standingsOf(r)[0].Tier)
}

func TestAnInheritedFailureCountsForAProviderThatLacksItsControl(t *testing.T) {
	control := testScenarios[1]
	heir := &scenario.Scenario{Name: "heir", Class: scenario.Standard, Control: control}
	table := resultOf([]*scenario.Scenario{heir, control}, column{
		"p", codes{"heir": record.LostCall, "rare": record.LostCall},
	}).Tables[0]
	table.Cells[0].Findings[0].Inherited = control.Name

	assert.Equal(t, Fragile, table.Rank(nil, func(s *scenario.Scenario) bool { return s == heir })[0].Tier)
	assert.Empty(t, table.Rank(nil, func(*scenario.Scenario) bool { return false })[0].Causes)
	var shownBy []string
	for _, c := range table.ShownBy(0, "rare") {
		shownBy = append(shownBy, c.Scenario)
	}
	assert.Equal(t, []string{"rare", "heir"}, shownBy)
}
