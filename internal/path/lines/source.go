package lines

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/relay/relay/loccount"
)

// A Source is one of a path's own files.
type Source struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// FromFS reads the top-level source files of fsys, sorted by name, without Go tests.
func FromFS(fsys fs.FS) ([]Source, error) {
	if fsys == nil {
		return nil, errors.New("the path has no sources to count")
	}
	entries, err := fs.ReadDir(fsys, ".")
	if err != nil {
		return nil, fmt.Errorf("list sources: %w", err)
	}
	var sources []Source
	for _, entry := range entries {
		if entry.IsDir() || !isSource(entry.Name()) {
			continue
		}
		text, err := fs.ReadFile(fsys, entry.Name())
		if err != nil {
			return nil, fmt.Errorf("read source: %w", err)
		}
		sources = append(sources, Source{Name: entry.Name(), Text: string(text)})
	}
	return sources, nil
}

func isSource(name string) bool {
	if ext := path.Ext(name); ext == ".jsx" || ext == ".tsx" {
		return true // Count refuses these, which is better than code that goes unseen.
	}
	_, err := loccount.Count(name, nil)
	return err == nil && !strings.HasSuffix(name, "_test.go")
}
