package cost

import (
	"fmt"
	"slices"

	"github.com/relay/relay/internal/study/bench"
)

// removesSection sets each path against the plain loop of its own language. It has no rows if none of those ran.
func (r result) removesSection() section {
	s := section{
		Title: "What it removes",
		Intro: "Each path against the plain loop in its own language. Agent lines are all that an answer takes, " +
			"and the next two figures add what it takes to see the trace.",
		Head:   []string{"path", "against", "agent lines", "all lines", "tokens", "time, JSON", "streamed"},
		Labels: 2,
	}
	for _, row := range r.Rows {
		plain, streamed := r.PlainFor(row), r.rowOf(row.Path, true)
		// Lines are counted with streaming, if that was measured.
		if plain == nil || row.Plain() || (!row.Stream && streamed != nil) {
			continue
		}
		s.addRow(row.Path, plain.Path, change(plain.LOC.Agent, row.LOC.Agent), change(plain.LOC.Total, row.LOC.Total),
			change(plain.LOC.Tokens, row.LOC.Tokens), againstPlain(r.rowOf(row.Path, false)), againstPlain(streamed))
	}
	return s
}

func (r result) rowOf(path string, stream bool) *bench.Row {
	if at := slices.IndexFunc(r.Rows,
		func(row bench.Row) bool { return row.Path == path && row.Stream == stream }); at >= 0 {
		return &r.Rows[at]
	}
	return nil
}

func change(from, to int) string {
	if from == 0 || to == 0 { // the sources could not be counted
		return unknown
	}
	return fmt.Sprintf("%+d (%+.0f%%)", to-from, 100*float64(to-from)/float64(from))
}

func againstPlain(row *bench.Row) string {
	switch {
	case row == nil || row.VsPlain == nil:
		return "-"
	case !row.VsPlain.Significant:
		return "none"
	}
	return times(row.VsPlain.Ratio)
}
