// Package grade plays the scenarios to any program, and judges it by the wire, its exit status and its output.
package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/judge/gate"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/provider/fence"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// DefaultTimeout limits one start of the agent.
const DefaultTimeout = 30 * time.Second

// Options say what to grade.
type Options struct {
	Command []string
	// Flags are those of the command line that bear on a cell, for its Again.
	Flags []string
	// Calls are all that the agent may be asked to run, besides the calls in the user's own scenario files.
	Calls []Call
	// MCP has relay serve each scenario's own tools, in place of Calls.
	MCP bool
	// Listen, if set, is the stub's one address. Command then asks a running service one question.
	Listen string
	// AllowHosts names the hosts outside the machine that the agent may reach, as [fence.ParseHosts] reads them.
	AllowHosts []string
	// FinalTool, if set, names the tool whose call is the agent's answer.
	FinalTool string
	// Framework, if set, is the agent's, whatever its requests say.
	Framework Framework
	// Quick leaves out the scenarios that are neither named nor among the quick ones of the agent's API.
	Quick bool
	// Scenarios may be empty, to probe the agent and list its tools.
	Scenarios []*scenario.Scenario
	// Named holds the refs of those that the user asked for. Any other is left out if the agent's API lacks it.
	Named []string
	// SkipAdvisory leaves out the scenarios that never fail the gate.
	SkipAdvisory bool
	Stdin        string
	// FollowUps says that the command answers the prompt that it is told, in the session that it is told.
	FollowUps bool
	// Answer, if set, is the model's last reply, or the arguments of FinalTool.
	Answer string
	// ErrorText, if set, is a regular expression for what the agent prints when it reports a failure.
	ErrorText string
	// ToolLog, if set, is the file to which the agent's tools append. By default each start gets a new one.
	ToolLog string
	Timeout time.Duration
	Jobs    int
	// FailOn is the mildest verdict that fails the gate.
	FailOn record.Verdict
	// Baseline holds the known failures, or is nil.
	Baseline *gate.Baseline
	// Updating says that the baseline is about to be rewritten, so that it rules on no cell.
	Updating bool
	// Keep, if set, gets the log of each run, from any goroutine.
	Keep func(eventlog.Stored)
	// Progress, if set, is called from any goroutine before each scenario.
	Progress func(done, total int, name string)
}

type grader struct {
	Options
	confinement *confinement
	secrets     secret.Set
	// fixed is nil if each start gets an address of its own.
	fixed *fixedStub
	// prefix is what the agent puts before the names of the tools that relay serves.
	prefix string
	// finalArguments fit the final tool, and finalField is the one that carries the answer.
	finalArguments map[string]any
	finalField     string
	// judgedTools mark a request as part of the conversation. With none, every request is.
	judgedTools []string
	probe       *attempt
	api         wire.API
	// prints is true if the probe's answer was on stdout, and bare if nothing else was.
	prints, bare      bool
	channel           channel
	routines, seconds sync.Map
	// logged is true once a tool has written to the log.
	logged    atomic.Bool
	warnOfLog sync.Once

	mu       sync.Mutex
	warnings []string
	// unlogged lists the calls that wrote nothing to the log.
	unlogged []string
	// misnamed lists the names in the log that are no offered tool's.
	misnamed []string
	refusals []refusal
}

func (g *grader) name() string { return safe.Command(secret.HideIn(g.secrets, g.Command)...) }

func (g *grader) streams() bool { return g.probe.Exchanges[0].Asked.Stream }

func (g *grader) warn(warning string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !slices.Contains(g.warnings, warning) {
		g.warnings = append(g.warnings, warning)
	}
}

