// Package diff says what changed between two stored results of matrix, or two of grade.
//
//	result, err := diff.Files("before.json", "after.json")
//	fmt.Println(result.Failures(), "cells got worse")
package diff

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/judge/gate"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/matrix"
)

// A Result lists what differs between two results.
type Result struct {
	Format int `json:"format"`
	// Of is the command that wrote both: "matrix" or "grade".
	Of        string    `json:"of"`
	Versions  []Version `json:"versions"`
	Changes   []Change  `json:"changes"`
	Unchanged int       `json:"unchanged"`
	// paths holds those of the new result of a matrix.
	paths []record.PathInfo
}

// A Change is a cell whose verdict or finding codes differ, or that only one result has.
type Change struct {
	Scenario string         `json:"scenario"`
	Class    string         `json:"class"`
	Path     string         `json:"path"`
	API      string         `json:"api"`
	Stream   bool           `json:"stream"`
	Before   record.Verdict `json:"before"`
	After    record.Verdict `json:"after"`
	// The codes of each side's findings are sorted, and each stands once.
	BeforeCodes []record.Code `json:"before_codes"`
	AfterCodes  []record.Code `json:"after_codes"`
	Kind        Kind          `json:"kind"`
	// Fails is true for a broken cell, unless its scenario is advisory.
	Fails bool `json:"fails_gate"`
	// Reason says why the cell is, or else was, not judged.
	Reason string `json:"reason,omitempty"`
	Again  string `json:"again,omitempty"`
	// Findings and Precedent are those of the new result.
	Findings  []record.Finding  `json:"findings,omitempty"`
	Precedent *record.Precedent `json:"precedent,omitempty"`
}

// Now returns the cell as the new result has it.
func (c Change) Now() record.Cell {
	return record.Cell{
		Scenario: c.Scenario, Class: c.Class, Path: c.Path, API: c.API, Stream: c.Stream, Verdict: c.After,
		Findings: c.Findings, Precedent: c.Precedent, Again: c.Again,
	}
}

// Absent stands for the verdict of a cell that a result does not have.
const Absent record.Verdict = "absent"

// A Kind sorts changes.
type Kind string

// The kinds.
const (
	Broken  Kind = "broken"  // it would fail the gate, with the old result as the baseline
	Fixed   Kind = "fixed"   // it failed, and now passes
	Changed Kind = "changed" // it differs in any other way
	Added   Kind = "added"   // only the new result has it
	Removed Kind = "removed" // only the old result has it
)

// Failures counts the changes that fail the gate.
func (r *Result) Failures() (count int) {
	for _, change := range r.Changes {
		if change.Fails {
			count++
		}
	}
	return count
}

// AddPrecedents gives each failure of a path what a published matrix knows of it. A grade has stored its own.
func (r *Result) AddPrecedents(published func() *matrix.Result) {
	for i, c := range r.Changes {
		if info, found := named(r.paths, c.Path); found && c.After.Failed() && c.After != Absent {
			r.Changes[i].Precedent = published().Precedent(info.Name, info.Version, c.Now())
		}
	}
}

// Worst returns the worst failure that is new in a cell of both results, or else a pass that is no longer judged.
// One that fails the gate comes before any other.
func (r *Result) Worst() (worst Change, found bool) {
	isNew := func(c Change) bool {
		isNewCode := func(code record.Code) bool { return !slices.Contains(c.BeforeCodes, code) }
		return c.Kind == Broken ||
			c.After == c.Before && c.After.Failed() && slices.ContainsFunc(c.AfterCodes, isNewCode)
	}
	candidates := slice.Keep(r.Changes, isNew)
	if len(candidates) == 0 {
		return worst, false
	}
	for _, preferred := range []func(Change) bool{
		func(c Change) bool { return c.Fails }, func(c Change) bool { return c.After.Failed() },
	} {
		if slices.ContainsFunc(candidates, preferred) {
			candidates = slice.Keep(candidates, preferred)
		}
	}
	return slices.MinFunc(candidates, func(a, b Change) int { return matrix.CompareFailures(a.Now(), b.Now()) }), true
}

