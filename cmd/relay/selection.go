package main

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/wire"
)

// A workspace is the paths that a command was asked for, and the lab to run them in.
type workspace struct {
	selection.Selection
	registry *paths.Registry
	lab      *lab.Lab
}

// openWorkspace takes the named paths, or with no names all that can run. It must be closed.
func (c *console) openWorkspace(options paths.Options, names []string) (_ *workspace, err error) {
	w := &workspace{registry: paths.Open(options)}
	if w.Selection, err = c.choosePaths(w.registry, names); err == nil {
		w.lab, err = lab.New()
	}
	if err != nil {
		w.registry.Close()
		return nil, err
	}
	return w, nil
}

// choosePaths selects the named paths, and reports each that is built and does not start.
func (c *console) choosePaths(registry *paths.Registry, names []string) (selection.Selection, error) {
	chosen, err := registry.Select(names, nil)
	for _, why := range chosen.Unstarted {
		c.notef("relay: a path is left out: %s", why)
	}
	return chosen, err
}

// defaultsOn returns the default paths that speak an API.
// The first framework that does stands in for one that lacks it.
func (w *workspace) defaultsOn(api wire.API) []driver.Path {
	var chosen []driver.Path
	all, spoken := w.registry.All(), api.Info().Name
	for _, name := range paths.DefaultOn(api) {
		at := slices.IndexFunc(all, func(p driver.Path) bool { return p.Name() == name && p.Info().Speaks(spoken) })
		if at < 0 {
			at = slices.IndexFunc(all, func(p driver.Path) bool {
				return p.Info().Framework != "" && p.Info().Speaks(spoken)
			})
		}
		if at >= 0 {
			chosen = append(chosen, all[at])
		}
	}
	return chosen
}

func (w *workspace) close() {
	w.lab.Close()
	w.registry.Close()
}

// ownProcesses gives every path, linked ones too, processes of its own.
func ownProcesses() paths.Options {
	self, _ := os.Executable() // without it, linked paths run in this process
	return paths.Options{Self: self}
}

func orDefault(given, defaults []string) []string {
	if len(given) == 0 {
		return defaults
	}
	return given
}

// flagsToRepeat returns the flags that were typed, for a cell's command. Any flag is repeated unless it is listed.
func flagsToRepeat(parsed *kong.Context, except ...string) (words []string) {
	for _, flag := range typedFlags(parsed, except...) {
		for _, text := range valuesOf(flag) {
			switch name := "--" + flag.Name; {
			case flag.IsBool() && text == "true":
				words = append(words, name)
			case flag.IsBool(), strings.HasPrefix(text, "-"):
				words = append(words, name+"="+text)
			default:
				words = append(words, name, text)
			}
		}
	}
	return words
}

// typedFlags returns those that were given, in the order of the help.
func typedFlags(parsed *kong.Context, except ...string) []*kong.Flag {
	return slice.Keep(parsed.Flags(), func(flag *kong.Flag) bool {
		return !slices.Contains(except, flag.Name) &&
			slices.ContainsFunc(parsed.Path, func(step *kong.Path) bool { return step.Flag == flag })
	})
}

// valuesOf returns a flag's value as text, or each of its values if it repeats.
func valuesOf(flag *kong.Flag) (texts []string) {
	value := reflect.Indirect(flag.Target)
	if value.Kind() != reflect.Slice {
		return []string{fmt.Sprint(value.Interface())}
	}
	for _, item := range value.Seq2() {
		texts = append(texts, fmt.Sprint(item.Interface()))
	}
	return texts
}
