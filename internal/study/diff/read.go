package diff

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/textfile"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

// The commands whose results can be compared.
const (
	ofMatrix = "matrix"
	ofGrade  = "grade"
)

// stored is what a comparison needs of the JSON of matrix or grade.
type stored struct {
	Format int           `json:"format"`
	Cells  []record.Cell `json:"cells"`

	// Only matrix has these.
	Scores  []json.RawMessage `json:"scores"`
	Paths   []record.PathInfo `json:"paths"`
	Missing []record.PathInfo `json:"missing"`

	// Only grade has this.
	Agent string `json:"agent"`

	file  string
	byKey map[key]record.Cell
}

// A key says which cells of two results are the same cell.
type key struct {
	scenario, path, api string
	stream              bool
}

func (s *stored) command() string {
	if s.Agent != "" {
		return ofGrade
	}
	return ofMatrix
}

// keyOf leaves out a graded agent's command and mode, since an upgrade may change both.
func (s *stored) keyOf(c record.Cell) key {
	if s.command() == ofGrade {
		return key{scenario: c.Scenario}
	}
	return key{c.Scenario, c.Path, c.API, c.Stream}
}

func read(file string) (*stored, error) {
	data, err := limit.ReadFile(file, "a result", limit.Result)
	if err != nil {
		return nil, err
	}
	data = textfile.Decode(data)
	const fix = "give it what `relay matrix --json` or `relay grade --json` writes to stdout"
	s := &stored{file: file, byKey: map[key]record.Cell{}}
	switch err := json.Unmarshal(data, s); {
	case !json.Valid(data):
		return nil, fmt.Errorf("%s is not JSON (%w): %s", file, err, fix)
	case s.Format > record.Format:
		return nil, fmt.Errorf("%s has format %d, and this relay reads results of format %d: %s, or use a newer relay",
			file, s.Format, record.Format, fix)
	case err != nil, s.Format < 1, s.Scores == nil && s.Agent == "":
		return nil, fmt.Errorf("%s is no result of matrix or grade: %s", file, fix)
	case len(s.Cells) == 0:
		return nil, fmt.Errorf("%s has no cells: that run of %s played no scenario", file, s.command())
	}
	for i := range s.Cells {
		c := &s.Cells[i]
		c.API = cmp.Or(c.API, spec.Chat) // the first release had no other, and did not name it
		if c.Scenario == "" || !c.Verdict.Known() {
			return nil, fmt.Errorf("%s is damaged: cell %d has the scenario %.80q and the verdict %.80q; play it again",
				file, i+1, c.Scenario, c.Verdict)
		}
		if _, twice := s.byKey[s.keyOf(*c)]; twice {
			return nil, fmt.Errorf("%s has the scenario %.80q twice for %.80q: give each scenario a name of its own",
				file, c.Scenario, c.Path)
		}
		s.byKey[s.keyOf(*c)] = *c
	}
	return s, nil
}

func named(paths []record.PathInfo, name string) (record.PathInfo, bool) {
	if at := slices.IndexFunc(paths, func(info record.PathInfo) bool { return info.Name == name }); at >= 0 {
		return paths[at], true
	}
	return record.PathInfo{}, false
}
