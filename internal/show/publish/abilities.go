package publish

import (
	"cmp"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/matrix"
	"github.com/relay/relay/spec"
)

// abilitiesAnchor is that of the heading report.AbilitiesTitle.
const abilitiesAnchor = "approvals-restarts-and-further-agents"

// abilities sets the paths side by side in the scenarios that need a feature.
func abilities(r *matrix.Result) (d doc.Doc) {
	d.Heading(2, doc.Bold, report.AbilitiesTitle)
	d.Text(doc.Plain, 0, "Each path on all its APIs, with the lines of its default one. "+report.AbilitiesNote+
		" A path's page names its interface for each feature, and says why it lacks the others.")
	table := report.AbilityTable(r.Paths, r.Tables...)
	for _, row := range table.Rows {
		row[0].Link, row[0].Anchor = pageOf("findings", row[0].Text), abilitiesAnchor
	}
	d.Table(table)
	return d
}

// ownAbilities says how a path does each thing that only some can, or why it cannot.
func ownAbilities(r *matrix.Result, info record.PathInfo) (d doc.Doc) {
	d.Heading(2, doc.Bold, report.AbilitiesTitle)
	d.Text(doc.Plain, 0,
		"The tiers and figures above leave these scenarios out. Their causes stand below, with the others.")
	table := doc.Table{Head: []string{"feature", "result", "its interface, or why it has none"}}
	for _, ability := range report.Abilities(r.Tables...) {
		how := cmp.Or(info.Features[ability], info.Lacks[ability], "it names none")
		table.Add(string(ability), "", how)[1] = report.AbilityCell(info, ability, r.Tables...)
	}
	d.Table(table)
	if warning := info.Features[spec.AtLeastOnce]; warning != "" {
		d.Text(doc.Plain, 0, "Its docs warn that a tool may run again after a pause: "+warning)
	}
	return d
}
