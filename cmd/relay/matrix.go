package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/matrix"
)

type matrixCommand struct {
	Path     []string  `placeholder:"P" help:"A path to run (default: all that are available)."`
	Scenario []string  `sep:"none" placeholder:"S" help:"A scenario's name or file (default: the whole catalogue)."`
	Like     providers `sep:"none" placeholder:"PROVIDER" help:"The standard scenarios, the faults, and what this provider, or the one in this recording, has been seen to do. It repeats."`
	API      []string  `name:"api" placeholder:"API" help:"The API to speak: chat (default), responses, messages or all."`
	Stream   *bool     `help:"Only streamed cells, or with --stream=false only JSON ones (default: both)."`
	JSON     bool      `name:"json" help:"Write JSON."`
	Markdown string    `placeholder:"FILE" help:"Also write the result as Markdown."`
	Repro    string    `placeholder:"DIR" help:"Write a bug report, the wire and the agent's source for each failed cell."`

	HTML htmlFlags `embed:""`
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
	chosen, err := m.Like.choose(m.Scenario)
	if err = errors.Join(err, checkOutputs(chosen.files, m.Markdown, m.HTML.File), m.checkRepro()); err != nil {
		return err
	}
	scenarios := chosen.scenarios
	plan := matrix.Plan{Scenarios: scenarios, Like: chosen.like, NamedPaths: namesEach(m.Path), NamedScenarios: len(m.Scenario) > 0 && chosen.like == ""}
	if plan.APIs, err = (providerFlags{}).chooseAPIs(orDefault(m.API, chosen.spoken), scenarios); err != nil {
		return err
	}
	if m.Stream != nil {
		plan.Modes = []bool{*m.Stream}
	}
	w, err := openSelection(ownProcesses(), m.Path)
	if err != nil {
		return err
	}
	defer w.close()
	plan.Paths = w.paths

	progress := doc.NewProgress(c.stderr)
	if len(plan.Paths)*len(scenarios) > 1 {
		plan.Progress = func(done, total int) { progress.Showf("%d of %d cells", done, total) }
	}
	result, err := matrix.Run(c.ctx, w.lab, plan)
	progress.Done()
	if err != nil {
		return err
	}
	result.Missing = w.missing
	printed := c.emit(m.JSON, result, func(int) doc.Doc { return report.Matrix(result) })
	return errors.Join(printed, saving(m.saveMarkdown(result), m.HTML.saveMatrix(result), m.saveRepro(c, result, plan.Paths)))
}

func (m *matrixCommand) saveMarkdown(result *matrix.Result) error {
	if m.Markdown == "" {
		return nil
	}
	return atomicfile.Write(m.Markdown, []byte(report.Findings(result).Markdown(1)))
}

func (m *matrixCommand) checkRepro() error {
	switch {
	case m.Repro == "":
		return nil
	case sameFile(m.Repro, m.Markdown), sameFile(m.Repro, m.HTML.File):
		return fmt.Errorf("two outputs would go to %s: give --repro a folder of its own", m.Repro)
	}
	return atomicfile.CheckFolder(m.Repro, "--repro")
}

func (m *matrixCommand) saveRepro(c *console, result *matrix.Result, ran []driver.Path) error {
	if m.Repro == "" {
		return nil
	}
	failed := slices.DeleteFunc(slices.Clone(result.Cells), func(cell record.Cell) bool { return !cell.Verdict.Failed() })
	for _, cell := range failed {
		folder := m.Repro
		if len(failed) > 1 {
			folder = filepath.Join(folder, report.ReproFolder(cell))
		}
		path := ran[slices.IndexFunc(ran, func(path driver.Path) bool { return path.Name() == cell.Path })]
		if err := writeFiles(folder, report.Repro(result, cell, path.Sources())); err != nil {
			return err
		}
	}
	c.notef("failed cells written to %s: %d", m.Repro, len(failed))
	return nil
}

func writeFiles(folder string, files map[string]string) error {
	for name, text := range files {
		name = filepath.Join(folder, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(name), 0o755), atomicfile.Write(name, []byte(text))); err != nil {
			return err
		}
	}
	return nil
}
