package publish

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/matrix"
)

// pathPage tells a framework's maintainer what was found, the worst first.
func pathPage(r *matrix.Result, info record.PathInfo) (d doc.Doc) {
	d.Heading(1, doc.Bold, info.Name)
	built := "No framework"
	if info.Framework != "" {
		built = fmt.Sprintf("%s %s, through %s", info.Framework, info.Version, info.Constructor)
	}
	d.Text(doc.Plain, 0, fmt.Sprintf("%s, on %s. Its streamed text is read from %s. "+
		"Played on %s, against a scripted provider. %s", built, info.Runtime, info.Streaming, r.Date, info.Note))
	d.Text(doc.Plain, 0, behindNote([]record.PathInfo{info}))
	d.Table(apiTable(r, info))
	d.Line(doc.Span{
		Text: "The figures count scored scenarios. " +
			"The causes below are model-labelled, and no maintainer has confirmed them. See the",
	},
		doc.Span{Text: "method", Link: "../method.md"}, doc.Span{Text: "and the"},
		doc.Span{Text: "ranking.", Link: "../findings.md"})
	d.Append(ownAbilities(r, info))

	all, isRaw := matrix.Findings(info.Name, r.Tables...), func(f matrix.Finding) bool { return f.Raw }
	findings := slice.Drop(all, isRaw)
	if len(all) == 0 {
		d.Heading(2, doc.Bold, "Causes")
		d.Text(doc.Plain, 0, "No scored scenario makes it fail silently or crash.")
	}
	for i, f := range findings {
		if i == 0 || f.Impact != findings[i-1].Impact {
			title := f.String()
			d.Heading(2, doc.Bold, strings.ToUpper(title[:1])+title[1:])
		}
		addFinding(&d, f, info.Name)
	}
	for i, f := range slice.Keep(all, isRaw) {
		if i == 0 {
			d.Heading(2, doc.Bold, "With raw schemas only")
			d.Text(doc.Plain, 0, "A typed tool does not meet these, so no tier counts them. "+
				"One with a raw JSON Schema does, as from an MCP server.")
		}
		addFinding(&d, f, info.Name)
	}
	if advisory := matrix.AdvisoryFindings(info.Name, r.Tables...); advisory != nil {
		d.Heading(2, doc.Bold, "Advisory, not scored")
		for _, f := range advisory {
			d.Item(0, doc.Span{Text: f.Title + ":"}, doc.Span{Text: f.Where, Style: doc.Mono},
				doc.Span{Text: "— shown by " + shownBy(f) + "."})
		}
	}
	addScenarios(&d, r, info.Name, "Flagged", report.Flagged, func(c record.Cell) bool { return c.Flagged })
	addScenarios(&d, r, info.Name, "Loud failures",
		"It stops or complains where a good loop carries on, or its error does not name the problem.",
		func(c record.Cell) bool { return c.Own() == record.Loud })
	addScenarios(&d, r, info.Name, "Passes that it owes to the tool",
		"It hands arguments that are cut or malformed to the tool, as raw text. relay's tools refuse those; "+
			"yours must too.",
		func(c record.Cell) bool { return c.Guarded })
	return d
}

func apiTable(r *matrix.Result, info record.PathInfo) doc.Table {
	table := doc.Table{
		Head:    []string{"API", "model adapter", "tier", "pass", "flagged", "loud", "silent", "crash/hang", "lines"},
		Numbers: []int{3, 4, 5, 6, 7},
	}
	for _, t := range r.Tables {
		p := t.Column(info.Name)
		if p < 0 {
			continue
		}
		score := t.Scores[p]
		row, n := []string{score.API, info.AdapterOn(score.API), string(score.Tier)}, score.Scenarios
		if len(info.APIs) > 1 && score.API == info.DefaultAPI {
			row[0] += " (default)"
		}
		for _, figure := range []int{
			n[record.Pass], score.Flagged, n[record.Loud], n[record.Silent], n[record.Crash] + n[record.Hang],
		} {
			row = append(row, strconv.Itoa(figure))
		}
		table.Add(append(row, score.LOC.String())...)
	}
	return table
}

func addFinding(d *doc.Doc, f matrix.Finding, path string) {
	d.Heading(3, doc.Bold, f.Title)
	d.Line(doc.Span{Text: f.Where, Style: doc.Mono}, doc.Span{Text: "— " + f.Why + " " + report.Remedy(f.Cause)})
	d.Line(doc.Span{Text: "Shown by " + shownBy(f) + ":"}, doc.Span{Text: f.Again(path), Style: doc.Mono})
}

// shownBy lists a finding's scenarios, and then its APIs.
func shownBy(f matrix.Finding) string {
	var scenarios, apis []string
	for _, shown := range f.Showings {
		for _, name := range shown.Scenarios {
			if !slices.Contains(scenarios, name) {
				scenarios = append(scenarios, name)
			}
		}
		if api := shown.Table.API.Info().Name; !slices.Contains(apis, api) {
			apis = append(apis, api)
		}
	}
	return strings.Join(scenarios, ", ") + " (" + strings.Join(apis, ", ") + ")"
}

// addScenarios adds a section with the scored scenarios in which a path has a chosen cell, if there are any.
func addScenarios(d *doc.Doc, r *matrix.Result, path, title, meaning string, chosen func(record.Cell) bool) {
	var lists []string
	counts := func(c record.Cell) bool { return c.Class != scenario.Advisory && chosen(c) }
	for _, t := range r.Tables {
		var names []string
		for s, played := range t.Scenarios {
			if p := t.Column(path); p >= 0 && slices.ContainsFunc(t.At(s, p), counts) {
				names = append(names, played.Name)
			}
		}
		if names != nil {
			lists = append(lists, "On "+t.API.Info().Name+": "+strings.Join(names, ", ")+".")
		}
	}
	if lists == nil {
		return
	}
	d.Heading(2, doc.Bold, title)
	d.Text(doc.Plain, 0, meaning)
	for _, list := range lists {
		d.Item(0, doc.Span{Text: list})
	}
}
