// Package selection says which cells a command plays, and how to play one of them again.
package selection

import (
	"slices"

	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// A Selection is what a user asked to have played. A path or scenario that lacks an API
// is left out there, unless the user named it: then it is a skip, with the reason.
type Selection struct {
	Paths []driver.Path
	// NamedPaths is true if the user named each path.
	NamedPaths bool
	// Missing describes the paths that "all" would have, if they could run.
	Missing []record.PathInfo
	// Unstarted says why those of them that are built did not start. Every command must report it.
	Unstarted []string

	Scenarios []*scenario.Scenario
	// NamedScenarios holds the refs of those that the user named.
	NamedScenarios []string
	// Like names the providers that the scenarios were chosen for, if any.
	Like string

	// APIs may be nil, for the default.
	APIs []wire.API
	// Stream, unless nil, is the only mode.
	Stream *bool
}

// Spoken returns the APIs to speak.
func (s Selection) Spoken() []wire.API {
	if len(s.APIs) == 0 {
		return []wire.API{apis.Default}
	}
	return s.APIs
}

// Modes returns the values of stream to try.
func (s Selection) Modes() []bool {
	if s.Stream == nil {
		return []bool{false, true}
	}
	return []bool{*s.Stream}
}

// ModesOf returns those of the modes in which a path can ask.
func (s Selection) ModesOf(info record.PathInfo) []bool {
	return slices.DeleteFunc(s.Modes(), func(stream bool) bool { return info.AlwaysStreams && !stream })
}

// Includes reports whether a path has cells, played or skipped, in any of the APIs.
func (s Selection) Includes(info record.PathInfo, some ...wire.API) bool {
	return s.NamedPaths || !info.Available || slices.ContainsFunc(apis.Names(some), info.Speaks)
}

// PathsOn returns the paths that have cells in an API.
func (s Selection) PathsOn(api wire.API) (paths []driver.Path) {
	for _, path := range s.Paths {
		if s.Includes(path.Info(), api) {
			paths = append(paths, path)
		}
	}
	return paths
}

// ScenariosOn returns the scenarios that have cells in any of the APIs.
func (s Selection) ScenariosOn(some ...wire.API) []*scenario.Scenario {
	scenarios := []*scenario.Scenario{}
	for _, played := range s.Scenarios {
		if slices.ContainsFunc(some, played.AppliesTo) || slices.Contains(s.NamedScenarios, played.Ref()) {
			scenarios = append(scenarios, played)
		}
	}
	return scenarios
}
