package main

import (
	"errors"
	"fmt"

	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/hunt"
	"github.com/relay/relay/internal/wire/apis"
)

type huntCommand struct {
	Path   []string  `placeholder:"P" help:"A path to hunt on, or all (default: handrolled and eino)."`
	API    []string  `name:"api" placeholder:"API" help:"The API to speak: ${apis} or all (default: ${default_api})."`
	Seed   int64     `placeholder:"N" default:"1" help:"The same seed gives the same finds (default 1)."`
	Runs   int       `placeholder:"N" default:"200" help:"Conversations for each path and API; shrinking comes on top (default 200)."`
	Like   providers `placeholder:"PROVIDER" help:"Add the dialects that this provider has been seen to use. It repeats."`
	Stream *bool     `help:"Only streamed replies, or with --stream=false only JSON ones (default: both)."`
	Out    string    `placeholder:"DIR" default:"relay-finds" help:"The folder for a scenario file of each find (default relay-finds)."`
	JSON   bool      `name:"json" help:"Write JSON."`
}

func (*huntCommand) Help() string {
	return `It generates conversations that vary what must not matter, and judges every run.
Ctrl-C keeps the finds so far.

Examples:

  relay hunt --path strands
  relay hunt --path all --seed 7 --runs 1000
  relay hunt --path hardened --api responses
  relay hunt --path eino --like ollama --out finds`
}

func (h *huntCommand) Run(c *console) error {
	if h.Runs < 1 {
		return fmt.Errorf("--runs must be 1 or more, not %d", h.Runs)
	}
	if err := hunt.CheckFolder(h.Out); err != nil {
		return err
	}
	spoken, err := apis.Select(h.API)
	if err != nil {
		return err
	}
	w, err := c.openWorkspace(ownProcesses(), orDefault(h.Path, paths.DefaultOn(spoken...)))
	if err != nil {
		return err
	}
	defer w.close()
	w.APIs, w.Like, w.Stream = spoken, h.Like.String(), h.Stream
	w.NamedPaths = w.NamedPaths && len(h.Path) > 0

	progress := doc.NewProgress(c.stderr)
	result, err := hunt.Run(c.ctx, w.lab, hunt.Plan{
		Selection: w.Selection, Seed: h.Seed, Runs: h.Runs,
		Progress: func(done, total, finds int) { progress.Showf("%d of %d runs, %d found", done, total, finds) },
	})
	progress.Done()
	if result == nil {
		return err
	}
	saved := saving(result.Save(h.Out))
	return errors.Join(err, saved, c.emit(h.JSON, result, func(int) doc.Doc { return report.Hunt(result) }))
}
