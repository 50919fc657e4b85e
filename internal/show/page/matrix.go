package page

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"html/template"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/matrix"
)

// MatrixScript opens and filters the cells of a matrix. A page that takes in a matrix's <main> needs it.
//
//go:embed matrix.mjs
var MatrixScript string

type matrixView struct {
	*matrix.Result
	// Grade, if set, sums up someone's own agent, in place of the ranks and causes.
	Grade                         template.HTML
	RankNote, ScoreNote, ModeNote string
	SharedCauses                  template.HTML
	Views                         []tableView
	Reports                       template.JS
}

type tableView struct {
	*matrix.Table
	// Heading is empty for a table that stands alone.
	Heading               string
	RankTable, ScoreTable template.HTML
	// Causes holds a list for each path.
	Causes  []template.HTML
	Classes []classView
	Columns int
}

type classView struct {
	Name   string
	Scored bool
	Rows   []scenarioRow
}

type scenarioRow struct {
	*scenario.Scenario
	Seen string
	// Cells holds, for each path, one cell for each mode.
	Cells [][]cellButton
}

type cellButton struct {
	record.Cell
	// Index is the cell's place in the result, and so among the reports.
	Index     int
	Symbol    string
	Inherited bool
}

// Matrix is the page of a matrix, where each cell opens to its findings and its wire.
func Matrix(result *matrix.Result) []byte {
	view := matrixView{
		Result: result, RankNote: report.RankNote, ScoreNote: report.ScoreNote, ModeNote: report.ModeNote(result.Modes),
		SharedCauses: report.SharedCauses(result).HTML(2), Reports: cellReports(result),
	}
	firstCell := 0
	for _, table := range result.Tables {
		made := newTableView(table, result.Like, firstCell)
		made.RankTable = tableHTML(report.RankTable(result.Rank(table)))
		if len(result.Tables) > 1 {
			made.Heading = table.Title()
		}
		view.Views, firstCell = append(view.Views, made), firstCell+len(table.Cells)
	}
	return Scripted("relay: the matrix", "<main>"+render("matrix", view)+"</main>", MatrixScript, "")
}

func tableHTML(table doc.Table) template.HTML {
	var d doc.Doc
	d.Table(table)
	return d.HTML(2)
}

// newTableView lays out a table whose first cell has the given place in the result.
func newTableView(table *matrix.Table, like string, firstCell int) tableView {
	view := tableView{Table: table, ScoreTable: tableHTML(report.ScoreTable(table)), Columns: len(table.Paths) + 1}
	for p := range table.Scores {
		view.Causes = append(view.Causes, report.Causes(table, p).HTML(3))
	}
	index := firstCell
	for s, played := range table.Scenarios {
		if last := len(view.Classes) - 1; last < 0 || view.Classes[last].Name != played.Class {
			view.Classes = append(view.Classes, classView{Name: played.Class, Scored: played.Scored()})
		}
		row := scenarioRow{Scenario: played, Seen: played.Evidence.For(like), Cells: make([][]cellButton, len(table.Paths))}
		for p := range table.Paths {
			for _, cell := range table.At(s, p) {
				row.Cells[p] = append(row.Cells[p], cellButton{
					Cell: cell, Index: index, Symbol: strings.Replace(report.Symbol(cell), ".", "·", 1), Inherited: cell.Own() != cell.Verdict,
				})
				index++
			}
		}
		class := &view.Classes[len(view.Classes)-1]
		class.Rows = append(class.Rows, row)
	}
	return view
}

// cellReports renders every cell's report, as JSON. Reports repeat one another, so each is
// cut into pieces, each distinct piece is stored once, and a report lists its pieces' numbers.
func cellReports(result *matrix.Result) template.JS {
	var store struct {
		Pieces  []string `json:"pieces"`
		Reports [][]int  `json:"reports"`
	}
	numbers := map[string]int{}
	for _, cell := range result.Cells {
		var pieces []int
		for piece := range strings.SplitSeq(seams.Replace(string(cellReport(result, cell))), "\x00") {
			number, known := numbers[piece]
			if !known {
				number = len(store.Pieces)
				numbers[piece], store.Pieces = number, append(store.Pieces, piece)
			}
			pieces = append(pieces, number)
		}
		store.Reports = append(store.Reports, pieces)
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(store) // strings and numbers always encode
	// The text is escaped, so each < opens one of the template's own tags.
	return template.JS(strings.ReplaceAll(out.String(), "</", `<\/`))
}

// seams marks where reports tend to part: at a section, a body, a request's field or message, and an event.
// No report holds the marker, since render escapes control characters.
var seams = strings.NewReplacer(
	"<section", "\x00<section", "<details", "\x00<details", "<pre", "\x00<pre",
	"\n  \"", "\x00\n  \"", "\n    {\n", "\x00\n    {\n", "\n\ndata:", "\x00\n\ndata:", "\n\nevent:", "\x00\n\nevent:",
)

func cellReport(result *matrix.Result, cell record.Cell) template.HTML {
	view := struct {
		record.Cell
		Report template.HTML
		Wire   []body
	}{Cell: cell, Report: report.Cell(result, cell).HTML(2)}
	if cell.Run != nil {
		if output := cell.Run.Output; output != nil {
			view.Wire = []body{newBody("stdout", output.Stdout, cellBodyLimit), newBody("stderr", output.Stderr, cellBodyLimit)}
		}
		for i, exchange := range cell.Run.Wire {
			view.Wire = slices.Concat(view.Wire, exchangeBodies(i+1, exchange, cellBodyLimit))
		}
	}
	return render("cell", view)
}
