package paths

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/path/toolchain"
	"github.com/relay/relay/internal/record"
)

// A greeting is what a path says of itself.
type greeting struct {
	Info    record.PathInfo `json:"info"`
	Sources []lines.Source  `json:"sources"`
}

// recordFile holds the greeting from when the path was built, so that listing it takes no start.
func (s standalonePath) recordFile() string { return toolchain.Home(s.program, s.Name()+".json") }

// writeRecord starts the path, unless its record is current. One that does not start gets none,
// so that each listing tries again and says why.
func (s standalonePath) writeRecord() error {
	defer s.Close()
	if _, current := s.readRecord(); current || !s.Info().Available {
		return nil
	}
	data, _ := json.Marshal(greeting{s.Info(), s.Sources()}) // it holds only text and flags
	if err := os.MkdirAll(filepath.Dir(s.recordFile()), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(s.recordFile(), data)
}

// readRecord takes a record for current unless the program, a source or the list of installed packages is newer.
func (s standalonePath) readRecord() (said greeting, current bool) {
	data, _ := os.ReadFile(s.recordFile())
	written, err := os.Stat(s.recordFile())
	if err != nil || json.Unmarshal(data, &said) != nil {
		return said, false
	}
	inputs := []string{s.program}
	for _, pattern := range []string{"*.*", "node_modules/.package-lock.json", ".venv/lib/*/site-packages/*-info"} {
		found, _ := filepath.Glob(filepath.Join(s.folder, pattern))
		inputs = append(inputs, found...)
	}
	return said, !slices.ContainsFunc(inputs, func(name string) bool {
		input, err := os.Stat(name)
		return err != nil || input.ModTime().After(written.ModTime())
	})
}

// A recorded is a path that is described without being started.
type recorded struct {
	driver.Path
	said greeting
}

func (r recorded) Info() record.PathInfo   { return r.said.Info }
func (r recorded) Sources() []lines.Source { return r.said.Sources }

// fromRecord returns the path, with its greeting from the record if that is current.
func fromRecord(path driver.Path) driver.Path {
	switch path := path.(type) {
	case annexed:
		return annexed{path.Path, fromRecord(path.annex)}
	case standalonePath:
		if said, current := path.readRecord(); current {
			return recorded{path, said}
		}
	}
	return path
}
