package page

import (
	"slices"
	"time"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/grade"
	"github.com/relay/relay/internal/study/matrix"
	"github.com/relay/relay/internal/wire/apis"
)

// Grade is the page of a matrix whose one column is someone's own agent or gateway.
func Grade(r *grade.Result) []byte {
	api, _ := apis.Named(r.API)
	column, modes, cells := "your agent", []bool{r.Stream}, r.Records()
	if r.ProviderAPI != "" {
		column, modes, cells = "your gateway", []bool{false, true}, inBothModes(r)
	}
	for i := range cells {
		cells[i].Path = column
	}
	table := &matrix.Table{
		API: api, Paths: []record.PathInfo{{Name: column}}, Scenarios: r.Scenarios,
		Modes: modes, Cells: cells,
	}
	result := &matrix.Result{
		Date: time.Now().UTC().Format(time.DateOnly), Scope: r.Agent, APIs: []string{r.API},
		Paths: table.Paths, Scenarios: r.Scenarios, Modes: table.Modes, Cells: cells, Tables: []*matrix.Table{table},
	}
	return explorer{
		Result: result, Title: "The grade", Origin: "Played on " + result.Date, Grade: report.Gate(r).HTML(2),
	}.document()
}

// inBothModes returns two cells for each scenario of a gateway's grade, with a skip for one that was not played.
func inBothModes(r *grade.Result) (cells []record.Cell) {
	for _, s := range r.Scenarios {
		played := slice.Keep(r.Records(), func(c record.Cell) bool { return c.Scenario == s.Name })
		for _, stream := range []bool{false, true} {
			c := played[max(0, slices.IndexFunc(played, func(c record.Cell) bool { return c.Stream == stream }))]
			if c.Stream != stream {
				c = record.Cell{
					Scenario: c.Scenario, Class: c.Class, API: c.API, ProviderAPI: c.ProviderAPI, Stream: stream,
					Verdict: record.Skip, Reason: "it was not played in this mode",
				}
			}
			cells = append(cells, c)
		}
	}
	return cells
}
