package paths

import (
	"os"
	"path/filepath"

	"github.com/relay/relay/internal/base/atomicfile"
)

// install copies a built path into a folder, so that it outlives the checkout.
// A Node path's sources and packages go to the relay-paths folder inside it.
func (s source) install(bin, into string) error {
	into, err := filepath.Abs(into)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(into, 0o755); err != nil {
		return err
	}
	if !s.isNode() {
		program, err := os.ReadFile(s.program(bin))
		if err != nil {
			return err
		}
		return atomicfile.WriteMode(s.program(into), program, 0o755)
	}
	home := filepath.Join(into, "relay-paths")
	for _, folder := range []string{filepath.Join("plumbing", "js"), s.name} {
		if err := replaceFolder(filepath.Join(home, folder), filepath.Join(s.checkout, "framework", folder)); err != nil {
			return err
		}
	}
	return writeLauncher(s.program(into), filepath.Join(home, s.name))
}

// replaceFolder keeps the old folder until the new one is whole.
func replaceFolder(to, from string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(filepath.Dir(to), ".relay-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(staging) }()
	if err := os.CopyFS(filepath.Join(staging, "new"), os.DirFS(from)); err != nil {
		return err
	}
	if err := os.Rename(to, filepath.Join(staging, "old")); err != nil && !os.IsNotExist(err) {
		return err
	}
	return os.Rename(filepath.Join(staging, "new"), to)
}
