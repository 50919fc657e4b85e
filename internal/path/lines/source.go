package lines

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/path/host"
	"github.com/relay/relay/loccount"
	"github.com/relay/relay/spec"
)

// A Source is one of a path's own files.
type Source = host.Source

// apiNames are the names of the folders and files that belong to one API.
var apiNames = spec.APIs()

// FromFS reads the source files at the top of fsys and in its folders for APIs, without Go tests.
func FromFS(fsys fs.FS) ([]Source, error) {
	if fsys == nil {
		return nil, errors.New("the path has no sources to count")
	}
	var sources []Source
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && !slices.Contains(apiNames, name):
			return fs.SkipDir
		case entry.IsDir() || !isSource(name):
			return nil
		}
		text, err := fs.ReadFile(fsys, name)
		sources = append(sources, Source{Name: name, Text: string(text)})
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("read sources: %w", err)
	}
	return sources, nil
}

// For returns those of a path's sources that it uses on the named API.
func For(api string, sources []Source) []Source {
	ownFolder := slices.ContainsFunc(sources, func(s Source) bool { return path.Dir(s.Name) == api })
	return slice.Drop(sources, func(s Source) bool {
		owner, _, _ := strings.Cut(strings.Replace(dotted(s.Name), "/", ".", 1), ".")
		if slices.Contains(apiNames, owner) {
			return owner != api
		}
		return ownFolder && groupOf(s.Name) != plumbing
	})
}

// dotted spells chat_bridge.py as chat.bridge.py, which Python could not import. Only the underscore
// after an API's name is a dot, so that path_tools.py does not pass for plumbing.
func dotted(name string) string {
	if api, rest, found := strings.Cut(name, "_"); found && path.Ext(name) == ".py" && slices.Contains(apiNames, api) {
		return api + "." + rest
	}
	return name
}

func isSource(name string) bool {
	if ext := path.Ext(name); ext == ".jsx" || ext == ".tsx" {
		return true // Count refuses these, which is better than code that goes unseen.
	}
	_, err := loccount.Count(name, nil)
	return err == nil && !strings.HasSuffix(name, "_test.go")
}