// Unseen returns the scored cells that the old result judged, and that the new one lacks.
func (r *Result) Unseen() []Change {
	return slice.Keep(r.Changes, func(c Change) bool {
		return c.Kind == Removed && c.Before != record.Skip && c.Class != scenario.Advisory
	})
}

// Files compares the results in two files.
func Files(oldFile, newFile string) (*Result, error) {
	before, err := read(oldFile)
	if err != nil {
		return nil, err
	}
	after, err := read(newFile)
	if err != nil {
		return nil, err
	}
	if err := checkAlike(before, after); err != nil {
		return nil, err
	}
	r := &Result{Format: record.Format, Of: after.command(), Versions: versions(before, after), Changes: []Change{}}
	r.paths = after.Paths
	for _, now := range after.Cells {
		was, found := before.byKey[after.keyOf(now)]
		if !found {
			was.Verdict = Absent
		}
		r.add(was, now)
	}
	for _, was := range before.Cells {
		if _, found := after.byKey[before.keyOf(was)]; !found {
			r.add(was, after.standIn(was))
		}
	}
	return r, nil
}

func checkAlike(before, after *stored) error {
	inBefore := func(c record.Cell) bool { _, found := before.byKey[after.keyOf(c)]; return found }
	switch oldAPI, newAPI := before.Cells[0].API, after.Cells[0].API; {
	case before.command() != after.command():
		return fmt.Errorf("%s is a result of %s, and %s of %s: compare two results of one command",
			before.file, before.command(), after.file, after.command())
	case after.command() == ofGrade && oldAPI != newAPI:
		return fmt.Errorf("the agent speaks %.80q in %s and %.80q in %s, where the same names stand for other bytes: "+
			"grade both on one API", oldAPI, before.file, newAPI, after.file)
	case !slices.ContainsFunc(after.Cells, inBefore):
		return fmt.Errorf("%s and %s have no cell in common: play the same paths, scenarios, APIs and modes in both",
			before.file, after.file)
	}
	return nil
}

// standIn takes the place of a cell that s lacks. If its path was wanted but could not run, that is a skip.
func (s *stored) standIn(was record.Cell) record.Cell {
	now := record.Cell{
		Scenario: was.Scenario, Class: was.Class, Path: was.Path, API: was.API, Stream: was.Stream, Verdict: Absent,
	}
	if info, found := named(s.Missing, was.Path); found {
		now.Verdict, now.Reason = record.Skip, info.Fix
	}
	return now
}

func (r *Result) add(was, now record.Cell) {
	change := Change{
		Scenario: now.Scenario, Class: now.Class, Path: now.Path, API: now.API, Stream: now.Stream,
		Before: was.Verdict, After: now.Verdict, BeforeCodes: codesOf(was), AfterCodes: codesOf(now),
		Kind: kindOf(was.Verdict, now.Verdict), Reason: cmp.Or(now.Reason, was.Reason), Again: now.Again,
		Findings: now.Findings, Precedent: now.Precedent,
	}
	if change.Before == change.After && slices.Equal(change.BeforeCodes, change.AfterCodes) {
		r.Unchanged++
		return
	}
	change.Fails = change.Kind == Broken && now.Class != scenario.Advisory
	r.Changes = append(r.Changes, change)
}

func kindOf(before, after record.Verdict) Kind {
	switch {
	case before == Absent:
		return Added
	case after == Absent:
		return Removed
	case before.Failed() && after == record.Pass:
		return Fixed
	case GotWorse(before, after):
		return Broken
	}
	return Changed
}

// GotWorse asks the strictest gate, with a baseline of one cell.
func GotWorse(before, after record.Verdict) bool {
	if after == record.Pass {
		return false // the gate would fail a fix too, for its stale baseline
	}
	const name = "cell"
	known := &gate.Baseline{}
	if before.Failed() {
		known.Failures = map[string]record.Verdict{name: before}
	} else if before == record.Pass {
		known.Passes = []string{name}
	}
	return gate.Gate{FailOn: record.Loud, Known: known}.Rule(record.Cell{Scenario: name, Verdict: after}).Fails
}

func codesOf(c record.Cell) []record.Code {
	codes := []record.Code{}
	for _, finding := range c.Findings {
		codes = append(codes, finding.Code)
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}
