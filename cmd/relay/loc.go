package main

import (
	"fmt"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/loccount"
)

type locCommand struct {
	Files []string `arg:"" optional:"" sep:"none" name:"file" help:"A Go, JavaScript or TypeScript file (default: every path's files)."`
	Path  []string `placeholder:"P" help:"Count only this path."`
	JSON  bool     `name:"json" help:"Write JSON."`
}

func (*locCommand) Help() string {
	return `A line counts when it holds something besides comment and space.

Examples:

  relay loc
  relay loc agent.ts main.go`
}

func (l *locCommand) Run(c *console) error {
	if len(l.Files) > 0 {
		return l.countFiles(c)
	}
	registry := paths.Open(paths.Options{})
	defer registry.Close()
	chosen, err := registry.Select(orDefault(l.Path, []string{"all"}))
	if err != nil {
		return err
	}
	census, err := driver.CountLines(chosen)
	if err != nil {
		return err
	}
	if l.JSON {
		return safe.JSON(c.stdout, census)
	}
	rows := [][]report.Cell{report.Cells(report.Bold, "path", "language", "JSON", "streamed", "held equal", "source tokens")}
	for _, path := range census.Paths {
		rows = append(rows, report.Cells(report.Plain, path.Name, path.Language, lines.Tally(path.JSON).String(), lines.Tally(path.Stream).String(),
			fmt.Sprint(path.Stream.Equal), fmt.Sprint(path.Stream.Tokens)))
	}
	t := report.NewTerminal(c.stdout)
	t.Table(rows)
	t.Paragraph(report.Faint, "", "Lines are agent (+bridge = total): the agent gets an answer, the bridge shows the trace. "+
		"Formatters wrap differently, so compare within one language. `relay paths` lists any path that is missing here.")
	return t.Err()
}

func (l *locCommand) countFiles(c *console) error {
	var files []loccount.File
	rows := [][]report.Cell{report.Cells(report.Bold, "code", "tokens", "file")}
	for _, name := range l.Files {
		source, err := limit.ReadFile(name, "a source file", limit.SourceFile)
		if err != nil {
			return err
		}
		file, err := loccount.Count(name, source)
		if err != nil {
			return err
		}
		files = append(files, file)
		rows = append(rows, report.Cells(report.Plain, fmt.Sprint(file.Code), fmt.Sprint(file.Tokens), name))
	}
	if l.JSON {
		return safe.JSON(c.stdout, listing("files", files))
	}
	t := report.NewTerminal(c.stdout)
	t.Table(rows)
	return t.Err()
}
