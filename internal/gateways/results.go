package gateways

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/study/grade"
)

const resultsFile = "results.jsonl"

// Results are a gateway's record. In its file, they stand on the first line, and each of the Cells on one of its own.
type Results struct {
	Version string `json:"version"`
	Date    string `json:"date"`
	// Played counts the cells of each pair, by its name.
	Played map[string]int `json:"played"`
	// Cells holds those that are no pass.
	Cells []Cell `json:"-"`
}

// A Cell is what stays the same when a [record.Cell] is played again.
type Cell struct {
	Pair
	Scenario string         `json:"scenario"`
	Stream   bool           `json:"stream"`
	Verdict  record.Verdict `json:"verdict"`
	// Codes are those of the findings that fail it.
	Codes []record.Code `json:"codes,omitempty"`
	// Inherited names the scenario that has the same findings, if one does.
	Inherited string `json:"inherited,omitempty"`
	// Ordinary is true if the provider, working normally, sends such replies every day, or the client such requests.
	Ordinary bool `json:"ordinary,omitempty"`
	// Refused and Reason are as in [record.Cell].
	Refused bool   `json:"refused,omitempty"`
	Reason  string `json:"reason,omitempty"`
}

func (c Cell) String() string {
	return fmt.Sprintf("%s, %s (%s): %s %v", c.Pair, c.Scenario, record.ModeName(c.Stream), c.Verdict, c.Codes)
}

// CellsOf returns those of a result that are no pass.
func CellsOf(r *grade.Result) (cells []Cell) {
	ordinary := map[string]bool{}
	for _, s := range r.Scenarios {
		ordinary[s.Name] = slices.Contains(s.OrdinaryOn, r.ProviderAPI)
	}
	for _, c := range r.Cells {
		if c.Verdict == record.Pass {
			continue
		}
		made := Cell{
			Pair: Pair{c.API, c.ProviderAPI}, Scenario: c.Scenario, Stream: c.Stream, Verdict: c.Verdict,
			Ordinary: ordinary[c.Scenario], Refused: c.Refused, Reason: c.Reason,
		}
		for _, finding := range c.Findings {
			if finding.Verdict.Failed() {
				made.Codes = append(made.Codes, finding.Code)
			}
			if finding.Verdict == c.Verdict && c.Own() != c.Verdict {
				made.Inherited = finding.Inherited
			}
		}
		cells = append(cells, made)
	}
	return cells
}

// PinnedVersion returns the one that install.sh installs.
func (g *Gateway) PinnedVersion(root fs.FS) (string, error) {
	data, err := fs.ReadFile(root, g.File(g.Pinned))
	pattern, invalid := regexp.Compile(g.VersionPattern)
	if err = errors.Join(err, invalid); err != nil {
		return "", err
	}
	if found := pattern.FindSubmatch(data); len(found) == 2 {
		return string(found[1]), nil
	}
	return "", fmt.Errorf("version_pattern finds no version in %s", g.File(g.Pinned))
}

// Record plays every route, and replaces the gateway's results in the repository at root.
func (g *Gateway) Record(ctx context.Context, root string, played func(Pair)) error {
	version, err := g.PinnedVersion(os.DirFS(root))
	if err != nil {
		return err
	}
	running, err := g.Start(ctx, root)
	if err != nil {
		return err
	}
	defer running.Stop()
	g.Results = Results{Version: version, Date: time.Now().UTC().Format(time.DateOnly), Played: map[string]int{}}
	for _, route := range g.Routes {
		result, err := running.Play(ctx, route, nil)
		if err != nil {
			return err
		}
		g.Results.Played[route.String()] = len(result.Cells)
		g.Results.Cells = append(g.Results.Cells, CellsOf(result)...)
		played(route.Pair)
	}
	var text bytes.Buffer
	lines := json.NewEncoder(&text)
	err = lines.Encode(g.Results)
	for _, c := range g.Results.Cells {
		err = errors.Join(err, lines.Encode(c))
	}
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(root, g.File(resultsFile)), text.Bytes())
}

// readResults finds none for a gateway that is yet to be played.
func (g *Gateway) readResults(root fs.FS) error {
	data, err := fs.ReadFile(root, g.File(resultsFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	lines := json.NewDecoder(bytes.NewReader(data))
	for err = errors.Join(err, lines.Decode(&g.Results)); err == nil && lines.More(); {
		var c Cell
		err = lines.Decode(&c)
		g.Results.Cells = append(g.Results.Cells, c)
	}
	return err
}
