package toolchain

import (
	"io/fs"
	"os"
	"path/filepath"
)

// copyWithPlumbing puts a path's folder and its language's plumbing beside the installed program,
// and returns the path's copy.
func copyWithPlumbing(t Toolchain, folder, installed string) (string, error) {
	for _, name := range []string{filepath.Join("plumbing", t.Language()), filepath.Base(folder)} {
		if err := replaceFolder(Home(installed, name), filepath.Join(filepath.Dir(folder), name)); err != nil {
			return "", err
		}
	}
	return Home(installed, filepath.Base(folder)), nil
}

// sizeOf adds up the files in packages, but for those in a folder for which skip is true.
func sizeOf(packages fs.FS, skip func(folder string) bool) (bytes int64, err error) {
	err = fs.WalkDir(packages, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err == nil && entry.IsDir() && skip(name):
			return fs.SkipDir
		case err != nil || !entry.Type().IsRegular():
			return err
		}
		file, err := entry.Info()
		if err == nil {
			bytes += file.Size()
		}
		return err
	})
	return bytes, err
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
