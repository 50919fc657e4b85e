package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/study/diff"
)

// Diff reports what an upgrade broke, fixed and otherwise changed. It leads with the worst new failure.
func Diff(r *diff.Result) (d doc.Doc) {
	if c, found := r.Worst(); found {
		title := fmt.Sprintf("%s, %s (%s): %s", safe.Clip(c.Path, 40), c.Scenario, record.Manner(c.API, c.Stream),
			withCodes(c.After, c.AfterCodes))
		notes := []string{"before: " + withCodes(c.Before, c.BeforeCodes)}
		if c.After == record.Skip {
			notes = append(notes, "it is no longer judged: "+c.Reason)
		} else if c.Class == scenario.Advisory {
			notes = append(notes, "advisory: it never fails the gate")
		}
		addLead(&d, title, c.Now(), notes...)
	}
	if len(r.Versions) > 0 {
		d.Heading(1, doc.Bold, "Versions")
		table := doc.Table{Head: []string{"path", "part", "before", "after"}}
		for _, v := range r.Versions {
			table.Add(v.Path, v.Part, v.Before, v.After)
		}
		d.Table(table)
		d.Gap()
	}
	var counts []string
	for _, section := range []struct {
		kind  diff.Kind
		title string
		add   func(*doc.Doc, []diff.Change)
	}{
		{diff.Broken, "Broken", addChanges},
		{diff.Fixed, "Fixed", addChanges},
		{diff.Changed, "Otherwise changed", addChanges},
		{diff.Added, "Only in the new result", addOneSided},
		{diff.Removed, "Only in the old result", addOneSided},
	} {
		changes := slice.Keep(r.Changes, func(c diff.Change) bool { return c.Kind == section.kind })
		if len(changes) > 0 {
			d.Heading(1, doc.Bold, section.title)
			section.add(&d, changes)
			d.Gap()
			counts = append(counts, fmt.Sprintf("%d %s", len(changes), strings.ToLower(section.title)))
		}
	}
	if len(counts) == 0 {
		d.Linef(doc.Bold, "No change in %s.", safe.Count(r.Unchanged, "cell"))
	} else {
		d.Linef(doc.Bold, "Cells: %s, %d unchanged.", strings.Join(counts, ", "), r.Unchanged)
	}
	return d
}

// addChanges gives a scenario one row where both modes changed alike. Each reason for a skip stands once, below.
func addChanges(d *doc.Doc, changes []diff.Change) {
	table := doc.Table{Head: []string{"path", "API", "scenario", "mode", "before", "after"}}
	var reasons []string
	allButMode := func(c diff.Change) string {
		return fmt.Sprintf("%q", []any{c.Path, c.API, c.Scenario, c.Before, c.BeforeCodes, c.After, c.AfterCodes})
	}
	for _, alike := range groupChanges(changes, allButMode) {
		c, name, mode := alike[0], alike[0].Scenario, "both"
		if len(alike) == 1 {
			mode = record.ModeName(c.Stream)
		}
		if c.Class == scenario.Advisory {
			name += " (advisory)"
		}
		row := table.Add(safe.Clip(c.Path, 40), c.API, name, mode, withCodes(c.Before, c.BeforeCodes),
			withCodes(c.After, c.AfterCodes))
		row[len(row)-1].Style = doc.StyleOf(c.After)
		for _, c := range alike {
			if c.Reason != "" {
				reasons = append(reasons, c.Path+" skips: "+c.Reason)
			}
		}
	}
	d.Table(table)
	for _, reason := range slice.Distinct(reasons) {
		d.Text(doc.Faint, 2, reason)
	}
}

// addOneSided gives a row to each verdict of a path, since a whole path or API may have come or gone.
func addOneSided(d *doc.Doc, changes []diff.Change) {
	verdictOf := func(c diff.Change) record.Verdict {
		if c.Kind == diff.Added {
			return c.After
		}
		return c.Before
	}
	const mostNamed = 3
	table := doc.Table{Head: []string{"path", "API", "verdict", "cells", "scenarios"}, Numbers: []int{3}}
	for _, alike := range groupChanges(changes,
		func(c diff.Change) string { return fmt.Sprintf("%q", []any{c.Path, c.API, verdictOf(c)}) }) {
		var names []string
		for _, c := range alike {
			names = append(names, c.Scenario)
		}
		names = slice.Distinct(names)
		listed := strings.Join(names[:min(len(names), mostNamed)], ", ")
		if len(names) > mostNamed {
			listed += fmt.Sprintf(" and %d more", len(names)-mostNamed)
		}
		c := alike[0]
		table.Add(safe.Clip(c.Path, 40), c.API, string(verdictOf(c)), fmt.Sprint(len(alike)),
			listed)[2].Style = doc.StyleOf(verdictOf(c))
	}
	d.Table(table)
}

// groupChanges gathers the changes that share a key, with the groups of one path side by side.
func groupChanges(changes []diff.Change, keyOf func(diff.Change) string) [][]diff.Change {
	groups := groupBy(changes, keyOf)
	slices.SortStableFunc(groups, func(a, b []diff.Change) int { return strings.Compare(a[0].Path, b[0].Path) })
	return groups
}

func withCodes(verdict record.Verdict, codes []record.Code) string {
	parts := []string{string(verdict)}
	for _, code := range codes {
		parts = append(parts, string(code))
	}
	return strings.Join(parts, ", ")
}
