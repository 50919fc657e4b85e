// Package cell turns runs into cells: it skips what never reached an agent, and
// marks the findings that a scenario's control earns too.
package cell

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
)

// A Player plays a scenario to one agent, and reports whether its behaviour reached it.
// It may return a run whose verdict is Skip, with the reason.
type Player func(context.Context, *scenario.Scenario) (run record.Run, reached bool, err error)

// A Column is one agent in one mode. It plays each scenario once, and is safe for concurrent use.
type Column struct {
	path   string
	stream bool
	play   Player
	cells  sync.Map
}

// NewColumn returns a Column for the agent that play runs.
func NewColumn(path string, stream bool, play Player) *Column {
	return &Column{path: path, stream: stream, play: play}
}

// Skip returns the cell of a scenario that is not played.
func (c *Column) Skip(s *scenario.Scenario, reason string) record.Cell {
	return record.Cell{
		Scenario: s.Name, Class: s.Class, Path: c.path, Stream: c.stream,
		Verdict: record.Skip, Findings: []record.Finding{}, Reason: reason,
	}
}

// Cell plays a scenario, and its control too if there is a failure to explain.
func (c *Column) Cell(ctx context.Context, s *scenario.Scenario) (record.Cell, error) {
	once, _ := c.cells.LoadOrStore(s, sync.OnceValues(func() (record.Cell, error) { return c.make(ctx, s) }))
	return once.(func() (record.Cell, error))()
}

func (c *Column) make(ctx context.Context, s *scenario.Scenario) (record.Cell, error) {
	if !s.Allows(c.stream) {
		if c.stream {
			return c.Skip(s, "it happens only in a JSON reply"), nil
		}
		return c.Skip(s, "it happens only in a stream"), nil
	}
	run, reached, err := c.play(ctx, s)
	if err != nil {
		return record.Cell{}, err
	}
	made := c.Skip(s, run.Reason)
	made.Verdict, made.Findings, made.Run = run.Verdict, append(made.Findings, run.Findings...), &run
	if s.Control != nil && made.Verdict.Failed() {
		control, err := c.Cell(ctx, s.Control)
		if err != nil {
			return record.Cell{}, err
		}
		inherit(&made, control)
	}
	if !reached && made.Own() == record.Pass {
		skipped := c.Skip(s, "the behaviour never reached the agent")
		if made.Verdict.Failed() {
			skipped.Reason += ", which had already failed as in " + s.Control.Name
		}
		skipped.Run = &run
		return skipped, nil
	}
	return made, nil
}

func inherit(made *record.Cell, control record.Cell) {
	for i, finding := range made.Findings {
		at := slices.IndexFunc(control.Findings, func(earned record.Finding) bool {
			return earned.Code == finding.Code && record.Worse(earned.Verdict, finding.Verdict) == earned.Verdict
		})
		if at >= 0 {
			made.Findings[i].Inherited = cmp.Or(control.Findings[at].Inherited, control.Scenario)
		}
	}
}