// Check refuses options that cannot be run.
func (o Options) Check() error {
	switch {
	case len(o.Command) == 0 || o.Command[0] == "":
		return errors.New("give the agent's command after --, as in: relay grade -- python agent.py")
	case o.Jobs < 1:
		return fmt.Errorf("--jobs must be 1 or more, not %d", o.Jobs)
	case o.Jobs > 1 && o.ToolLog != "":
		return errors.New("agents that run at once cannot share one --tool-log: " +
			"drop --jobs, or let them write to the file named in " + toolLogVariable)
	case o.Jobs > 1 && o.Listen != "":
		return errors.New("one --listen address serves one scenario at a time: drop --jobs")
	case o.MCP && (len(o.Calls) > 0 || o.ToolLog != ""):
		return errors.New("with --mcp, relay calls only the tools that it serves, and sees them run: " +
			"drop the calls and --tool-log")
	case o.Listen != "" && CheckListen(o.Listen) != nil:
		return CheckListen(o.Listen)
	case o.Listen != "" && len(o.AllowHosts) > 0:
		return errors.New("with --listen, relay does not start the service: " +
			"drop --allow-host, and add the host to the service's NO_PROXY")
	case !o.MCP &&
		slices.ContainsFunc(o.Command, func(word string) bool { return strings.Contains(word, "{mcp_url}") }):
		return errors.New("the command holds {mcp_url}: add --mcp")
	case o.FinalTool != "" && slices.ContainsFunc(o.Calls, func(call Call) bool { return call.Name == o.FinalTool }):
		return fmt.Errorf("%s ends the run, so it cannot be a --call too: name another tool there", o.FinalTool)
	case o.FinalTool != "" && o.Answer != "" && !rawjson.IsObject(o.Answer):
		return errors.New(`with --final-tool, --answer gives that tool's arguments, as in '{"city":"{marker}"}'`)
	case o.Timeout <= 0:
		return errors.New("--timeout must be more than 0, since some scenarios never answer")
	case o.Answer != "" && strings.TrimSpace(o.Answer) == "":
		return errors.New("--answer is blank: give the text of the model's last reply")
	}
	for i, call := range o.Calls {
		if slices.ContainsFunc(o.Calls[:i], func(earlier Call) bool { return earlier.key() == call.key() }) {
			return fmt.Errorf("the call %s is named twice: drop one, or give it other arguments",
				safe.Clip(call.String(), 200))
		}
	}
	_, err := fence.ParseHosts(o.AllowHosts)
	return cmp.Or(judge.CheckErrorText(o.ErrorText), err, o.checkPromptWord())
}

// Run probes the agent, and then plays each scenario to it. The options must have passed Check.
// Neither the result nor the error holds a secret.
func Run(ctx context.Context, options Options) (*Result, error) {
	confined, err := confine(options)
	if err != nil {
		return nil, err
	}
	defer confined.close()
	g := &grader{Options: options, confinement: confined, secrets: options.Secrets(), warnings: []string{}}
	if g.Listen != "" {
		if g.fixed, err = listenAt(g.Listen, confined); err != nil {
			return nil, err
		}
		defer g.fixed.close()
	}
	result, err := g.run(ctx)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), errors.New(secret.HideIn(g.secrets, err.Error())))
	}
	return result.Without(g.secrets), nil
}

func (g *grader) run(ctx context.Context) (_ *Result, err error) {
	for _, call := range g.Calls {
		g.judgedTools = append(g.judgedTools, call.Name)
	}
	for _, s := range g.Scenarios {
		if s.Tools != nil {
			g.judgedTools = append(g.judgedTools, ownTools(s)...)
		}
	}
	if err := g.runProbe(ctx); err != nil {
		return nil, errors.New(strings.TrimSpace(err.Error() + "\n" + g.explain(g.refusals)))
	}
	if err := g.Baseline.Check(g.api, ""); err != nil {
		return nil, err
	} else if g.Updating {
		g.Baseline = nil
	}
	g.Scenarios = g.choose(ctx)
	result := &Result{
		Format: record.Format, Agent: g.name(), API: g.api.Info().Name, Stream: g.streams(),
		AnswerSeen: g.prints, Tools: append([]spec.Tool{}, g.probe.offered...),
		Scenarios: g.Scenarios, Framework: g.framework(),
	}
	if len(g.Calls) == 0 && !g.MCP && len(result.Tools) > 0 {
		result.Start = g.starter()
	}
	if result.Cells, err = g.playAll(ctx, result.Stream); err != nil {
		return nil, err
	}
	result.ToolLog, result.Unchecked, result.Blind = g.logged.Load(), g.unchecked(), g.blindSpots(result.Cells)
	if g.ToolLog != "" && !result.ToolLog && result.Unchecked != "" && len(g.misnamed) == 0 {
		g.warn("the agent wrote no run of its tools to " + g.ToolLog)
	}
	if result.RefusedHosts = hostsOf(g.refusals, fence.NotAllowed); len(g.refusals) > 0 {
		g.warn(g.explain(g.refusals))
	}
	result.Warnings = g.warnings
	result.Tally(g.Baseline, scenario.OfGrade())
	return result, nil
}

func (g *grader) playAll(ctx context.Context, stream bool) ([]Ruled, error) {
	column := lab.NewColumn(g.name(), g.api, stream, g.play)
	cells := make([]Ruled, len(g.Scenarios))
	var done atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(g.Jobs)
	for i, s := range g.Scenarios {
		group.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if g.Progress != nil {
				g.Progress(int(done.Load()), len(cells), s.Name)
			}
			made, err := column.Cell(ctx, s)
			cells[i] = g.rule(s, made)
			done.Add(1)
			return err
		})
	}
	return cells, group.Wait()
}

func (g *grader) rule(s *scenario.Scenario, made record.Cell) Ruled {
	c := Rule(made, g.FailOn, g.Baseline, g.again(s.Ref()))
	if !s.Allows(g.api, c.Stream) && s.Allows(g.api, !c.Stream) {
		if c.TurnedOnBy = "streaming on in the agent"; c.Stream {
			c.TurnedOnBy = "streaming off in the agent"
		}
	}
	return c
}
