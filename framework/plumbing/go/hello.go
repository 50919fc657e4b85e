package plumbing

import (
	"fmt"
	"io/fs"
	"runtime"
	"runtime/debug"
)

func greet(path Path) (hello, error) {
	var deps []*debug.Module
	if info, ok := debug.ReadBuildInfo(); ok {
		deps = info.Deps
	}
	h := hello{
		Type: "hello", Protocol: 1, Name: path.Name,
		Framework: path.Module, Version: version(deps, path.Module),
		Constructor: path.Constructor, Adapter: Adapter{path.Adapter, path.SDK}.describe(deps),
		Adapters: map[string]string{}, DefaultAPI: path.DefaultAPI,
		Runtime: runtime.Version(), Language: "go",
		AlwaysStreams: path.AlwaysStreams, Note: path.Note, Memory: path.Memory, NoMemory: path.NoMemory, Sources: []source{},
	}
	for api, adapter := range path.Adapters {
		h.Adapters[api] = adapter.describe(deps)
	}
	if path.Sources == nil {
		return h, nil
	}
	err := fs.WalkDir(path.Sources, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(path.Sources, name)
		h.Sources = append(h.Sources, source{name, string(text)})
		return err
	})
	return h, err
}

func (a Adapter) describe(deps []*debug.Module) string {
	if a.SDK == "" {
		return a.Name
	}
	return fmt.Sprintf("%s on %s %s", a.Name, a.SDK, version(deps, a.SDK))
}

// version shows a replacement as such, so that a patched checkout never passes for a release.
func version(deps []*debug.Module, module string) string {
	for _, dep := range deps {
		switch by := dep.Replace; {
		case dep.Path != module:
		case by == nil:
			return dep.Version
		case by.Version == "" || by.Version == "(devel)":
			return fmt.Sprintf("%s => %s (local)", dep.Version, by.Path)
		default:
			return fmt.Sprintf("%s => %s %s", dep.Version, by.Path, by.Version)
		}
	}
	return "unknown"
}
