package matrix

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/record"
)

// Markdown is the whole result as a page.
func (r *Result) Markdown() string {
	var page strings.Builder
	fmt.Fprintf(&page, "# Findings\n\n%s %d scenarios ran on %d paths. Advisory scenarios are shown and not scored.\n\n", Scope, len(r.Scenarios), len(r.Paths))
	fmt.Fprintf(&page, "## Scores\n\n%s\n%s\n\n## Silent failures, by cause\n", r.ScoreTable(), ScoreNote)
	for p := range r.Paths {
		r.writeCauses(&page, p)
	}
	fmt.Fprintf(&page, "\n## Every cell\n\n%s\n\n%s\n", r.ModeNote(), safe.Fence("text", Legend))
	header := []string{"scenario", "class"}
	for _, info := range r.Paths {
		header = append(header, safe.Markdown(info.Name))
	}
	if r.Like != "" {
		header = append(header, "seen in "+r.Like)
	}
	var rows [][]string
	for s, played := range r.Scenarios {
		row := []string{safe.Markdown(played.Name), played.Class}
		for p := range r.Paths {
			symbols := ""
			for _, c := range r.At(s, p) {
				symbols += Symbol(c)
			}
			row = append(row, "`"+symbols+"`")
		}
		if r.Like != "" {
			row = append(row, safe.Markdown(played.Evidence.For(r.Like)))
		}
		rows = append(rows, row)
	}
	page.WriteString(Table(header, rows) + "\n## What was run\n\n")
	rows = nil
	for _, info := range r.Paths {
		framework := info.Framework + " " + info.Version
		if info.Framework == "" {
			framework = "none"
		}
		rows = append(rows, escaped(info.Name, framework, info.Constructor, info.Adapter, info.Runtime, info.Note))
	}
	page.WriteString(Table([]string{"path", "framework", "constructor", "model adapter", "runtime", "note"}, rows))
	for _, info := range r.Missing {
		fmt.Fprintf(&page, "\nLeft out: %s\n", safe.Markdown(info.Fix))
	}
	return page.String()
}

// ScoreTable is the scores in Markdown.
func (r *Result) ScoreTable() string {
	var rows [][]string
	for _, score := range r.Scores {
		row := escaped(ScoreRow(score)...)
		row[1] = "**" + row[1] + "**"
		rows = append(rows, row)
	}
	return Table(ScoreHeader, rows)
}

func (r *Result) writeCauses(page *strings.Builder, p int) {
	name := r.Paths[p].Name
	fmt.Fprintf(page, "\n### %s\n\n", safe.Markdown(name))
	if len(r.Scores[p].Silent) == 0 {
		page.WriteString("None in a scored scenario.\n")
	}
	for _, cause := range r.Scores[p].Silent {
		fmt.Fprintf(page, "- **%s.** Shown by %s.", safe.Markdown(cause.Title), safe.Markdown(strings.Join(cause.Scenarios, ", ")))
		if cause.Where != "" {
			fmt.Fprintf(page, " %s Source: %s. Setting that avoids it: %s",
				safe.Markdown(cause.Why), safe.Markdown(cause.Where), safe.Markdown(cmp.Or(cause.Avoid, "none is known.")))
		}
		page.WriteString("\n")
	}
	var advisory []string
	for s, played := range r.Scenarios {
		if !played.Scored() && slices.ContainsFunc(r.At(s, p), func(c record.Cell) bool { return c.Own() == record.Silent }) {
			advisory = append(advisory, played.Name)
		}
	}
	if advisory != nil {
		fmt.Fprintf(page, "\nSilent in advisory scenarios, not scored: %s.\n", safe.Markdown(strings.Join(advisory, ", ")))
	}
}

func escaped(texts ...string) []string {
	for i, text := range texts {
		texts[i] = safe.Markdown(text)
	}
	return texts
}

// Table lays out cells that are already Markdown.
func Table(header []string, rows [][]string) string {
	var table strings.Builder
	table.WriteString("| " + strings.Join(header, " | ") + " |\n" + strings.Repeat("|---", len(header)) + "|\n")
	for _, row := range rows {
		table.WriteString("| " + strings.Join(row, " | ") + " |\n")
	}
	return table.String()
}
