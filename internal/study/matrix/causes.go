package matrix

import (
	"bytes"
	"cmp"
	"embed"
	"io/fs"
	"slices"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
)

// A Cause is one defect, traced to its place in a framework's source.
type Cause struct {
	Title string `json:"title" yaml:"title"`
	// Scenarios lists the scenarios that it makes silent, or in which it crashes or hangs the path.
	Scenarios []string `json:"scenarios" yaml:"scenarios"`
	// Impact is worked out from the cells of a matrix, so the files have none.
	Impact `yaml:"-"`
	// Where is a file and line, and Why what the code there does.
	Where string `json:"where,omitempty" yaml:"where"`
	Why   string `json:"why,omitempty" yaml:"why"`
	// Avoid is the documented setting that avoids it, if there is one.
	Avoid string `json:"avoid,omitempty" yaml:"avoid"`
}

//go:embed causes
var causeFiles embed.FS

// Causes returns the known causes of a path's silent failures and crashes on an API.
func Causes(path string, api wire.API) []Cause { return causesByFile()[CausesFile(path, api)] }

// CausesFile names the file, in this package's folder, that holds those causes.
func CausesFile(path string, api wire.API) string {
	return "causes/" + api.Info().Name + "/" + path + ".yaml"
}

var causesByFile = sync.OnceValue(func() map[string][]Cause {
	byFile := map[string][]Cause{}
	files, _ := fs.Glob(causeFiles, "causes/*/*.yaml")
	for _, file := range files {
		var causes []Cause
		data, _ := causeFiles.ReadFile(file)
		decoder := yaml.NewDecoder(bytes.NewReader(data))
		decoder.KnownFields(true)
		if err := decoder.Decode(&causes); err != nil {
			panic(file + ": " + err.Error()) // the files are part of the binary, and tests load them
		}
		byFile[file] = causes
	}
	return byFile
})

// Place tells one defect from another: by where it is, if that is known.
func (c Cause) Place() string { return cmp.Or(c.Where, c.Title) }

// NeedsCause reports whether a failure with this verdict is traced to a cause. A loud one names its own.
func NeedsCause(verdict record.Verdict) bool { return verdict.Failed() && verdict != record.Loud }

// CauseOf returns why a cell is silent, or crashed or hung. One that nobody has traced counts as a cause of its own,
// and so does one of a user's file, whatever its name.
func (t *Table) CauseOf(c record.Cell) (cause Cause, traced bool) {
	name := Origin(c)
	if name != c.Scenario ||
		t.Scenarios[slices.IndexFunc(t.Scenarios, func(s *scenario.Scenario) bool { return s.Name == name })].File ==
			"" {
		for _, cause := range Causes(c.Path, t.API) {
			if slices.Contains(cause.Scenarios, name) {
				return cause, true
			}
		}
	}
	return Cause{Title: name + " (cause not traced)"}, false
}
