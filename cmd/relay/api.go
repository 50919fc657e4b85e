package main

import (
	"slices"

	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// chooseAPIs returns the APIs that --api names. Without the flag that is
// the given one, unless the scenarios exist only in others.
func chooseAPIs(typed []string, usual wire.API, scenarios []*scenario.Scenario) ([]wire.API, error) {
	if len(typed) > 0 {
		return apis.Select(typed)
	}
	if len(scenario.For(scenarios, usual)) > 0 {
		return []wire.API{usual}, nil
	}
	var needed []string
	for _, s := range scenarios {
		needed = append(needed, s.Applies()[0].Info().Name)
	}
	return apis.Select(needed)
}

// namesEach reports whether the user named every path, and not "all".
func namesEach(paths []string) bool { return len(paths) > 0 && !slices.Contains(paths, "all") }

// speaking returns those of the paths that have an API.
func speaking(api wire.API, paths []driver.Path) []driver.Path {
	return slices.DeleteFunc(slices.Clone(paths), func(path driver.Path) bool { return !path.Info().Speaks(api.Info().Name) })
}
