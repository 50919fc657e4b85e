package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/path/worker"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/report"
)

// listing is the JSON of a command that lists things.
func listing(key string, items any) map[string]any {
	return map[string]any{"format": record.Format, key: items}
}

type pathsCommand struct {
	JSON    bool     `name:"json" help:"Write JSON."`
	Build   bool     `help:"Build the standalone paths. This needs a clone of relay."`
	Path    []string `placeholder:"P" help:"Build only this path."`
	Install string   `placeholder:"DIR" help:"Build them, and copy them into this folder."`
}

func (*pathsCommand) Help() string {
	return `Examples:

  relay paths
  relay paths --build --path strands`
}

func (p *pathsCommand) Run(c *console) error {
	if p.Build || p.Install != "" {
		return paths.Build(c.ctx, paths.Checkout(), p.Path, p.Install, c.stderr)
	}
	if len(p.Path) > 0 {
		return errors.New("--path goes with --build or --install")
	}
	registry := paths.Open(paths.Options{})
	defer registry.Close()
	infos := registry.Infos()
	if p.JSON {
		return safe.JSON(c.stdout, listing("paths", infos))
	}
	rows := [][]report.Cell{report.Cells(report.Bold, "path", "version", "runtime", "framework")}
	for _, info := range infos {
		if info.Available {
			rows = append(rows, report.Cells(report.Plain, info.Name, info.Version, info.Runtime, info.Framework))
		} else {
			rows = append(rows, report.Cells(report.Warn, info.Name, "-", "-", info.Fix))
		}
	}
	t := report.NewTerminal(c.stdout)
	t.Table(rows)
	return t.Err()
}

type scenariosCommand struct {
	Scenario []string `arg:"" optional:"" sep:"none" help:"Show only this scenario, or check this file."`
	Like     string   `placeholder:"PROVIDER" help:"Only those that a user of this provider should expect."`
	Parts    bool     `help:"List the dialects, faults and demands that a scenario file can name."`
	JSON     bool     `name:"json" help:"Write JSON."`
}

func (*scenariosCommand) Help() string {
	return `Examples:

  relay scenarios --like gemini
  relay scenarios --parts`
}

func (s *scenariosCommand) Run(c *console) error {
	t := report.NewTerminal(c.stdout)
	if s.Parts {
		parts := map[string][]string{"dialects": stub.Dialects(), "faults": stub.Faults(), "demands": stub.Demands()}
		if s.JSON {
			return safe.JSON(c.stdout, listing("parts", parts))
		}
		for _, kind := range []string{"dialects", "faults", "demands"} {
			t.Linef(report.Bold, "%s", kind)
			t.Paragraph(report.Plain, "  ", safe.Command(parts[kind]...))
		}
		return t.Err()
	}
	scenarios, err := scenario.Select(s.Scenario, s.Like)
	if err != nil {
		return err
	}
	if s.JSON {
		return safe.JSON(c.stdout, listing("scenarios", scenarios))
	}
	for _, listed := range scenarios {
		t.Spans(report.Cell{Text: listed.Name, Style: report.Bold}, report.Cell{Text: " (" + listed.Class + ")"})
		if t.Paragraph(report.Plain, "  ", listed.About); listed.Good != "" {
			t.Paragraph(report.Plain, "  ", "A good loop: "+listed.Good)
		}
		t.Paragraph(report.Faint, "  ", listed.Evidence.String())
	}
	return t.Err()
}

type modelsCommand struct {
	Provider string `placeholder:"NAME" help:"A preset, as in relay run."`
	BaseURL  string `placeholder:"URL" help:"Any OpenAI-compatible base URL. The key comes from RELAY_API_KEY."`
	JSON     bool   `name:"json" help:"Write JSON."`
}

func (*modelsCommand) Help() string { return "Example:\n\n  relay models --provider ollama" }

func (m *modelsCommand) Run(c *console) error {
	live, _, err := providerFlags{Provider: m.Provider, BaseURL: m.BaseURL}.open()
	if err != nil {
		return err
	} else if live == nil {
		return errors.New("name a provider with --provider NAME or --base-url URL")
	}
	defer live.Close()
	names, err := live.Models(c.ctx)
	if err != nil {
		return err
	}
	if m.JSON {
		return safe.JSON(c.stdout, listing("models", names))
	}
	for _, name := range names {
		if _, err := fmt.Fprintln(c.stdout, safe.Line(name)); err != nil {
			return err
		}
	}
	return nil
}

// workerCommand runs a linked path as a process of its own. relay starts it; users do not.
type workerCommand struct {
	Path string `arg:""`
}

func (w *workerCommand) Run(c *console) error {
	path, err := paths.Linked(w.Path)
	if err != nil {
		return err
	}
	os.Stdout = os.Stderr // stdout belongs to the protocol
	return worker.Serve(path, os.Stdin, c.stdout)
}
