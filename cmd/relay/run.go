package main

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/align"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/show/page"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

type runCommand struct {
	Tasks     []string `arg:"" optional:"" sep:"none" name:"task" help:"parallel, fetch or fetch-sum (default: all three), a scenario's name, or a scenario file."`
	Scenario  []string `sep:"none" placeholder:"S" help:"The same as naming it as a task."`
	Prompt    *string  `placeholder:"TEXT" help:"Ask a live model anything."`
	Path      []string `placeholder:"P" help:"A path to run, or all (default: handrolled and eino)."`
	API       []string `name:"api" placeholder:"API" help:"The API to speak: ${apis} or all (default: ${default_api})."`
	Stream    bool     `help:"Ask for streamed replies."`
	Isolated  bool     `help:"Run the paths one by one, for timing."`
	URL       string   `name:"url" placeholder:"URL" help:"The page that the fetch tasks ask for, in place of the sample page."`
	AllowHost []string `placeholder:"HOST" help:"Let live_fetch reach this private host, or HOST:PORT."`
	Tool      []string `group:"Held equal" placeholder:"NAME" help:"Offer only this tool; none offers none."`
	JSON      bool     `name:"json" help:"Write JSON."`

	HTML          htmlFlags   `embed:""`
	Logs          logFlags    `embed:""`
	Record        recordFlags `embed:""`
	providerFlags `embed:""`
	settingFlags  `embed:""`
}

func (*runCommand) Help() string {
	return `Examples:

  relay run
  relay run parallel --stream --path handrolled --path strands
  relay run parallel --api all --path handrolled --path ai-sdk
  relay run --provider ollama --model qwen3 --prompt 'What is 2 ** 100?'`
}

const lostCallCommand = "relay run parallel --stream --path handrolled --path strands"

func (r *runCommand) Run(c *console) error {
	scenarios, err := r.scenarios()
	if err = errors.Join(err,
		checkOutputs(filesOf(scenarios), r.HTML.output(), r.Logs.output(),
			output{r.Record.File, readFirst})); err != nil {
		return err
	}
	traffic, err := r.Record.open()
	if err != nil {
		return err
	}
	defer func() { _ = traffic.Close() }() // nothing is added to it
	setup, err := r.setup(scenarios)
	if err != nil {
		return err
	}
	if setup.Endpoint != nil {
		defer setup.Endpoint.Close()
	}
	spoken, err := r.chooseAPIs(r.API, scenarios)
	if err != nil {
		return err
	}
	w, err := c.openWorkspace(paths.Options{}, orDefault(r.Path, paths.DefaultOn(spoken...)))
	if err != nil {
		return err
	}
	defer w.close()
	w.lab.Keep = r.Logs.keeper()

	progress := doc.NewProgress(c.stderr)
	if setup.Endpoint != nil {
		progress.Showf("asking %s", setup.Endpoint)
		setup.Notify = func(e record.Event) { progress.Showf("%s on %s: reply %d", e.Task, e.Path, e.Turn) }
	}
	comparison, err := r.compare(c.ctx, w, scenarios, spoken, setup)
	progress.Done()
	if err != nil {
		return err
	}
	saved := saving(r.HTML.output().save(func() []byte { return page.Comparison(comparison, w.Paths) }),
		saveTraffic(c, traffic, comparison), r.Logs.save())
	printed := c.emit(r.JSON, comparison, func(width int) doc.Doc { return r.report(comparison, w.registry, width) })
	if err := errors.Join(saved, printed, c.ctx.Err()); err != nil {
		return err
	}
	gotThere := func(run record.Run) bool { return run.Answered() || align.LeftWaiting(run) != nil }
	if !slices.ContainsFunc(comparison.Runs, gotThere) {
		return gateFailure{
			errors.New(strings.TrimSpace("no path got an answer. " +
				cmp.Or(comparison.Runs[0].Hint, comparison.Runs[0].Reason))),
		}
	}
	return nil
}

