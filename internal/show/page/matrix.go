package page

import (
	"html/template"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/matrix"
)

// An explorer is what the template of a matrix shows. The script draws the rest from Index.
type explorer struct {
	*matrix.Result
	Title, Origin string
	Notes         []string
	// Grade, if set, sums up someone's own agent, in place of the ranks and causes.
	Grade              template.HTML
	RankNote           string
	RankCaveats, Ranks template.HTML
	// Ranked is false if every scenario needs a feature. Abilities is the section about those that do.
	Ranked                bool
	Abilities             template.HTML
	Verdicts              []record.Verdict
	Index, Reports, Wires blob
}

// An index is all that the script needs to filter and draw. types.d.ts mirrors it.
type index struct {
	APIs      []string `json:"apis"`
	Modes     []bool   `json:"modes"`
	Like      string   `json:"like"`
	Providers []string `json:"providers"`
	// ProviderAPIs names the API on which each provider is ranked, unless the user chooses one.
	ProviderAPIs map[string]string `json:"providerAPIs"`
	// Verdicts has the mildest first, and Symbols the character of each.
	Verdicts  []record.Verdict `json:"verdicts"`
	Symbols   string           `json:"symbols"`
	Scenarios []indexRow       `json:"scenarios"`
	Columns   []indexColumn    `json:"columns"`
	// Causes has those of each path, by API and under "all" for all together.
	Causes map[string]map[string][]indexCause `json:"causes"`
}

type indexRow struct {
	Name  string `json:"name"`
	Class string `json:"class"`
	About string `json:"about"`
	// Words holds all else by which a search finds it.
	Words string `json:"words"`
	// Seen words the evidence from each provider.
	Seen map[string]string `json:"seen"`
	// ExpectedOf lists the providers whose users should expect it, and "" for any.
	ExpectedOf []string `json:"expectedOf"`
}

// An indexColumn is a path on one API.
type indexColumn struct {
	Path     string `json:"path"`
	API      string `json:"api"`
	Default  bool   `json:"default"`
	Language string `json:"language"`
	Tested   string `json:"tested"`
	About    string `json:"about"`
	Lines    string `json:"lines"`
	// Standings has one for each provider, and under "" for all. It is nil if the path lacks the API.
	Standings map[string]*standing `json:"standings"`
	// Symbols has a character for each scenario and mode, a space where there is no cell.
	// Codes has the findings, by the same places, and the word recovered for a cell that did.
	Symbols string         `json:"symbols"`
	Codes   map[int]string `json:"codes"`
}

// Matrix is the page of a matrix: an explorer in which each cell opens to its findings and its wire.
func Matrix(result *matrix.Result) []byte {
	return explorer{Result: result, Title: "The matrix", Origin: "Played on " + result.Date}.document()
}

// Published is [Matrix] for the results that come with relay. They have no wires. The notes stand below the ranking.
func Published(result *matrix.Result, notes ...string) []byte {
	return explorer{
		Result: result, Notes: notes, Title: "The published results",
		Origin: "Played on " + result.Date + ", with the versions below",
	}.document()
}

func (e explorer) document() []byte {
	e.Verdicts = []record.Verdict{record.Pass, record.Loud, record.Silent, record.Crash, record.Hang, record.Skip}
	if e.Grade == "" {
		var ranks doc.Doc
		for _, t := range slice.Keep(e.Tables, report.IsRanked) {
			ranks.Heading(1, doc.Bold, t.Title())
			ranks.Table(report.RankTable(t, e.Rank(t)))
		}
		e.Ranked, e.Abilities = slices.ContainsFunc(e.Tables, report.IsRanked), abilities(e.Result)
		e.RankNote, e.RankCaveats, e.Ranks = report.RankNote, report.RankCaveats(e.Result).HTML(2), ranks.HTML(2)
	}
	cells := newCellStore()
	e.Index = plainBlob(e.index(cells))
	e.Reports, e.Wires = packedBlob(cells.reports), packedBlob(cells.wires)
	return Scripted("relay: "+strings.ToLower(e.Title), "<main>"+render("matrix", e)+"</main>",
		Bundle(Scripts()...), "")
}

func abilities(r *matrix.Result) template.HTML {
	if len(report.Abilities(r.Tables...)) == 0 {
		return ""
	}
	var d doc.Doc
	d.Heading(1, doc.Bold, report.AbilitiesTitle)
	d.Text(doc.Faint, 0, "On every API that was played. "+report.AbilitiesNote)
	d.Table(report.AbilityTable(r.Paths, r.Tables...))
	return d.HTML(2)
}

