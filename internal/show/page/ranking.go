package page

import (
	"slices"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/matrix"
)

// A standing is a column's row in the ranking for one provider.
type standing struct {
	// Rank is how many columns are safer.
	Rank  int         `json:"rank"`
	Harms []harmCount `json:"harms"`

	counts []int
}

type harmCount struct {
	All      int  `json:"all"`
	Ordinary int  `json:"ordinary"`
	Grave    bool `json:"grave"`
}

func (e explorer) addStandings(columns []indexColumn, providers []string) {
	shared := e.Shared()
	for _, provider := range append([]string{""}, providers...) {
		isExpected := func(s *scenario.Scenario) bool { return provider == "" || s.ExpectedOf(provider) }
		var all []*standing
		for i := range columns {
			column := &columns[i]
			t := e.Tables[slices.Index(e.APIs, column.API)]
			p := t.Column(column.Path)
			if !t.Paths[p].Speaks(column.API) {
				continue
			} else if provider == "" {
				column.Lines, column.Standings = t.Scores[p].LOC.String(), map[string]*standing{}
			}
			column.Standings[provider] = newStanding(t.Counts(p, shared, isExpected))
			all = append(all, column.Standings[provider])
		}
		for _, one := range all {
			for _, other := range all {
				if matrix.CompareCounts(other.counts, one.counts) < 0 {
					one.Rank++
				}
			}
		}
	}
}

func newStanding(counts []int) *standing {
	made := &standing{counts: counts}
	for _, harm := range record.Harms {
		all, ordinary := matrix.Standing{Counts: counts}.Count(harm)
		made.Harms = append(made.Harms, harmCount{all, ordinary, harm != record.Bookkeeping})
	}
	return made
}

type indexCause struct {
	Title  string `json:"title"`
	Impact string `json:"impact"`
	Grave  bool   `json:"grave"`
	Where  string `json:"where"`
	// Text says why it happens, and the remedy.
	Text     string     `json:"text"`
	Showings []showings `json:"showings"`
}

// showings holds the cells of one API that have the same failure:
// in a scenario, and in those that it is the control of.
// The page links to the first that its filter shows.
type showings struct {
	API    string `json:"api"`
	Places []int  `json:"places"`
}

func (e explorer) causesOf(path string, tables ...*matrix.Table) []indexCause {
	causes := []indexCause{}
	for _, f := range matrix.Findings(path, tables...) {
		cause := indexCause{
			Title: f.Title, Impact: f.String(), Grave: f.Ordinary && f.Harm != record.Bookkeeping,
			Where: f.Where, Text: f.Why + " " + report.Remedy(f.Cause),
		}
		for _, shown := range f.Showings {
			for _, origin := range shown.Scenarios {
				cells := showings{API: shown.Table.API.Info().Name, Places: []int{}}
				for _, c := range shown.Table.ShownBy(shown.Table.Column(path), origin) {
					cells.Places = append(cells.Places, e.placeOf(c.Scenario, slices.Index(e.Modes, c.Stream)))
				}
				cause.Showings = append(cause.Showings, cells)
			}
		}
		causes = append(causes, cause)
	}
	return causes
}
