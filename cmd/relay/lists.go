package main

import (
	"cmp"
	"errors"
	"strings"

	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/wire/apis"
)

// listing is the JSON of a command that lists things.
func listing(key string, items any) map[string]any {
	return map[string]any{"format": record.Format, key: items}
}

// tableWith is the report of a command that prints one table, and perhaps a note.
func tableWith(table doc.Table, note string) func(int) doc.Doc {
	return func(int) (d doc.Doc) {
		d.Table(table)
		d.Text(doc.Faint, 0, note)
		return d
	}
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
	infos := registry.List()
	table := doc.Table{Head: []string{"path", "version", "runtime", "framework", "APIs"}}
	for _, info := range infos {
		if info.Available {
			table.Add(info.Name, cmp.Or(info.Version, "-"), info.Runtime, cmp.Or(info.Framework, "none"),
				report.APIs(info))
		} else {
			table.Rows = append(table.Rows, doc.Spans(doc.Warn, info.Name, "-", "-", info.Fix, "-"))
		}
	}
	return c.emit(p.JSON, listing("paths", infos), func(width int) doc.Doc {
		d := tableWith(table, report.DefaultNote)(width)
		d.Gap()
		d.Table(report.FeatureTable(infos))
		d.Text(doc.Faint, 0, "A path skips a scenario that needs what it lacks. "+
			"--json names its interface for each feature, and says why it has no other.")
		return d
	})
}

type scenariosCommand struct {
	Scenario []string  `arg:"" optional:"" sep:"none" help:"Show only this scenario, or check this file."`
	Like     providers `placeholder:"PROVIDER" help:"Only those that a user of this provider should expect. It repeats."`
	API      []string  `name:"api" placeholder:"API" help:"Only those of this API: ${apis} (default: all; for --parts, ${default_api})."`
	Parts    bool      `help:"List the dialects, faults and demands that a scenario file can name."`
	JSON     bool      `name:"json" help:"Write JSON."`
}

func (*scenariosCommand) Help() string {
	return `Examples:

  relay scenarios --like gemini
  relay scenarios --parts --api messages`
}

func (s *scenariosCommand) Run(c *console) error {
	spoken, err := apis.Select(s.API)
	if err != nil {
		return err
	}
	if s.Parts {
		parts := map[string][]string{}
		parts["dialects"], parts["faults"], parts["demands"] = apis.Parts(spoken...)
		return c.emit(s.JSON, listing("parts", parts), func(int) (d doc.Doc) {
			for _, kind := range []string{"dialects", "faults", "demands"} {
				d.Heading(1, doc.Bold, kind)
				d.Text(doc.Plain, 2, strings.Join(parts[kind], " "))
			}
			return d
		})
	}
	scenarios, err := scenario.Select(s.Scenario, s.Like.String())
	if err != nil {
		return err
	}
	if len(s.API) > 0 {
		scenarios = scenario.For(scenarios, spoken...)
	}
	return c.emit(s.JSON, listing("scenarios", scenarios), func(int) (d doc.Doc) {
		for _, listed := range scenarios {
			facts := listed.Class + "; " + strings.Join(apis.Names(listed.Applies()), ", ")
			if listed.Needs != nil {
				facts += "; needs " + report.Features(listed.Needs)
			}
			d.Line(doc.Span{Text: listed.Name, Style: doc.Bold}, doc.Span{Text: " (" + facts + ")"})
			d.Text(doc.Plain, 2, listed.About)
			if listed.Good != "" {
				d.Text(doc.Plain, 2, "A good loop: "+listed.Good)
			}
			d.Text(doc.Faint, 2, listed.Evidence.String())
			for _, address := range listed.Evidence.URLs {
				d.Linef(doc.Faint, "  %s", address)
			}
		}
		return d
	})
}

type modelsCommand struct {
	Provider string `placeholder:"NAME" help:"A preset, as in relay run."`
	BaseURL  string `placeholder:"URL" help:"Any provider's base URL. The key comes from RELAY_API_KEY."`
	API      string `name:"api" placeholder:"API" help:"The API to ask in: ${apis} (default: the preset's, or ${default_api})."`
	JSON     bool   `name:"json" help:"Write JSON."`

	headerFlags `embed:""`
}

func (*modelsCommand) Help() string { return "Example:\n\n  relay models --provider ollama" }

func (m *modelsCommand) Run(c *console) error {
	live, _, err := providerFlags{Provider: m.Provider, BaseURL: m.BaseURL, headerFlags: m.headerFlags}.open()
	if err != nil {
		return err
	} else if live == nil {
		return errors.New("name a provider with --provider NAME or --base-url URL")
	}
	defer live.Close()
	names, err := live.Models(c.ctx, strings.Fields(m.API)...)
	if err != nil {
		return err
	}
	var table doc.Table
	for _, name := range names {
		table.Add(name)
	}
	return c.emit(m.JSON, listing("models", names), tableWith(table, ""))
}

// workerCommand runs a linked path as a process of its own. relay starts it; users do not.
type workerCommand struct {
	Path string `arg:""`
}

func (w *workerCommand) Run() error {
	path, err := paths.Linked(w.Path)
	if err == nil {
		driver.Main(path)
	}
	return err
}
