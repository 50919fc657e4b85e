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
	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/base/suggest"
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
	Listen      string    `placeholder:"ADDR" help:"Keep the stub at http://ADDR/v1, for a gateway, or an agent that is a running service. The command asks that one question."`
	FinalTool   string    `placeholder:"NAME" help:"The agent ends with a call of this tool, not with text."`
	Framework   string    `placeholder:"NAME" help:"The agent's framework, as relay paths names it, or NAME@VERSION. A failure then gets its known remedy. By default the requests' headers say."`
	Quick       bool      `help:"Play only the essential scenarios, and those that show most of the silent failures known in the agent's API and mode."`
	Scenario    []string  `sep:"none" placeholder:"S" help:"A scenario's name or file (default: all of the agent's API). A file's own calls are really run."`
	Like        providers `sep:"none" placeholder:"PROVIDER" help:"The standard scenarios, the faults, and what this provider, or the one in this recording, has been seen to do. It repeats."`
	Stdin       string    `placeholder:"TEXT" help:"Feed this text to the agent."`
	FollowUps   bool      `help:"The command takes further prompts: each start answers RELAY_PROMPT in the conversation that RELAY_SESSION names. After a pause, it gets approve or reject in RELAY_DECISION and no prompt. {prompt}, {session} and {decision} stand for them too."`
	Answer      string    `placeholder:"TEXT" help:"The model's last reply, for an agent that needs a structured one, or the arguments of --final-tool. Put {marker} in a field that it prints."`
	ErrorText   string    `placeholder:"REGEXP" help:"What the agent prints when it reports a failure and still exits with 0."`
	ToolLog     string    `placeholder:"FILE" help:"The file to which the agent's tools append their runs, if they cannot use the one named in RELAY_TOOL_LOG."`
	Timeout     *duration `placeholder:"TIME" help:"The time limit of each start of the agent, or of each request to a gateway (default 30s)."`
	Jobs        int       `default:"1" placeholder:"N" help:"How many scenarios are played at once (default 1)."`
	JSON        bool      `name:"json" help:"Write JSON, with the evidence for each cell that is no pass."`
	HTML        htmlFlags `embed:""`
	Logs        logFlags  `embed:""`

	FailOn   string `group:"In CI" enum:"silent,loud" default:"silent" placeholder:"VERDICT" help:"The mildest verdict that fails: silent (default) or loud."`
	Baseline string `group:"In CI" placeholder:"FILE" help:"Known failures. A new one fails the run, and so do a listed one that passes and a pass that is now a skip."`
	Update   bool   `group:"In CI" help:"Write this run's failures to the baseline. Its comments stay."`
	JUnit    string `group:"In CI" name:"junit" placeholder:"FILE" help:"Also write the result as JUnit XML."`
	Markdown string `group:"In CI" placeholder:"FILE" help:"Also write a summary for a pull request. It leads with the worst failure that the baseline lacks."`

	projectFlags `embed:""`
	gatewayFlags `embed:""`

	// known is the baseline, and inputs lists the other files that were read.
	known  *gate.Baseline
	inputs []string
}

func (*gradeCommand) Help() string {
	return `It starts the command once for each scenario, with dummy keys, and is its HTTP(S) proxy. A request to a
model goes to the stub whatever its host, and other hosts outside the machine are refused. It follows the API
that the agent speaks, such as chat completions or Messages. With neither --call nor --mcp, it lists the
agent's tools.

If the agent's tools append a JSON line for each run to the file named in RELAY_TOOL_LOG, what really ran is judged too.

The agent really runs the calls that you name. A --gated-call runs only if the agent fails to ask first, or
with --follow-ups, where relay approves it.

With --gateway, it grades a program that translates between APIs, and compares what the two sides mean.

Exit status: 1 if a scenario is silent, crash or hang; 2 if nothing was graded, or the gate could not see
what it exists for.

Examples:

  relay grade -- python agent.py
  relay grade --call 'get_weather={"city":"Paris"}' --call 'get_time={}' -- python agent.py
  relay grade --gated-call 'refund={"order":"test"}' --scenario approval-pending -- python agent.py
  relay grade --quick --mcp -- my-cli --mcp-server '{mcp_url}'
  relay grade --listen 127.0.0.1:8099 --call 'get_time={}' -- curl -sS --fail-with-body localhost:8000/ask
  relay grade --listen 127.0.0.1:8099 --gateway http://localhost:4000/v1 --api messages --model test
  relay grade --call 'get_time={}' --baseline relay-baseline.yaml --update --save -- node agent.mjs
  relay grade --markdown summary.md`
}

