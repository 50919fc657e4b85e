package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/judge/gate"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/show/junit"
	"github.com/relay/relay/internal/show/page"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/grade"
)

type gradeCommand struct {
	Command []string `arg:"" optional:"" sep:"none" help:"The agent's command, after --. In it, {base_url} stands for the stub's address, {origin} for that without /v1, and {mcp_url} for the tools of --mcp."`

	Call        []string  `sep:"none" placeholder:"NAME={…}" help:"A call that the agent may really run, many times. Two or more enable parallel calls."`
	FailingCall []string  `sep:"none" placeholder:"NAME={…}" help:"Such a call that makes its tool fail."`
	EmptyCall   []string  `sep:"none" placeholder:"NAME={…}" help:"Such a call whose result is empty."`
	GatedCall   []string  `sep:"none" placeholder:"NAME={…}" help:"A call that must not run unless it is approved. It really runs if the agent fails to ask; with --follow-ups relay also approves it."`
	Handoff     []string  `sep:"none" placeholder:"NAME={…}" help:"A call after which another agent takes over. The other flags may then name that agent's tools."`
	MCP         bool      `name:"mcp" help:"Serve each scenario's own tools over MCP, at RELAY_MCP_URL. It needs no --call, and nothing real runs."`
	AllowHost   []string  `placeholder:"HOST" help:"Let the agent reach this host outside the machine: HOST, HOST:PORT, '*.DOMAIN' or '*'. It repeats. No request to a model is passed on."`
	Listen      string    `placeholder:"ADDR" help:"Keep the stub at http://ADDR/v1, for an agent that is a running service. The command asks it one question."`
	FinalTool   string    `placeholder:"NAME" help:"The agent ends with a call of this tool, not with text."`
	Quick       bool      `help:"Play only the essential scenarios, and those that show most of the silent failures known in the agent's API and mode."`
	Scenario    []string  `sep:"none" placeholder:"S" help:"A scenario's name or file (default: all of the agent's API). A file's own calls are really run."`
	Like        providers `sep:"none" placeholder:"PROVIDER" help:"The standard scenarios, the faults, and what this provider, or the one in this recording, has been seen to do. It repeats."`
	Stdin       string    `placeholder:"TEXT" help:"Feed this text to the agent."`
	FollowUps   bool      `help:"The command takes further prompts: each start answers RELAY_PROMPT in the conversation that RELAY_SESSION names. After a pause, it gets approve or reject in RELAY_DECISION and no prompt. {prompt}, {session} and {decision} stand for them too."`
	Answer      string    `placeholder:"TEXT" help:"The model's last reply, for an agent that needs a structured one, or the arguments of --final-tool. Put {marker} in a field that it prints."`
	ErrorText   string    `placeholder:"REGEXP" help:"What the agent prints when it reports a failure and still exits with 0."`
	ToolLog     string    `placeholder:"FILE" help:"The file to which the agent's tools append their runs, if they cannot use the one named in RELAY_TOOL_LOG."`
	Timeout     *duration `placeholder:"TIME" help:"The time limit of each start of the agent (default 30s)."`
	Jobs        int       `default:"1" placeholder:"N" help:"How many agents run at once (default 1)."`
	JSON        bool      `name:"json" help:"Write JSON, with the evidence for each cell that is no pass."`
	HTML        htmlFlags `embed:""`
	Logs        logFlags  `embed:""`

	FailOn   string `group:"In CI" enum:"silent,loud" default:"silent" placeholder:"VERDICT" help:"The mildest verdict that fails: silent (default) or loud."`
	Baseline string `group:"In CI" placeholder:"FILE" help:"Known failures. A new one fails the run, and so do a listed one that passes and a pass that is now a skip."`
	Update   bool   `group:"In CI" help:"Write this run's failures to the baseline. Its comments stay."`
	JUnit    string `group:"In CI" name:"junit" placeholder:"FILE" help:"Also write the result as JUnit XML."`
}

func (*gradeCommand) Help() string {
	return `It starts the command once for each scenario, with dummy keys, and is its HTTP(S) proxy. A request to a
model goes to the stub whatever its host, and other hosts outside the machine are refused. It follows the API
that the agent speaks, such as chat completions or Messages. With neither --call nor --mcp, it lists the
agent's tools.

If the agent's tools append a JSON line for each run to the file named in RELAY_TOOL_LOG, what really ran is judged too.

The agent really runs the calls that you name. A --gated-call runs only if the agent fails to ask first, or
with --follow-ups, where relay approves it.

Exit status: 1 if a scenario is silent, crash or hang; 2 if nothing was graded, or the gate could not see
what it exists for.

Examples:

  relay grade -- python agent.py
  relay grade --call 'get_weather={"city":"Paris"}' --call 'get_time={}' -- python agent.py
  relay grade --gated-call 'refund={"order":"test"}' --scenario approval-pending -- python agent.py
  relay grade --quick --mcp -- my-cli --mcp-server '{mcp_url}'
  relay grade --listen 127.0.0.1:8099 --call 'get_time={}' -- curl -sS --fail-with-body localhost:8000/ask
  relay grade --call 'get_time={}' --baseline relay-baseline.yaml --update -- node agent.mjs`
}

