// Package atomicfile writes a file whole or not at all.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at name with data. On failure, what was there stays.
func Write(name string, data []byte) error { return WriteMode(name, data, 0o644) }

// WriteMode is Write with the permissions for a new file.
func WriteMode(name string, data []byte, mode fs.FileMode) error {
	return describe(name, write(name, data, mode))
}

// Check says now whether Write is likely to fail, so that no long run is lost to a mistyped name.
func Check(name string) error {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder; give a file's name", name)
	} else if err == nil && !info.Mode().IsRegular() {
		return nil
	}
	probe, err := os.CreateTemp(filepath.Dir(name), ".relay-*")
	if err != nil {
		return describe(name, err)
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// CheckFolder is Check for a folder that is yet to be made and filled. It creates nothing.
// Flag is where the user named it.
func CheckFolder(folder, flag string) error {
	existing := filepath.Clean(folder)
	info, err := os.Stat(existing)
	for err != nil && existing != filepath.Dir(existing) {
		existing = filepath.Dir(existing)
		info, err = os.Stat(existing)
	}
	if err == nil && !info.IsDir() {
		return fmt.Errorf("cannot write to %s: %s is a file; give %s a folder", folder, existing, flag)
	}
	if err := Check(filepath.Join(existing, "any-file")); err != nil {
		return fmt.Errorf("cannot write to %s; give %s another folder: %w", folder, flag, errors.Unwrap(err))
	}
	return nil
}

func write(name string, data []byte, mode fs.FileMode) error {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(name, data, mode) // a device or pipe must not be replaced
	} else if err == nil {
		mode = info.Mode().Perm() | mode&0o111
	}
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	temporary, err := os.CreateTemp(filepath.Dir(name), ".relay-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temporary.Name()) }()
	_, err = temporary.Write(data)
	if err = errors.Join(err, temporary.Chmod(mode), temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), name)
}

func describe(name string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write %s: the folder %s does not exist", name, filepath.Dir(name))
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", name, err)
	}
	return nil
}
