package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"go.yaml.in/yaml/v3"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/base/yamlfile"
)

// A project file holds the flags and the command of grade, so that `relay grade` alone repeats a team's gate.
const (
	projectFile   = "relay.yaml"
	projectFormat = 1
)

type projectFlags struct {
	Save    bool   `group:"The project file" help:"Write the flags and the command to relay.yaml, once they have graded something. With no command, grade reads that file, and a flag that you type overrides its key."`
	Project string `group:"The project file" placeholder:"FILE" help:"Use this file in place of relay.yaml. The names in it count from the current folder."`
}

func (f projectFlags) file() string { return cmp.Or(f.Project, projectFile) }

// oneRunOnly lists the flags that no project file holds. With update in it, the gate could never fail.
var oneRunOnly = []string{"update", "save", "project"}

// choosers lists the flags that choose scenarios. One that is typed overrides them all.
var choosers = []string{"quick", "scenario", "like"}

// readProject fills in the command and the flags that were not typed. A line that names its own agent or gateway
// stands alone, since the file's calls were chosen as safe for another.
func (g *gradeCommand) readProject(parsed *kong.Context) error {
	file := g.file()
	if len(g.Command) > 0 || g.Gateway != "" {
		if g.Project != "" && !g.Save {
			return fmt.Errorf("%s has the command or gateway: drop yours, or add --save to write the file", file)
		}
		return nil
	}
	if _, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) && g.Project == "" {
		return errors.New("give the agent's command after --, as in: relay grade -- python agent.py\n" + noProject())
	}
	data, err := limit.ReadFile(file, "a project file", limit.ProjectFile)
	if err != nil {
		return err
	}
	r, root, err := yamlfile.Open(file, data)
	if err != nil {
		return err
	}
	r.Format(root, projectFormat)
	flags, keys := map[string]*kong.Flag{}, []string{"command", "format"}
	for _, flag := range parsed.Selected().Flags {
		if flags[flag.Name] = flag; !slices.Contains(oneRunOnly, flag.Name) {
			keys = append(keys, flag.Name)
		}
	}
	var overridden []string
	for _, flag := range typedFlags(parsed) {
		overridden = append(overridden, flag.Name)
	}
	if slices.ContainsFunc(choosers, func(name string) bool { return slices.Contains(overridden, name) }) {
		overridden = append(overridden, choosers...)
	}
	for key, value := range r.Pairs(root) {
		switch name := key.Value; {
		case slices.Contains(oneRunOnly, name):
			r.Fail(key, "%s is for one run: delete it here, and type --%[1]s when you mean it", name)
		case !slices.Contains(keys, name):
			r.Fail(key, "%v", suggest.Unknown("key", name, keys))
		case name == "command":
			g.Command = commandWords(r, value)
		case name != "format" && !slices.Contains(overridden, name) && setFlag(r, flags[name], value):
			parsed.Path = append(parsed.Path, &kong.Path{Flag: flags[name], Resolved: true})
		}
	}
	if r.Err() == nil && len(g.Command) == 0 && g.Gateway == "" {
		return fmt.Errorf("%s has no command: add a line such as `command: python agent.py`", file)
	}
	return r.Err()
}

// noProject says where the project file may be, if it is not in the current folder.
func noProject() string {
	if _, err := os.Stat("relay.yml"); err == nil {
		return "If relay.yml is the project file, rename it to " + projectFile + "."
	}
	here, _ := os.Getwd() // without one, nothing is above it
	for folder := here; folder != filepath.Dir(folder); {
		folder = filepath.Dir(folder)
		if _, err := os.Stat(filepath.Join(folder, projectFile)); err == nil {
			return fmt.Sprintf("Or run it in %s, which has a %s.", folder, projectFile)
		}
	}
	return "With --save, it is kept in " + projectFile + " for the next time."
}

// setFlag gives a flag its key's value, as if that had been typed. It returns false if the key has none.
func setFlag(r *yamlfile.Reader, flag *kong.Flag, value *yaml.Node) bool {
	texts := flagTexts(r, flag, value)
	for _, text := range texts {
		if flag.Enum != "" && !flag.EnumMap()[text] {
			r.Fail(value, "%s is %s, not %.80q", flag.Name, strings.Join(flag.EnumSlice(), " or "), text)
		}
		if err := flag.Parse(kong.ScanFromTokens(kong.Token{Type: kong.FlagValueToken, Value: text}),
			flag.Target); err != nil {
			r.Fail(value, "%s", strings.TrimPrefix(err.Error(), "--"))
		}
	}
	return len(texts) > 0
}