func (g *gradeCommand) Run(c *console, parsed *kong.Context) error {
	options, err := g.options()
	if err != nil {
		return err
	}
	options.Flags = flagsToRepeat(parsed, "quick", "scenario", "like", "jobs", "json", "html", "baseline",
		"update", "junit", "logs")
	if notice := options.Notice(); notice != "" {
		c.notef("%s", notice)
	}
	progress := doc.NewProgress(c.stderr)
	options.Progress = func(done, total int, name string) {
		progress.Showf("%d of %d scenarios: %s", done, total, name)
	}
	options.Keep = g.Logs.keeper()
	result, err := grade.Run(c.ctx, options)
	progress.Done()
	if err != nil {
		return err
	}
	updating := g.Update && result.Graded() > 0
	if updating {
		result.Accept()
	}
	printed := c.emit(g.JSON, result, func(int) doc.Doc { return report.Grade(result) })
	failed := []error{g.Logs.save()}
	if updating {
		failed = append(failed, g.update(c, options.Baseline, result))
	}
	if len(result.Cells) > 0 {
		failed = append(failed,
			g.HTML.output().save(func() []byte { return page.Grade(result) }),
			output{g.JUnit, junitReport}.save(func() []byte { return junit.Grade(result) }))
	}
	return cmp.Or(errors.Join(printed, saving(failed...)), gradeGate(result))
}

func (g *gradeCommand) update(c *console, known *gate.Baseline, result *grade.Result) error {
	if err := known.Update(g.Baseline, result.Records()); err != nil {
		return err
	}
	c.notef("wrote the baseline %s", g.Baseline)
	return nil
}

func (g *gradeCommand) options() (o grade.Options, err error) {
	o = grade.Options{
		Command: g.Command, AllowHosts: g.AllowHost, Named: g.Scenario, Stdin: g.Stdin, FollowUps: g.FollowUps,
		Answer: g.Answer, ToolLog: g.ToolLog, Timeout: grade.DefaultTimeout, Jobs: g.Jobs,
		FailOn: record.Verdict(g.FailOn), ErrorText: g.ErrorText,
	}
	o.MCP, o.Listen, o.FinalTool, o.Quick, o.Updating = g.MCP, g.Listen, g.FinalTool, g.Quick, g.Update
	if g.Timeout != nil {
		o.Timeout = time.Duration(*g.Timeout)
	}
	for _, flag := range []struct {
		name  grade.Flag
		typed []string
	}{
		{grade.Works, g.Call}, {grade.Fails, g.FailingCall}, {grade.Empty, g.EmptyCall}, {grade.Gated, g.GatedCall},
		{grade.Handoff, g.Handoff},
	} {
		for _, typed := range flag.typed {
			call, err := grade.ParseCall(flag.name, typed)
			if err != nil {
				return o, err
			}
			o.Calls = append(o.Calls, call)
		}
	}
	asked, err := g.Like.choose(g.Scenario)
	if err != nil {
		return o, err
	}
	o.Scenarios = asked.scenarios
	o.SkipAdvisory = len(g.Scenario) == 0 && g.Like.String() == ""
	chosen := func(s *scenario.Scenario) bool { return slices.Contains(scenario.Names(o.Scenarios), s.Name) }
	if g.Quick {
		o.Scenarios = append(o.Scenarios, slices.DeleteFunc(scenario.Catalogue(), chosen)...)
	}
	if g.Quick || len(g.Scenario) == 0 || len(g.Like) > 0 {
		o.Scenarios = append(o.Scenarios, slices.DeleteFunc(scenario.OfGrade(), chosen)...)
	}
	if len(o.Calls) == 0 && len(g.Scenario) == 0 && !g.MCP {
		o.Scenarios = nil
	}
	switch {
	case g.Quick && len(g.Like) > 0:
		return o, errors.New("--quick and --like each choose the scenarios: give one of them")
	case g.Update && g.Baseline == "":
		return o, errors.New("--update needs --baseline FILE")
	case sameFile(g.ToolLog, g.Baseline):
		return o, errors.New("--tool-log needs a file of its own")
	case g.Baseline != "":
		o.Baseline, err = gate.ReadBaseline(g.Baseline, g.Update)
	}
	inputs := append(asked.files, g.ToolLog)
	outputs := []output{{g.JUnit, junitReport}, g.HTML.output(), g.Logs.output()}
	if g.Update {
		outputs = append(outputs, output{g.Baseline, readFirst})
	} else {
		inputs = append(inputs, g.Baseline)
	}
	return o, errors.Join(err, o.Check(), grade.CheckToolLog(g.ToolLog), checkOutputs(inputs, outputs...))
}

func gradeGate(result *grade.Result) error {
	switch failures := result.Failures(); {
	case len(result.Cells) == 0 && len(result.Tools) == 0:
		return errors.New("nothing was graded: the agent offers no tools. " +
			"Scenarios without calls can be named, as in --scenario http-500")
	case len(result.Cells) == 0:
		return errors.New("nothing was graded: " +
			"name the calls that the agent may run, with --call, or have relay serve the tools, with --mcp")
	case len(failures) > 0 && result.Graded() > 0:
		return gateFailure{
			fmt.Errorf("%d of %d graded scenarios fail the gate: %s",
				len(failures), result.Graded(), safe.Clip(strings.Join(failures, ", "), 300)),
		}
	case len(result.Blind) > 0:
		return errors.New("the gate is not green, since it could not see enough: " + strings.Join(result.Blind, "; "))
	case result.Graded() == 0:
		return errors.New("nothing was graded: every scenario was skipped")
	}
	return nil
}
