package main

import (
	"fmt"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/textfile"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/loccount"
)

type locCommand struct {
	Files []string `arg:"" optional:"" sep:"none" name:"file" help:"A Go, JavaScript, TypeScript or Python file (default: every path's files)."`
	Path  []string `placeholder:"P" help:"Count only this path."`
	API   string   `name:"api" placeholder:"API" help:"Count the code for this API: ${apis} (default: ${default_api})."`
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
	api, err := apis.Named(l.API)
	if err != nil {
		return err
	}
	registry := paths.Open(paths.Options{})
	defer registry.Close()
	chosen, err := c.choosePaths(registry.Recorded(), l.Path)
	if err != nil {
		return err
	}
	census := driver.CountLines(chosen.Paths, api.Info().Name)
	table := doc.Table{Head: []string{"path", "language", "JSON", "streamed", "held equal", "tokens", "apart"}}
	apart := doc.Table{
		Head: []string{"apart", "memory", "retries", "approval", "restart", "team"}, Numbers: []int{1, 2, 3, 4, 5},
	}
	for _, path := range census.Paths {
		n := path.Stream
		apart.Add(path.Name, n.Figure(n.Memory), n.Figure(n.Retries), n.Figure(n.Approval), n.Figure(n.Restart),
			n.Figure(n.Team))
		table.Add(path.Name, path.Language, path.JSON.String(), path.Stream.String(),
			path.Stream.Figure(path.Stream.Equal), path.Stream.Figure(path.Stream.Tokens),
			path.Stream.Figure(path.Stream.Apart()))
		if path.Stream.Uncounted != "" {
			c.notef("%s: %s", path.Name, path.Stream.Uncounted)
		}
	}
	return c.emit(l.JSON, census, func(int) (d doc.Doc) {
		d.Table(table)
		d.Gap()
		d.Table(apart)
		d.Text(doc.Faint, 0, "Lines are agent (+bridge = total): "+
			"the agent gets an answer, the bridge shows the trace. "+
			"Tokens are those of the source. Apart are the further lines for memory, retries, approvals, restarts "+
			"and further agents (team). Formatters wrap differently, so compare within one language. "+
			"`relay paths` lists any path that is missing here.")
		return d
	})
}

func (l *locCommand) countFiles(c *console) error {
	var files []loccount.File
	table := doc.Table{Head: []string{"code", "tokens", "file"}}
	for _, name := range l.Files {
		source, err := limit.ReadFile(name, "a source file", limit.SourceFile)
		if err != nil {
			return err
		}
		file, err := loccount.Count(name, textfile.Decode(source))
		if err != nil {
			return err
		}
		files = append(files, file)
		table.Add(fmt.Sprint(file.Code), fmt.Sprint(file.Tokens), name)
	}
	return c.emit(l.JSON, listing("files", files), tableWith(table, ""))
}
