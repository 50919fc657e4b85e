package matrix

import (
	"bytes"
	"cmp"
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"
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
	// Code is that of the finding with this impact.
	Code record.Code `json:"code,omitempty" yaml:"-"`
	// Where is a file and line, and Why what the code there does.
	Where string `json:"where,omitempty" yaml:"where"`
	Why   string `json:"why,omitempty" yaml:"why"`
	// Brief says in a few words what a user gets. One that an ordinary reply sets off must have it.
	Brief string `json:"brief,omitempty" yaml:"brief"`
	// Raw is true if only a tool with a raw JSON Schema meets it, and no typed one. No ranking counts it.
	Raw bool `json:"raw,omitempty" yaml:"raw"`
	// Remedies names those of the path that avoid it, and Avoid words them.
	Remedies []string `json:"remedies,omitempty" yaml:"remedies"`
	Avoid    string   `json:"avoid,omitempty" yaml:"-"`
}

//go:embed causes remedies
var files embed.FS

// Causes returns the known causes of a path's silent failures and crashes on an API.
func Causes(path string, api wire.API) []Cause { return causesByFile()[CausesFile(path, api)] }

// CausesFile names the file, in this package's folder, that holds those causes.
func CausesFile(path string, api wire.API) string {
	return "causes/" + api.Info().Name + "/" + path + ".yaml"
}

var causesByFile = sync.OnceValue(func() map[string][]Cause {
	byFile := readLists[Cause]("causes/*/*.yaml")
	for file, causes := range byFile {
		for i, cause := range causes {
			causes[i].Avoid = wordRemedies(strings.TrimSuffix(path.Base(file), ".yaml"), cause, howToTry)
		}
	}
	return byFile
})

func readLists[T any](pattern string) map[string][]T {
	byFile := map[string][]T{}
	names, _ := fs.Glob(files, pattern)
	for _, name := range names {
		var list []T
		data, _ := files.ReadFile(name)
		decoder := yaml.NewDecoder(bytes.NewReader(data))
		decoder.KnownFields(true)
		if err := decoder.Decode(&list); err != nil {
			panic(name + ": " + err.Error()) // the files are part of the binary, and tests load them
		}
		byFile[name] = list
	}
	return byFile
}

// Place tells one defect from another: by where it is, if that is known.
func (c Cause) Place() string { return cmp.Or(c.Where, c.Title) }

// Gist says in a few words what a user gets.
func (c Cause) Gist() string { return cmp.Or(c.Brief, c.Code.Gist()) }

// NeedsCause reports whether a cell's failure is traced to a cause.
// A loud one names its own, so it is traced only where an ordinary reply sets it off.
func (t *Table) NeedsCause(c record.Cell) bool {
	return c.Verdict.Failed() && (c.Verdict != record.Loud || originOf(t.scenario(c.Scenario), c).IsOrdinaryOn(t.API))
}

// OwesCause reports whether a cell has a failure of its own that needs a cause.
func (t *Table) OwesCause(c record.Cell) bool {
	c.Verdict = c.Own()
	return t.NeedsCause(c)
}

func (t *Table) scenario(name string) *scenario.Scenario {
	return t.Scenarios[slices.IndexFunc(t.Scenarios, func(s *scenario.Scenario) bool { return s.Name == name })]
}

// CauseOf returns why a cell failed. One that nobody has traced counts as a cause of its own,
// and so does one of a user's file, whatever its name.
func (t *Table) CauseOf(c record.Cell) (cause Cause, traced bool) {
	name := Origin(c)
	if name != c.Scenario || t.scenario(name).File == "" {
		for _, cause := range Causes(c.Path, t.API) {
			if slices.Contains(cause.Scenarios, name) {
				return cause, true
			}
		}
	}
	return Cause{Title: name + " (cause not traced)"}, false
}
