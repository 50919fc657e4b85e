package matrix

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire/apis"
)

// A stored is a matrix of the whole catalogue, without its runs. It is JSON Lines, so that it diffs well:
// this, and then each cell that was played and is more than a plain pass.
type stored struct {
	Date  string            `json:"date"`
	Paths []record.PathInfo `json:"paths"`
	// Lines holds the size of each path, by API and name.
	Lines map[string]map[string]record.Lines `json:"lines"`
	// Played names the scenarios of each API, so that one that was added since is not taken for a pass.
	Played map[string][]string `json:"played"`
}

// Store writes a matrix of the whole catalogue, on every API, for [Restore]. It needs only what JSON holds.
func (r *Result) Store() []byte {
	head := stored{
		Date: r.Date, Paths: r.Paths, Lines: map[string]map[string]record.Lines{}, Played: map[string][]string{},
	}
	for _, c := range r.Cells {
		if !slices.Contains(head.Played[c.API], c.Scenario) {
			head.Played[c.API] = append(head.Played[c.API], c.Scenario)
		}
	}
	for _, score := range r.Scores {
		if head.Lines[score.API] == nil {
			head.Lines[score.API] = map[string]record.Lines{}
		}
		head.Lines[score.API][score.Path] = score.LOC
	}
	var out bytes.Buffer
	lines := json.NewEncoder(&out)
	lines.SetEscapeHTML(false)
	_ = lines.Encode(head) // these types always encode
	for _, c := range r.Cells {
		if c.Again != "" && (c.Verdict != record.Pass || len(c.Findings) > 0 || c.Flagged || c.Guarded || c.Recovered) {
			c.Again, c.Attempts = "", nil // those are of one machine on one day
			_ = lines.Encode(c)
		}
	}
	return out.Bytes()
}

type cellKey struct {
	scenario, path, api string
	stream              bool
}

// Restore returns a stored matrix. Its cells have no runs. A scenario that it did not play is a skip.
func Restore(data []byte) (*Result, error) { return RestorePart(data, scenario.Catalogue()) }

// RestorePart is [Restore] for some scenarios of the catalogue, which is quicker.
func RestorePart(data []byte, scenarios []*scenario.Scenario) (*Result, error) {
	lines := json.NewDecoder(bytes.NewReader(data))
	var head stored
	err := lines.Decode(&head)
	notable := map[cellKey]record.Cell{}
	for err == nil && lines.More() {
		var c record.Cell
		err = lines.Decode(&c)
		notable[cellKey{c.Scenario, c.Path, c.API, c.Stream}] = c
	}
	if err != nil {
		return nil, fmt.Errorf("the stored matrix is damaged: %w", err)
	}
	r := Plan{
		Selection: selection.Selection{Scenarios: scenarios, APIs: apis.All},
	}.layOut(slices.Clone(head.Paths))
	r.Date = head.Date
	for _, t := range r.Tables {
		api := t.API.Info().Name
		for p, info := range t.Paths {
			for s, played := range t.Scenarios {
				for m, stream := range t.Modes {
					c, known := notable[cellKey{played.Name, info.Name, api, stream}]
					if !known {
						c = record.Cell{
							Scenario: played.Name, Path: info.Name, API: api, Stream: stream,
							Verdict: record.Pass,
						}
						if !slices.Contains(head.Played[api], played.Name) {
							c.Verdict, c.Reason = record.Skip, "the scenario is newer than these results"
						}
					}
					if reason := cmp.Or(t.unplayed(info, stream), played.Unplayable(t.API, stream)); reason != "" {
						c.Verdict, c.Reason = record.Skip, reason
					} else {
						c.Again = t.again(played, info, stream)
					}
					c.Class = played.ClassIn(t.API, stream)
					t.At(s, p)[m] = c
				}
			}
			t.Scores[p] = t.score(p, head.Lines[api][info.Name])
		}
	}
	r.join()
	return r, nil
}
