package page

import (
	"fmt"
	"slices"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/cost"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/study/bench"
)

// Cost is the page of a benchmark.
func Cost(byAPI ...*bench.Result) []byte {
	return Document("relay: what each path costs", "<h1>What each path costs</h1>"+cost.Report(byAPI...).HTML(2))
}

// PublishedCost is the page of the benchmark that comes with relay, for the named paths or else all.
// It says so if those paths, or the API that is wanted, were not measured.
func PublishedCost(published *bench.Result, paths []string, api string) []byte {
	var d doc.Doc
	d.Text(doc.Faint, 0, fmt.Sprintf("Measured on %s, on the API %s, with the versions below.",
		published.Date, published.API))
	if api != published.API {
		d.Text(doc.Warn, 0, "No figures are published for "+api+". A short bench measures it.")
	}
	for _, path := range paths {
		if !slices.ContainsFunc(published.Paths, func(info record.PathInfo) bool { return info.Name == path }) {
			d.Text(doc.Warn, 0, "No figures are published for "+path+".")
		}
	}
	d.Append(cost.Overview(published, paths))
	return Document("relay: the published costs", "<h1>The published costs</h1>"+d.HTML(2))
}
