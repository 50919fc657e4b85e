package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/study/hunt"
	"github.com/relay/relay/internal/wire/apis"
)

// Hunt reports each find, and then how each path fared.
func Hunt(r *hunt.Result) (d doc.Doc) {
	for _, find := range r.Finds {
		addFind(&d, find)
		d.Gap()
	}
	table := doc.Table{Head: []string{"path", "runs", "failed", "finds", ""}, Numbers: []int{1, 2, 3}}
	for _, path := range r.Paths {
		note := path.Skipped
		if path.Unrepeatable > 0 {
			note = safe.Count(path.Unrepeatable, "failure") + " did not repeat"
		}
		if note == "" && r.Like != "" && len(path.Dialects) == 0 {
			note = "no dialect of " + r.Like + " is known in this API"
		}
		table.Add(inAPI(path.Name, path.API), strconv.Itoa(path.Runs), strconv.Itoa(path.Failed),
			strconv.Itoa(path.Finds), note)
	}
	d.Table(table)
	d.Gap()
	scope := "within the API's documented behaviour"
	if r.Like != "" {
		scope = "with the dialects of " + r.Like
	}
	summary := fmt.Sprintf("%s from seed %d, %s.", safe.Count(len(r.Finds), "find"), r.Seed, scope)
	if r.Interrupted {
		summary += " The hunt was stopped early."
	} else if len(r.Finds) == 0 {
		summary += " To look further, change --seed, raise --runs or add --like PROVIDER."
	}
	d.Text(doc.Plain, 0, summary)
	return d
}

// inAPI adds the API to a label, unless it is the default.
func inAPI(label, api string) string {
	if api == apis.Default.Info().Name {
		return label
	}
	return label + ", " + api
}

func addFind(d *doc.Doc, f hunt.Find) {
	mode, label := record.ModeName(f.Stream), "needs: "
	if f.BothModes {
		mode = "JSON and streamed"
	}
	if !f.Minimal {
		label = "not fully shrunk: "
	}
	d.Line(
		doc.Span{Text: fmt.Sprintf("%s, %s: ", inAPI(f.Path, f.API), mode), Style: doc.Bold},
		doc.Span{Text: fmt.Sprintf("%s (%s)", f.Code, f.Verdict), Style: doc.StyleOf(f.Verdict)},
		doc.Span{Text: fmt.Sprintf(", first in run %d", f.Run), Style: doc.Faint},
	)
	d.Text(doc.Plain, 2, label+strings.Join(f.Needs, "; ")+"\n"+f.Detail)
	if f.Again != "" {
		d.Linef(doc.Faint, "  again: %s", f.Again)
	}
}
