package scenario

import (
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/wire"
)

//go:embed mcp/*.yaml
var mcpFiles embed.FS

// OverMCP returns the scenarios about what only an MCP server can return.
// No path speaks MCP, so they are not in the catalogue.
func OverMCP() []*Scenario { return slices.Clone(overMCP()) }

var overMCP = sync.OnceValue(func() (scenarios []*Scenario) {
	inCatalogue := func(name string) (*Scenario, error) {
		if at := slices.Index(Names(catalogue()), name); at >= 0 {
			return catalogue()[at], nil
		}
		return nil, suggest.Unknown("scenario", name, Names(catalogue()))
	}
	files, _ := fs.Glob(mcpFiles, "mcp/*.yaml")
	for _, file := range files {
		data, _ := mcpFiles.ReadFile(file)
		s, err := parse(path.Base(file), data, inCatalogue)
		if err != nil {
			panic(err) // the files are part of the binary, and tests load them
		}
		scenarios = append(scenarios, s)
	}
	return scenarios
})

// quickSets has a line for each API and scenario. `make generate` writes it.
//
//go:embed quick.txt
var quickSets string

// IsQuick reports whether the scenario is among the few that show most of the matrix's silent causes on an API.
func (s *Scenario) IsQuick(api wire.API) bool {
	return slices.Contains(strings.Split(quickSets, "\n"), api.Info().Name+" "+s.Name)
}
