package grade

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/judge/gate"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/spec"
)

// A Result is the grades of an agent, or of a gateway.
type Result struct {
	Format int    `json:"format"`
	Agent  string `json:"agent"`
	// API and Stream say how the agent asked in the probe.
	API    string `json:"api"`
	Stream bool   `json:"stream"`
	// ProviderAPI is set for a gateway. API is then that of its client, and Stream is true if only streams were played.
	ProviderAPI string `json:"provider_api,omitempty"`
	// Framework is the one that the user or the agent's requests name, if any.
	Framework Framework `json:"framework,omitzero"`
	// AnswerSeen is false for an agent that does not print the model's answer.
	AnswerSeen bool `json:"answer_seen"`
	// ToolLog is true if the agent's tools wrote to the tool log. Unchecked says what that leaves unseen, if anything.
	ToolLog   bool        `json:"tool_log"`
	Unchecked string      `json:"unchecked,omitempty"`
	Tools     []spec.Tool `json:"tools"`
	// Start is a command to start from, if no call was named.
	Start    string                 `json:"start,omitempty"`
	Counts   map[record.Verdict]int `json:"counts"`
	Warnings []string               `json:"warnings"`
	// Blind says what the gate exists for and could not see, and what would let it.
	Blind []string `json:"blind,omitempty"`
	// RefusedHosts lists the hosts outside the machine that the agent tried, and was refused.
	RefusedHosts []string `json:"refused_hosts"`
	Cells        []Ruled  `json:"cells"`
	// Scenarios holds that of each cell.
	Scenarios []*scenario.Scenario `json:"-"`
}

// A Ruled is a cell, and what the gate makes of it.
type Ruled struct {
	record.Cell
	gate.Ruling
	// Fixes says what to change for each finding's code.
	Fixes map[record.Code]string `json:"fixes,omitempty"`
	// Evidence is set for a cell that was played and is no pass.
	Evidence *Evidence `json:"evidence,omitempty"`
}

// Evidence is all that a verdict rests on.
type Evidence struct {
	// Output is nil for a gateway.
	*record.Output
	Wire []record.Exchange `json:"wire"`
	// ToolCalls holds what ran, where relay could see it.
	ToolCalls []record.ToolCall `json:"tool_calls,omitempty"`
}

// Rule has the gate rule on a cell. Again is the command that repeats it.
func Rule(made record.Cell, failOn record.Verdict, known *gate.Baseline, again string) Ruled {
	c := Ruled{Cell: made, Ruling: gate.Gate{FailOn: failOn, Known: known, Remedy: "--update removes it"}.Rule(made)}
	if run := c.Run; c.Verdict != record.Pass && run != nil && run.Task != "" {
		c.Evidence = &Evidence{Output: run.Output, Wire: run.Wire, ToolCalls: run.ToolCalls}
	}
	if c.Verdict.Failed() {
		c.Again, c.Fixes = again, map[record.Code]string{}
		for _, finding := range c.Findings {
			c.Fixes[finding.Code] = finding.Fix()
		}
	}
	return c
}

// Tally counts the verdicts, and adds the warnings of the gate and its baseline.
// Own holds the scenarios that only this kind of grade has.
func (r *Result) Tally(known *gate.Baseline, own []*scenario.Scenario) {
	r.Counts = map[record.Verdict]int{}
	for _, c := range r.Cells {
		if r.Counts[c.Verdict]++; c.Warns {
			r.Warnings = append(r.Warnings, c.Name()+": "+c.Note)
		}
	}
	r.Warnings = append(r.Warnings,
		known.Warnings(slices.Concat(r.Scenarios, scenario.Catalogue(), own, scenario.Tasks()))...)
}

// Without returns the result with the secrets hidden. That comes after judging, since a value that only happens
// to be a secret would change a verdict. For the same reason, the names that a baseline and a script rely on stay.
func (r *Result) Without(secrets secret.Set) *Result {
	clean := secret.HideIn(secrets, r)
	clean.API, clean.ProviderAPI, clean.Scenarios = r.API, r.ProviderAPI, r.Scenarios
	clean.Framework.Name = r.Framework.Name
	for i, c := range r.Cells {
		clean.Cells[i].Scenario, clean.Cells[i].Class, clean.Cells[i].API = c.Scenario, c.Class, c.API
		clean.Cells[i].ProviderAPI = c.ProviderAPI
	}
	return clean
}

// Graded counts the scenarios that were not skipped.
func (r *Result) Graded() int { return len(r.Cells) - r.Counts[record.Skip] }

// Failures names the scenarios that fail the gate.
func (r *Result) Failures() (names []string) {
	for _, c := range r.Cells {
		if c.Fails {
			names = append(names, c.Name())
		}
	}
	return names
}

// Red says how many scenarios fail the gate, or returns nil if none does or nothing was graded.
func (r *Result) Red() error {
	if failures := len(r.Failures()); failures > 0 && r.Graded() > 0 {
		return fmt.Errorf("%d of %d graded scenarios fail the gate", failures, r.Graded())
	}
	return nil
}

// Inconclusive says why the gate is not green even if no scenario fails it, or returns nil.
func (r *Result) Inconclusive() error {
	switch {
	case len(r.Cells) == 0 && len(r.Tools) == 0:
		return errors.New("nothing was graded: the agent offers no tools. " +
			"Scenarios without calls can be named, as in --scenario http-500")
	case len(r.Cells) == 0:
		return errors.New("nothing was graded: " +
			"name the calls that the agent may run, with --call, or have relay serve the tools, with --mcp")
	case len(r.Blind) > 0:
		return errors.New("the gate is not green, since it could not see enough: " + strings.Join(r.Blind, "; "))
	case r.Graded() == 0:
		return errors.New("nothing was graded: every scenario was skipped")
	}
	return nil
}

// Records returns the cells without their rulings.
func (r *Result) Records() []record.Cell {
	cells := make([]record.Cell, len(r.Cells))
	for i, c := range r.Cells {
		cells[i] = c.Cell
	}
	return cells
}

// Accept makes every failure a known one, as it is once the baseline is updated.
func (r *Result) Accept() {
	for i := range r.Cells {
		if r.Cells[i].Fails {
			r.Cells[i].Ruling = gate.Ruling{Note: "now in the baseline"}
		}
	}
}