func (e explorer) index(cells *cellStore) index {
	made := index{
		APIs: e.APIs, Modes: e.Modes, Like: e.Like, Verdicts: record.Verdicts,
		Providers: []string{}, Columns: []indexColumn{}, Causes: map[string]map[string][]indexCause{},
	}
	for _, verdict := range made.Verdicts {
		made.Symbols += report.Symbol(record.Cell{Verdict: verdict, Findings: []record.Finding{{Verdict: verdict}}})
	}
	made.addRows(e.Scenarios)
	made.ProviderAPIs = ProviderAPIs(made.Providers)
	for _, t := range e.Tables {
		for p := range t.Paths {
			cells.addColumn()
			made.Columns = append(made.Columns, e.column(t, p, cells))
		}
	}
	if e.Grade == "" {
		e.addStandings(made.Columns, made.Providers)
		for _, info := range e.Paths {
			made.Causes[info.Name] = map[string][]indexCause{"all": e.causesOf(info.Name, e.Tables...)}
			for _, t := range e.Tables {
				made.Causes[info.Name][t.API.Info().Name] = e.causesOf(info.Name, t)
			}
		}
	}
	return made
}

func (made *index) addRows(scenarios []*scenario.Scenario) {
	for _, s := range scenarios {
		row := newIndexRow(s)
		made.Scenarios = append(made.Scenarios, row)
		made.Providers = slices.AppendSeq(made.Providers, maps.Keys(row.Seen))
	}
	slices.Sort(made.Providers)
	made.Providers = slices.Compact(made.Providers)
	for i, s := range scenarios {
		for _, provider := range made.Providers {
			if s.ExpectedOf(provider) {
				made.Scenarios[i].ExpectedOf = append(made.Scenarios[i].ExpectedOf, provider)
			}
		}
	}
}

func (e explorer) column(t *matrix.Table, p int, cells *cellStore) indexColumn {
	info, api := t.Paths[p], t.API.Info().Name
	column := indexColumn{
		Path: info.Name, API: api, Default: info.DefaultAPI == api, Language: report.Language(info),
		Tested: strings.TrimPrefix(info.Version, "v"), About: report.Describe(info, api), Codes: map[int]string{},
	}
	if info.Framework == "" {
		column.Tested = "no framework"
	}
	symbols := []byte(strings.Repeat(" ", len(e.Scenarios)*len(e.Modes)))
	for s, played := range t.Scenarios {
		for m, c := range t.At(s, p) {
			place := e.placeOf(played.Name, m)
			symbols[place] = report.Symbol(c)[0]
			if c.Recovered {
				column.Codes[place] = "recovered"
			}
			for _, finding := range c.Findings {
				column.Codes[place] = strings.TrimSpace(column.Codes[place] + " " + string(finding.Code))
			}
			cells.add(place, e.Result, c)
		}
	}
	column.Symbols = string(symbols)
	return column
}

// placeOf returns where a column has the cell of a scenario in the mode with index m.
func (e explorer) placeOf(name string, m int) int {
	row := slices.IndexFunc(e.Scenarios, func(s *scenario.Scenario) bool { return s.Name == name })
	return row*len(e.Modes) + m
}

// otherWords holds what people call the faults, by a part of a fault's or scenario's name.
var otherWords = []struct {
	name  *regexp.Regexp
	words string
}{
	{regexp.MustCompile(`429`), "rate limit, too many requests"},
	{regexp.MustCompile(`stall`), "timeout, time out, timed out, deadline"},
	{regexp.MustCompile(`401|403`), "authentication, API key"},
	{regexp.MustCompile(`503|529`), "overloaded"},
	{regexp.MustCompile(`reset|cut`), "disconnect, network, truncated"},
	{regexp.MustCompile(`length`), "token limit, truncated"},
}

func newIndexRow(s *scenario.Scenario) indexRow {
	row := indexRow{Name: s.Name, Class: s.Class, About: s.About, Seen: map[string]string{}, ExpectedOf: []string{""}}
	if bounds := s.Evidence.Bounds(); bounds != "" && s.Scored() {
		row.About += " It is " + bounds + "."
	}
	if s.Needs != nil {
		row.About += " It needs " + report.Features(s.Needs) + ", so it moves no tier."
	}
	for _, seen := range []map[string]string{s.Evidence.Recorded, s.Evidence.Reported} {
		for provider := range seen {
			row.Seen[provider] = s.Evidence.For(provider)
		}
	}
	names := []string{s.Name}
	for _, fault := range s.Script.Faults {
		names = append(names, fault.Name)
	}
	words := slices.Concat(names[1:], s.Script.Dialects, []string{s.Good})
	for _, other := range otherWords {
		if slices.ContainsFunc(names, other.name.MatchString) {
			words = append(words, other.words)
		}
	}
	row.Words = strings.Join(words, " ")
	return row
}
