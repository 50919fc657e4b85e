package driver

import (
	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/record"
)

// A Census holds the line counts of paths and of their files.
type Census struct {
	Format int         `json:"format"`
	API    string      `json:"api"`
	Paths  []PathLines `json:"paths"`
	Files  []FileLines `json:"files"`
}

// PathLines is a path's size in each mode.
type PathLines struct {
	Name     string       `json:"name"`
	Language string       `json:"language"`
	JSON     record.Lines `json:"json"`
	Stream   record.Lines `json:"stream"`
}

// FileLines is one file's size. File is PATH/NAME.
type FileLines struct {
	File   string `json:"file"`
	Path   string `json:"path"`
	Group  string `json:"group"`
	Code   int    `json:"code"`
	Tokens int    `json:"tokens"`
}

// CountLines counts the sources that the paths use on the named API. It leaves out those that lack it.
func CountLines(paths []Path, api string) Census {
	census := Census{Format: record.Format, API: api}
	for _, path := range paths {
		if !path.Info().Speaks(api) {
			continue
		}
		sources := lines.For(api, path.Sources())
		// The tally holds the error, and the other paths are still counted.
		streamed, files, _ := lines.Count(sources, true)
		census.Paths = append(census.Paths, PathLines{
			path.Name(), path.Info().Language, lines.Total(sources, false), streamed,
		})
		for _, file := range files {
			census.Files = append(census.Files, FileLines{
				path.Name() + "/" + file.Name, path.Name(), file.Group, file.Code, file.Tokens,
			})
		}
	}
	return census
}
