package lab

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
)

// A Player plays a scenario to one agent. It may return [Skipped].
type Player func(context.Context, *scenario.Scenario) (Result, error)

// A Column turns the runs of one agent in one API and mode into cells, in which a finding that the scenario's
// control earns too is marked as inherited. It plays each scenario once, and is safe for concurrent use.
type Column struct {
	// Races has it play a scenario that sets off a race as often as that asks, until a run fails.
	Races bool

	path   string
	api    wire.API
	stream bool
	play   Player
	cells  sync.Map
}

// NewColumn returns a Column for the agent that play runs.
func NewColumn(path string, api wire.API, stream bool, play Player) *Column {
	return &Column{path: path, api: api, stream: stream, play: play}
}

// Skip returns the cell of a scenario that is not played.
func (c *Column) Skip(s *scenario.Scenario, reason string) record.Cell {
	return record.Cell{
		Scenario: s.Name, Class: s.ClassIn(c.api, c.stream), Path: c.path, API: c.api.Info().Name, Stream: c.stream,
		Verdict: record.Skip, Findings: []record.Finding{}, Reason: reason,
	}
}

// Cell plays a scenario, and its control too if there is a failure to explain.
func (c *Column) Cell(ctx context.Context, s *scenario.Scenario) (record.Cell, error) {
	once, _ := c.cells.LoadOrStore(s, sync.OnceValues(func() (record.Cell, error) { return c.make(ctx, s) }))
	return once.(func() (record.Cell, error))()
}

func (c *Column) make(ctx context.Context, s *scenario.Scenario) (record.Cell, error) {
	if reason := s.Unplayable(c.api, c.stream); reason != "" {
		return c.Skip(s, reason), nil
	}
	result, attempts, err := c.settle(ctx, s)
	if err != nil {
		return record.Cell{}, err
	}
	made := c.Skip(s, result.Reason)
	made.Run, made.Attempts, made.TurnedOnBy = new(result.Run), attempts, result.Skip.Remedy
	if made.Suspected = result.Skip.Suspected; result.Verdict == record.Skip {
		return made, nil
	}
	findings := append([]record.Finding{}, result.Findings...)
	if s.Control != nil && result.Verdict.Failed() {
		control, err := c.Cell(ctx, s.Control)
		if err != nil {
			return record.Cell{}, err
		}
		inherit(findings, control)
		if result.Unreached && (record.Cell{Verdict: result.Verdict, Findings: findings}).Own() == record.Pass {
			made.Reason = NeverReached + ", which had already failed as in " + s.Control.Name
			return made, nil
		}
	}
	made.Verdict, made.Findings, made.Flagged = result.Verdict, findings, result.Flagged
	made.Refused = result.Verdict == record.Loud && s.IsOrdinaryOn(c.api) &&
		slices.ContainsFunc(result.Exchanges, func(e wire.Exchange) bool { return e.Failed(record.Rejected) })
	made.Guarded = result.Verdict == record.Pass && result.RefusedCalls > 0
	made.Recovered = result.Verdict == record.Pass && s.Script.Retries && result.recovered()
	return made, nil
}

// confirmations is how many further runs must go by without it, before a hang is put down to the machine.
const confirmations = 5

// settle is the one policy for playing a cell again. A failure that may be the machine's doing counts if it happens
// twice. It returns the run that counts and, if one was in doubt, the verdicts of all.
func (c *Column) settle(ctx context.Context, s *scenario.Scenario) (counts Result, attempts []record.Verdict, _ error) {
	due, doubted := 1, false
	if c.Races {
		if due = max(s.Tries, 1); stragglers(s, c.api) != nil {
			due = max(due, stragglerTries)
		}
	}
	for len(attempts) < due {
		result, err := c.play(ctx, s)
		inDoubt := result.PlayAgain && result.Verdict != record.Pass
		attempts = append(attempts, result.Verdict)
		switch {
		case err != nil || ctx.Err() != nil:
			return result, nil, err
		case inDoubt && doubted:
			return result, attempts, nil
		case inDoubt:
			due, doubted = max(due, len(attempts)+confirmations), true
		case result.Verdict != record.Pass && !doubted:
			return result, nil, nil
		case counts.Verdict == "" || record.Worse(counts.Verdict, result.Verdict) != counts.Verdict:
			counts = result
		}
	}
	if !doubted {
		attempts = nil
	}
	return counts, attempts, nil
}

func inherit(findings []record.Finding, control record.Cell) {
	for i, finding := range findings {
		at := slices.IndexFunc(control.Findings, func(earned record.Finding) bool {
			return earned.Code == finding.Code && record.Worse(earned.Verdict, finding.Verdict) == earned.Verdict
		})
		if at >= 0 {
			findings[i].Inherited = cmp.Or(control.Findings[at].Inherited, control.Scenario)
		}
	}
}
