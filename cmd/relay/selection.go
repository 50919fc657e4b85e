package main

import (
	"os"
	"slices"

	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// A selection is the paths that a command was asked for, and the lab to run them in.
type selection struct {
	registry *paths.Registry
	lab      *lab.Lab
	paths    []driver.Path
	// missing describes the paths that were left out, when none was named.
	missing []record.PathInfo
}

// openSelection takes the named paths, or with no names all that are available. It must be closed.
func openSelection(options paths.Options, names []string) (_ *selection, err error) {
	w := &selection{registry: paths.Open(options)}
	if len(names) == 0 {
		w.paths, w.missing = w.registry.Available()
	} else {
		w.paths, err = w.registry.Select(names)
	}
	if err == nil {
		w.lab, err = lab.New()
	}
	if err != nil {
		w.registry.Close()
		return nil, err
	}
	return w, nil
}

// pathsFor returns those of the asked paths that run in an API. Named ones all do, and
// may be skipped. Where the user typed none, a framework stands in for a default one that lacks it.
func (w *selection) pathsFor(api wire.API, asked []driver.Path, typed []string) []driver.Path {
	if namesEach(typed) {
		return asked
	}
	chosen := driver.Speaking(api.Info().Name, asked)
	if len(typed) == 0 && len(chosen) < len(asked) {
		chosen = append(chosen, w.standIn(api)...)
	}
	return chosen
}

// standIn returns the first framework that has an API, if any is available, and adds it to the selection.
func (w *selection) standIn(api wire.API) []driver.Path {
	for _, path := range w.registry.All() {
		if info := path.Info(); info.Framework != "" && info.Speaks(api.Info().Name) {
			if !slices.Contains(w.paths, path) {
				w.paths = append(w.paths, path)
			}
			return []driver.Path{path}
		}
	}
	return nil
}

func (w *selection) close() {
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