// compare runs the scenarios in each API in turn. It adds to the workspace any path that stands in for a default one.
func (r *runCommand) compare(
	ctx context.Context, w *workspace, scenarios []*scenario.Scenario, spoken []wire.API, setup lab.Setup,
) (whole record.Comparison, _ error) {
	asked := *w
	var runs []record.Run
	isolated := true
	for _, setup.API = range spoken {
		for _, s := range scenarios {
			chosen := asked.PathsOn(setup.API)
			if len(r.Path) == 0 {
				chosen = withStandIns(asked.defaultsOn(setup.API), w.registry, s, setup.API)
			}
			for _, path := range chosen {
				if !slices.Contains(w.Paths, path) {
					w.Paths = append(w.Paths, path)
				}
			}
			part, err := w.lab.Compare(ctx, []*scenario.Scenario{s}, chosen, setup)
			runs, isolated = append(runs, part.Runs...), isolated && part.Isolated
			whole = part
			whole.Paths, whole.Runs, whole.Isolated = driver.Infos(w.Paths), runs, isolated
			if err != nil || ctx.Err() != nil {
				return whole, err
			}
		}
	}
	return whole, nil
}

// withStandIns follows each default path that lacks what a scenario needs with the first that has it:
// a loop for a loop, and a framework for a framework. The default one stays, so that its skip says why.
func withStandIns(
	defaults []driver.Path, registry *paths.Registry, s *scenario.Scenario, api wire.API,
) (chosen []driver.Path) {
	for _, path := range defaults {
		if chosen = append(chosen, path); lab.Lacking(path.Info(), s) == "" {
			continue
		}
		all := registry.All()
		if at := slices.IndexFunc(all, func(other driver.Path) bool {
			info := other.Info()
			return (info.Framework == "") == (path.Info().Framework == "") && info.Speaks(api.Info().Name) &&
				lab.Lacking(info, s) == ""
		}); at >= 0 {
			chosen = append(chosen, all[at])
		}
	}
	return chosen
}

func (r *runCommand) scenarios() ([]*scenario.Scenario, error) {
	refs := slices.Concat(r.Tasks, r.Scenario)
	switch {
	case r.Prompt != nil && len(refs) > 0:
		return nil, errors.New("give tasks or --prompt, not both")
	case r.Prompt != nil && strings.TrimSpace(*r.Prompt) == "":
		return nil, errors.New("--prompt is empty")
	case r.Prompt != nil:
		return []*scenario.Scenario{scenario.Ask(*r.Prompt)}, nil
	case len(refs) == 0:
		return scenario.Tasks(), nil
	}
	return scenario.Select(refs, "")
}

func (r *runCommand) setup(scenarios []*scenario.Scenario) (lab.Setup, error) {
	setup, err := setupFrom(r.providerFlags, r.settingFlags)
	if err != nil {
		return setup, err
	}
	setup.Stream = r.Stream
	setup.Isolated = r.Isolated
	setup.PageURL = r.URL
	setup.Tools.Allow = r.AllowHost
	setup.OnlyTools = r.Tool
	offered := []string{"none"}
	for _, s := range scenarios {
		for _, tool := range s.ToolsOr(spec.Tools()) {
			offered = append(offered, tool.Name)
		}
	}
	for _, name := range r.Tool {
		if !slices.Contains(offered, name) {
			return setup, suggest.Unknown("tool", name, slices.Compact(slices.Sorted(slices.Values(offered))))
		}
		setup.Flags = append(setup.Flags, "--tool="+name)
	}
	for _, host := range r.AllowHost {
		setup.Flags = append(setup.Flags, "--allow-host="+host)
	}
	if r.URL != "" {
		setup.Flags = append(setup.Flags, "--url="+r.URL)
	}
	return setup, nil
}

func (r *runCommand) report(comparison record.Comparison, registry *paths.Registry, width int) doc.Doc {
	d := report.Comparison(comparison, width)
	if len(r.Tasks)+len(r.Scenario)+len(r.Path)+len(r.API) == 0 && comparison.Provider == stub.Name && r.Prompt == nil {
		d.Gap()
		if fix := registry.Missing("strands"); fix != "" {
			d.Text(doc.Faint, 0, fix+". Then:")
		}
		d.Linef(doc.Plain, "See a framework lose one of two parallel calls and report success:")
		d.Linef(doc.Bold, "  %s", lostCallCommand)
	}
	return d
}
