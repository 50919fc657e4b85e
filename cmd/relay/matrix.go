package main

import (
	"errors"
	"sync"

	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/show/page"
	"github.com/relay/relay/internal/show/publish"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/matrix"
)

type matrixCommand struct {
	Path     []string  `placeholder:"P" help:"A path to run (default: all that are available)."`
	Scenario []string  `sep:"none" placeholder:"S" help:"A scenario's name or file (default: the whole catalogue)."`
	Like     providers `sep:"none" placeholder:"PROVIDER" help:"The standard scenarios, the faults, and what this provider, or the one in this recording, has been seen to do. It repeats."`
	API      []string  `name:"api" placeholder:"API" help:"The API to speak: ${apis} or all (default: ${default_api})."`
	Stream   *bool     `help:"Only streamed cells, or with --stream=false only JSON ones (default: both)."`
	Remedy   string    `placeholder:"NAME" help:"Apply this remedy from the findings of the path."`
	JSON     bool      `name:"json" help:"Write JSON."`
	Markdown string    `placeholder:"FILE" help:"Also write the result as Markdown."`
	Repro    string    `placeholder:"DIR" help:"Write a bug report, the wire and the agent's source for each failed cell."`

	HTML htmlFlags `embed:""`
	Logs logFlags  `embed:""`
}

func (*matrixCommand) Help() string {
	return `With one path and one scenario, it prints that cell as a bug report.

Examples:

  relay matrix
  relay matrix --api all
  relay matrix --like ollama --html matrix.html
  relay matrix --like traffic.json
  relay matrix --path eino-react --scenario text-before-call --stream --repro bug`
}

func (m *matrixCommand) Run(c *console) error {
	markdown := output{m.Markdown, findingsPage}
	chosen, err := m.Like.choose(m.Scenario)
	if err = errors.Join(err, checkOutputs(chosen.files, markdown, m.HTML.output(), m.Logs.output())); err != nil {
		return err
	}
	spoken, err := providerFlags{}.chooseAPIs(orDefault(m.API, chosen.spoken), chosen.scenarios)
	if err != nil {
		return err
	}
	w, err := c.openWorkspace(ownProcesses(), m.Path)
	if err != nil {
		return err
	}
	defer w.close()
	w.Scenarios, w.NamedScenarios, w.Like = chosen.scenarios, m.Scenario, chosen.like
	w.APIs, w.Stream, w.lab.Keep = spoken, m.Stream, m.Logs.keeper()
	plan := matrix.Plan{Selection: w.Selection, Remedy: m.Remedy}
	if plan.Field, err = publish.Field(plan.Scenarios); err != nil {
		return err
	}
	if err := m.checkRepro(plan.Paths); err != nil {
		return err
	}

	progress := doc.NewProgress(c.stderr)
	if len(plan.Paths)*len(plan.Scenarios) > 1 {
		plan.Progress = func(done, total int) { progress.Showf("%d of %d cells", done, total) }
	}
	result, err := matrix.Run(c.ctx, w.lab, plan)
	progress.Done()
	if err != nil {
		return err
	}
	printed := c.emit(m.JSON, result, func(int) doc.Doc { return report.Matrix(result) })
	return errors.Join(printed, saving(
		markdown.save(func() []byte { return []byte(report.Findings(result).Markdown(1)) }),
		m.HTML.output().save(func() []byte { return page.Matrix(result) }),
		m.saveRepro(c, result, plan.Paths),
		m.Logs.save(),
	))
}

// published returns relay's own matrix, which has the known causes.
var published = sync.OnceValue(func() *matrix.Result {
	r, _, err := publish.Results()
	if err != nil {
		panic(err) // it is part of the binary, and tests load it
	}
	return r
})
