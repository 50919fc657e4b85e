package matrix

import (
	"bytes"
	"embed"
	"slices"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
)

// A Cause is one defect, traced to its place in a framework's source.
type Cause struct {
	Title string `json:"title" yaml:"title"`
	// Scenarios lists the scenarios that it makes silent.
	Scenarios []string `json:"scenarios" yaml:"scenarios"`
	// Where is a file and line, and Why what the code there does.
	Where string `json:"where,omitempty" yaml:"where"`
	Why   string `json:"why,omitempty" yaml:"why"`
	// Avoid is the documented setting that avoids it, if there is one.
	Avoid string `json:"avoid,omitempty" yaml:"avoid"`
}

//go:embed causes/*.yaml
var causeFiles embed.FS

// Causes returns the known causes of a path's silent failures.
func Causes(path string) []Cause { return causesByFile()[path+".yaml"] }

var causesByFile = sync.OnceValue(func() map[string][]Cause {
	byFile := map[string][]Cause{}
	files, _ := causeFiles.ReadDir("causes")
	for _, file := range files {
		var causes []Cause
		data, _ := causeFiles.ReadFile("causes/" + file.Name())
		decoder := yaml.NewDecoder(bytes.NewReader(data))
		decoder.KnownFields(true)
		if err := decoder.Decode(&causes); err != nil {
			panic(file.Name() + ": " + err.Error()) // the files are part of the binary, and tests load them
		}
		byFile[file.Name()] = causes
	}
	return byFile
})

// CauseOf returns why a cell is silent. One that nobody has traced counts as a cause of its own,
// and so does one of a user's file, whatever its name.
func (r *Result) CauseOf(c record.Cell) (cause Cause, traced bool) {
	name := Origin(c)
	if name != c.Scenario || r.Scenarios[slices.Index(scenario.Names(r.Scenarios), name)].File == "" {
		for _, cause := range Causes(c.Path) {
			if slices.Contains(cause.Scenarios, name) {
				return cause, true
			}
		}
	}
	return Cause{Title: name + " (cause not traced)"}, false
}
