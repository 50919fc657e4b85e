package publish

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/matrix"
)

// ResultsFile holds the matrix that the pages were written from, from the repository's root.
const ResultsFile = "internal/show/publish/results.jsonl"

//go:embed results.jsonl
var results []byte

// Results returns the published matrix, with the versions marked that are not the newest,
// and the notes that belong below its ranking.
func Results() (r *matrix.Result, notes []string, err error) {
	if r, err = matrix.Restore(results); err != nil {
		return nil, nil, err
	}
	for _, t := range r.Tables {
		for p, info := range t.Paths {
			if behindOf(info.Name) != nil {
				t.Paths[p].Version += " " + behindMark
				t.Paths[p].Note = strings.TrimSpace(info.Note + " " + behindNote(t.Paths[p:p+1]))
			}
		}
	}
	return r, []string{behindNote(r.Paths)}, nil
}

// Field returns the published cells of every path in some scenarios. A user's own have none.
func Field(scenarios []*scenario.Scenario) (*matrix.Result, error) {
	return matrix.RestorePart(results,
		slice.Keep(scenario.Catalogue(), func(s *scenario.Scenario) bool { return slices.Contains(scenarios, s) }))
}
