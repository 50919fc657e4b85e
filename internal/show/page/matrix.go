package page

import (
	"html/template"
	"maps"
	"regexp"
	"slices"
	"strings"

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
	Grade                 template.HTML
	RankNote              string
	RankCaveats, Ranks    template.HTML
	Verdicts              []record.Verdict
	Index, Reports, Wires blob
}

// An index is all that the script needs to rank, filter and draw the grid. types.d.ts mirrors it.
type index struct {
	APIs      []string        `json:"apis"`
	Modes     []bool          `json:"modes"`
	Like      string          `json:"like"`
	Providers []string        `json:"providers"`
	Impacts   []matrix.Impact `json:"impacts"`
	Harms     []matrix.Harm   `json:"harms"`
	Scenarios []indexRow      `json:"scenarios"`
	Columns   []indexColumn   `json:"columns"`
}

type indexRow struct {
	Name  string `json:"name"`
	Class string `json:"class"`
	About string `json:"about"`
	// Words holds all else by which a search finds it.
	Words string `json:"words"`
	// Seen words the evidence from each provider. Anywhere is true if any provider may do it.
	Seen     map[string]string `json:"seen"`
	Anywhere bool              `json:"anywhere"`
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
	// Counts has [matrix.Standing.Counts] for each provider, and under "" for all. It is nil if the path lacks the API.
	Counts map[string][]int `json:"counts"`
	Causes []indexCause     `json:"causes"`
	// Heirs is [matrix.Table.Heirs]: a provider may show a cause in an heir alone.
	Heirs map[string][]string `json:"heirs"`
	// Symbols has a character for each scenario and mode, a space where there is no cell. Codes has the findings, by the same places.
	Symbols string         `json:"symbols"`
	Codes   map[int]string `json:"codes"`
}

type indexCause struct {
	matrix.Cause
	Remedy string `json:"remedy"`
}

// Matrix is the page of a matrix: an explorer in which each cell opens to its findings and its wire.
func Matrix(result *matrix.Result) []byte {
	return explorer{Result: result, Title: "The matrix", Origin: "Played on " + result.Date}.document()
}

// Published is [Matrix] for the results that come with relay. They have no wires. The notes stand below the ranking.
func Published(result *matrix.Result, notes ...string) []byte {
	return explorer{Result: result, Notes: notes, Title: "The published results", Origin: "Played on " + result.Date + ", with the versions below"}.document()
}

func (e explorer) document() []byte {
	e.Verdicts = []record.Verdict{record.Pass, record.Loud, record.Silent, record.Crash, record.Hang, record.Skip}
	if e.Grade == "" {
		var ranks doc.Doc
		for _, t := range e.Tables {
			ranks.Heading(1, doc.Bold, t.Title())
			ranks.Table(report.RankTable(e.Rank(t)))
		}
		e.RankNote, e.RankCaveats, e.Ranks = report.RankNote, report.RankCaveats(e.Result).HTML(2), ranks.HTML(2)
	}
	cells := newCellStore()
	e.Index = plainBlob(e.index(cells))
	e.Reports, e.Wires = packedBlob(cells.reports), packedBlob(cells.wires)
	return Scripted("relay: "+strings.ToLower(e.Title), "<main>"+render("matrix", e)+"</main>", Bundle(Scripts()...), "")
}

func (e explorer) index(cells *cellStore) index {
	made := index{APIs: e.APIs, Modes: e.Modes, Like: e.Like, Impacts: matrix.Impacts, Harms: matrix.Harms, Providers: []string{}, Columns: []indexColumn{}}
	rows := map[string]int{}
	for i, s := range e.Scenarios {
		row := newIndexRow(s)
		rows[s.Name], made.Scenarios, made.Providers = i, append(made.Scenarios, row), slices.AppendSeq(made.Providers, maps.Keys(row.Seen))
	}
	slices.Sort(made.Providers)
	made.Providers = slices.Compact(made.Providers)
	shared := e.Shared()
	for _, t := range e.Tables {
		for p, info := range t.Paths {
			column := indexColumn{
				Path: info.Name, API: t.API.Info().Name, Default: info.DefaultAPI == t.API.Info().Name, Language: info.Language,
				Tested: strings.TrimPrefix(info.Version, "v"), About: report.Describe(info, t.API.Info().Name), Causes: []indexCause{}, Codes: map[int]string{},
			}
			if info.Framework == "" {
				column.Tested = "no framework"
			}
			if e.Grade == "" && info.Speaks(column.API) {
				column.addScore(t, p, shared, made.Providers)
			}
			symbols := []byte(strings.Repeat(" ", len(e.Scenarios)*len(e.Modes)))
			cells.addColumn()
			for s, played := range t.Scenarios {
				for m, c := range t.At(s, p) {
					place := rows[played.Name]*len(e.Modes) + m
					symbols[place] = report.Symbol(c)[0]
					for _, finding := range c.Findings {
						column.Codes[place] = strings.TrimSpace(column.Codes[place] + " " + string(finding.Code))
					}
					cells.add(place, e.Result, c)
				}
			}
			column.Symbols = string(symbols)
			made.Columns = append(made.Columns, column)
		}
	}
	return made
}

func (c *indexColumn) addScore(t *matrix.Table, p int, shared []matrix.Shared, providers []string) {
	c.Lines, c.Counts = t.Scores[p].LOC.String(), map[string][]int{"": t.Counts(p, shared, nil)}
	c.Heirs = t.Heirs(p)
	for _, provider := range providers {
		c.Counts[provider] = t.Counts(p, shared, func(s *scenario.Scenario) bool { return s.ExpectedOf(provider) })
	}
	for _, cause := range t.Scores[p].Causes() {
		c.Causes = append(c.Causes, indexCause{cause, report.Remedy(cause)})
	}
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
	row := indexRow{Name: s.Name, Class: s.Class, About: s.About, Seen: map[string]string{}, Anywhere: s.ExpectedOf("")}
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