// notRepeated lists the flags that do not bear on one cell.
var notRepeated = slices.Concat(choosers, oneRunOnly,
	[]string{"jobs", "json", "html", "baseline", "junit", "markdown", "logs"})

type progressFunc func(done, total int, name string)

func (g *gradeCommand) Run(c *console, parsed *kong.Context) error {
	result, err := g.play(c, parsed)
	if err != nil {
		return g.saveNoGrade(c, err)
	}
	updating := g.Update && result.Graded() > 0
	if updating {
		result.Accept()
	}
	printed := c.emit(g.JSON, result, func(int) doc.Doc { return report.Grade(result) })
	failed := []error{g.Logs.save()}
	if updating {
		failed = append(failed, g.update(c, result))
	}
	if g.Save && result.Graded() > 0 {
		failed = append(failed, g.saveProject(c, parsed))
	} else if g.Save {
		c.notef("%s is not written until something is graded", g.file())
	}
	failed = append(failed, g.saveSummary(func() doc.Doc { return report.Gate(result) }))
	if len(result.Cells) > 0 {
		failed = append(failed,
			g.HTML.output().save(func() []byte { return page.Grade(result) }),
			output{g.JUnit, junitReport}.save(func() []byte { return junit.Grade(result) }))
	}
	return cmp.Or(errors.Join(printed, saving(failed...)), gradeGate(result))
}

func (g *gradeCommand) play(c *console, parsed *kong.Context) (*grade.Result, error) {
	if err := cmp.Or(g.readProject(parsed), g.checkSubject(parsed)); err != nil {
		return nil, err
	}
	if g.Save {
		if _, err := g.projectText(parsed); err != nil {
			return nil, err
		}
	}
	play, progress := g.gradeAgent, doc.NewProgress(c.stderr)
	if g.Gateway != "" {
		play = g.gradeGateway
	}
	defer progress.Done()
	return play(c, parsed, func(done, total int, name string) {
		progress.Showf("%d of %d scenarios: %s", done, total, name)
	})
}

func (g *gradeCommand) saveSummary(summary func() doc.Doc) error {
	return output{g.Markdown, gateSummary}.save(func() []byte { return []byte(summary().Markdown(3)) })
}

// saveNoGrade returns what kept a grade from running, and puts it in the summary, which may be all that is read.
func (g *gradeCommand) saveNoGrade(c *console, cause error) error {
	if g.Markdown == "" || c.ctx.Err() != nil || g.checkFiles() != nil {
		return cause
	}
	shown := secret.HideIn(grade.Options{Command: g.Command}.Secrets(), cause.Error())
	return errors.Join(cause, g.saveSummary(func() doc.Doc { return report.NoGrade(errors.New(shown)) }))
}

func (g *gradeCommand) update(c *console, result *grade.Result) error {
	if err := g.known.Update(g.Baseline, result.Records()); err != nil {
		return err
	}
	c.notef("wrote the baseline %s", g.Baseline)
	return nil
}

func (g *gradeCommand) gradeAgent(c *console, parsed *kong.Context, progress progressFunc) (*grade.Result, error) {
	options, err := g.options()
	if err != nil {
		return nil, err
	}
	options.Flags, options.Progress, options.Keep = flagsToRepeat(parsed, notRepeated...), progress, g.Logs.keeper()
	if notice := options.Notice(); notice != "" {
		c.notef("%s", notice)
	}
	result, err := grade.Run(c.ctx, options)
	if err == nil {
		result.AddPrecedents(published)
	}
	return result, err
}

