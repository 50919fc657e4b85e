package publish

import (
	"slices"

	"github.com/relay/relay/internal/study/matrix"
)

// A finding is one of a path's causes, over all APIs. Its impact is the worst of them.
type finding struct {
	matrix.Cause
	// showings has the cause as each API shows it, the worst first.
	showings []showing
}

type showing struct {
	table *matrix.Table
	matrix.Cause
}

// findingsOf returns those that scored scenarios show, the worst first.
func findingsOf(r *matrix.Result, path string) []finding {
	return merge(r, path, func(t *matrix.Table, p int) []matrix.Cause { return t.Scores[p].Causes() })
}

// advisoryOf returns those that only advisory scenarios show.
func advisoryOf(r *matrix.Result, path string) []finding {
	scored := findingsOf(r, path)
	return slices.DeleteFunc(merge(r, path, (*matrix.Table).AdvisoryCauses), func(f finding) bool { return indexOf(scored, f.Cause) >= 0 })
}

func merge(r *matrix.Result, path string, causes func(*matrix.Table, int) []matrix.Cause) (all []finding) {
	var showings []showing
	for _, t := range r.Tables {
		if p := t.Column(path); p >= 0 {
			for _, cause := range causes(t, p) {
				showings = append(showings, showing{t, cause})
			}
		}
	}
	slices.SortStableFunc(showings, func(a, b showing) int { return a.Compare(b.Impact) })
	for _, shown := range showings {
		if at := indexOf(all, shown.Cause); at >= 0 {
			all[at].showings = append(all[at].showings, shown)
		} else {
			all = append(all, finding{shown.Cause, []showing{shown}})
		}
	}
	return all
}

func indexOf(all []finding, cause matrix.Cause) int {
	return slices.IndexFunc(all, func(f finding) bool { return f.Place() == cause.Place() })
}

// ordinaryOn names the APIs on which an ordinary reply sets it off.
func (f finding) ordinaryOn() (apis []string) {
	for _, shown := range f.showings {
		if shown.Ordinary {
			apis = append(apis, shown.table.API.Info().Name)
		}
	}
	return apis
}

// again returns the command that plays its worst cell.
func (f finding) again(path string) string {
	worst := f.showings[0]
	for _, c := range worst.table.Cells {
		if c.Path == path && c.Scenario == worst.Scenarios[0] && matrix.NeedsCause(c.Own()) {
			return c.Again
		}
	}
	return ""
}
