package page

import (
	"cmp"
	"slices"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/matrix"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// A standing is a column's row in the ranking for one provider.
type standing struct {
	// Order is its place among all columns: by API, and then as in that API's ranking.
	Order   int            `json:"order"`
	Tier    matrix.Tier    `json:"tier"`
	Tone    record.Verdict `json:"tone"`
	Defects string         `json:"defects"`
	Flagged int            `json:"flagged"`
}

// ProviderAPIs names the API of each provider: its own, or else the one that all others imitate.
func ProviderAPIs(providers []string) map[string]string {
	named := map[string]string{}
	for _, provider := range providers {
		own := slice.Keep(apis.All, func(api wire.API) bool { return api.Info().Provider == provider })
		named[provider] = cmp.Or(slice.First(own), apis.Default).Info().Name
	}
	return named
}

func (e explorer) addStandings(columns []indexColumn, providers []string) {
	shared := e.Shared()
	for _, provider := range append([]string{""}, providers...) {
		isExpected := func(s *scenario.Scenario) bool { return provider == "" || s.ExpectedOf(provider) }
		order := 0
		for _, t := range e.Tables {
			for _, s := range t.Rank(shared, isExpected) {
				column := &columns[slices.IndexFunc(columns, func(c indexColumn) bool {
					return c.Path == s.Path.Name && c.API == t.API.Info().Name
				})]
				if provider == "" {
					column.Lines, column.Standings = s.Score.LOC.String(), map[string]*standing{}
				}
				if !report.IsRanked(t) {
					s.Tier = matrix.Untested
				}
				column.Standings[provider] = &standing{
					order, s.Tier, report.TierVerdicts[s.Tier], report.AllDefects(t, s), s.Flagged,
				}
				order++
			}
		}
	}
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
			Title: f.Title, Impact: f.String(), Where: f.Where, Text: f.Why + " " + report.Remedy(f.Cause),
			Grave: f.Ordinary && f.Harm != record.Bookkeeping || f.Harm == record.Unapproved,
		}
		if f.Raw {
			cause.Grave, cause.Text = false, cause.Text+" "+report.RawNote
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
