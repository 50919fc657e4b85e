package paths

import (
	"maps"
	"slices"
	"strings"

	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/record"
)

// An annex is a program that gives linked paths further APIs, whose SDKs relay does not link.
// It is built and found as a standalone path is, but is none: its argument names the path to serve.
type annex struct {
	name  string
	paths []string
}

var annexes = []annex{{"eino-annex", []string{"eino", "eino-react"}}}

// annexOf returns the name of a linked path's annex, or "".
func annexOf(path string) string {
	for _, a := range annexes {
		if slices.Contains(a.paths, path) {
			return a.name
		}
	}
	return ""
}

// linkedInto returns the linked paths that are compiled into the named program. Only an annex has any.
func linkedInto(program string) []string {
	for _, a := range annexes {
		if a.name == program {
			return a.paths
		}
	}
	return nil
}

// An annexed path is a linked one, with the APIs and sources that its annex adds.
type annexed struct {
	driver.Path
	annex driver.Path
}

func (a annexed) Info() record.PathInfo {
	info, added := a.Path.Info(), a.annex.Info()
	if !info.Available {
		return info
	}
	info.APIs, info.Adapters = slices.Clone(info.APIs), maps.Clone(info.Adapters)
	for _, api := range added.APIs {
		if !info.Speaks(api) {
			info.APIs = append(info.APIs, api)
			info.Adapters[api] = added.AdapterOn(api)
		}
	}
	info.Note = strings.TrimSpace(info.Note + " " + added.Fix) // why an annex that was found did not start
	return info
}

func (a annexed) Sources() []lines.Source {
	return slices.Concat(a.Path.Sources(), a.annex.Sources())
}

// Host implements driver.Split.
func (a annexed) Host(api string) driver.Path {
	if a.Path.Info().Speaks(api) {
		return a.Path
	}
	return a.annex
}

func (a annexed) Close() {
	a.Path.Close()
	a.annex.Close()
}