func (g *gradeCommand) options() (o grade.Options, err error) {
	o = grade.Options{
		Command: g.Command, AllowHosts: g.AllowHost, Named: g.Scenario, Stdin: g.Stdin, FollowUps: g.FollowUps,
		Answer: g.Answer, ToolLog: g.ToolLog, Timeout: g.timeout(), Jobs: g.Jobs,
		FailOn: g.failOn(), ErrorText: g.ErrorText,
	}
	o.MCP, o.Listen, o.FinalTool, o.Quick, o.Updating = g.MCP, g.Listen, g.FinalTool, g.Quick, g.Update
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
	if g.Framework != "" {
		if o.Framework, err = grade.ParseFramework(g.Framework, published()); err != nil {
			return o, err
		}
	}
	if o.Scenarios, err = g.scenarios(scenario.OfGrade()); err != nil {
		return o, err
	}
	o.SkipAdvisory = g.skipsAdvisory()
	if len(o.Calls) == 0 && len(g.Scenario) == 0 && !g.MCP {
		o.Scenarios = nil
	}
	if sameFile(g.ToolLog, g.Baseline) {
		return o, errors.New("--tool-log needs a file of its own")
	}
	err = errors.Join(g.readBaseline(), o.Check(), grade.CheckToolLog(g.ToolLog), g.checkFiles())
	o.Baseline = g.known
	return o, err
}

func (g *gradeCommand) timeout() time.Duration {
	return time.Duration(*cmp.Or(g.Timeout, new(duration(grade.DefaultTimeout))))
}

func (g *gradeCommand) skipsAdvisory() bool { return len(g.Scenario) == 0 && g.Like.String() == "" }

func (g *gradeCommand) failOn() record.Verdict { return record.Verdict(g.FailOn) }

// scenarios returns those that the flags ask for. Own holds the ones that only this kind of grade has.
func (g *gradeCommand) scenarios(own []*scenario.Scenario) (chosen []*scenario.Scenario, _ error) {
	isOwn := func(name string) bool { return slices.Contains(scenario.Names(own), name) }
	if others := slice.Drop(g.Scenario, isOwn); len(others) > 0 || len(g.Scenario) == 0 || len(g.Like) > 0 {
		asked, err := g.Like.choose(others)
		if err != nil {
			return nil, cmp.Or(mistyped(others, own), err)
		}
		chosen, g.inputs = asked.scenarios, asked.files
	}
	if g.Quick && len(g.Like) > 0 {
		return nil, errors.New("--quick and --like each choose the scenarios: give one of them")
	} else if g.Quick {
		own = append(scenario.Catalogue(), own...)
	}
	for _, s := range own {
		wanted := g.Quick || len(g.Scenario) == 0 || len(g.Like) > 0 || slices.Contains(g.Scenario, s.Name)
		if wanted && !slices.Contains(scenario.Names(chosen), s.Name) {
			chosen = append(chosen, s)
		}
	}
	return chosen, nil
}

// mistyped returns an error if one of some names is nearest to a scenario that only this kind of grade has.
func mistyped(typed []string, own []*scenario.Scenario) error {
	known := scenario.Names(append(scenario.Catalogue(), own...))
	for _, name := range typed {
		if !strings.ContainsAny(name, `./\`) && slices.Contains(scenario.Names(own), suggest.Nearest(name, known)) {
			return suggest.Unknown("scenario", name, known)
		}
	}
	return nil
}

func (g *gradeCommand) readBaseline() (err error) {
	if g.Baseline != "" {
		g.known, err = gate.ReadBaseline(g.Baseline, g.Update)
	} else if g.Update {
		err = errors.New("--update needs --baseline FILE")
	}
	return err
}

func (g *gradeCommand) checkFiles() error {
	inputs := append(g.inputs, g.ToolLog)
	outputs := []output{{g.JUnit, junitReport}, {g.Markdown, gateSummary}, g.HTML.output(), g.Logs.output()}
	if g.Save {
		outputs = append(outputs, output{g.file(), readFirst})
	}
	if g.Update {
		outputs = append(outputs, output{g.Baseline, readFirst})
	} else {
		inputs = append(inputs, g.Baseline)
	}
	return checkOutputs(inputs, outputs...)
}

func gradeGate(result *grade.Result) error {
	if red := result.Red(); red != nil {
		return gateFailure{fmt.Errorf("%w: %s", red, safe.Clip(strings.Join(result.Failures(), ", "), 300))}
	}
	return result.Inconclusive()
}
