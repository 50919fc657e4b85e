package page

import (
	"time"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/grade"
	"github.com/relay/relay/internal/study/matrix"
	"github.com/relay/relay/internal/wire/apis"
)

// Grade is the page of a matrix whose one column is someone's own agent.
func Grade(r *grade.Result) []byte {
	const column = "your agent"
	api, _ := apis.Named(r.API)
	cells := r.Records()
	for i := range cells {
		cells[i].Path = column
	}
	table := &matrix.Table{
		API: api, Paths: []record.PathInfo{{Name: column}}, Scenarios: r.Scenarios,
		Modes: []bool{r.Stream}, Cells: cells,
	}
	result := &matrix.Result{
		Date: time.Now().UTC().Format(time.DateOnly), Scope: r.Agent, APIs: []string{r.API},
		Paths: table.Paths, Scenarios: r.Scenarios, Modes: table.Modes, Cells: cells, Tables: []*matrix.Table{table},
	}
	return explorer{
		Result: result, Title: "The grade", Origin: "Played on " + result.Date, Grade: report.GradeSummary(r).HTML(2),
	}.document()
}
