package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/matrix"
)

// checkRepro refuses a folder in which the bug report of any cell of these paths would replace a file of the user's.
func (m *matrixCommand) checkRepro(paths []driver.Path) error {
	switch {
	case m.Repro == "":
		return nil
	case sameFile(m.Repro, m.Markdown), sameFile(m.Repro, m.HTML.File):
		return fmt.Errorf("two outputs would go to %s: give --repro a folder of its own", m.Repro)
	case sameFile(filepath.Join(m.Repro, report.ReproReadme), m.Markdown):
		return fmt.Errorf("two outputs would go to %s: give each a file of its own", m.Markdown)
	}
	if err := atomicfile.CheckFolder(m.Repro, "--repro"); err != nil {
		return err
	}
	entries, _ := os.ReadDir(m.Repro) // it need not exist yet
	for _, path := range paths {
		folders := []string{m.Repro}
		for _, entry := range entries {
			if report.IsReproFolder(entry.Name(), path.Name()) {
				folders = append(folders, filepath.Join(m.Repro, entry.Name()))
			}
		}
		for _, folder := range folders {
			if err := checkReproFolder(folder, path); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkReproFolder accepts the folder of an earlier bug report, and one that holds no file by a name that a report has.
func checkReproFolder(folder string, path driver.Path) error {
	if readme := (output{filepath.Join(folder, report.ReproReadme), bugReport}); readme.isOwn() {
		return nil
	}
	names := []string{report.ReproReadme}
	for _, source := range path.Sources() {
		names = append(names, report.ReproSource(source))
	}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if report.IsReproWire(strings.ToLower(entry.Name())) {
			names = append(names, entry.Name())
		}
	}
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
			return fmt.Errorf("%s is not of a bug report that relay wrote, and would be overwritten: "+
				"give --repro another folder", filepath.Join(folder, name))
		}
	}
	return nil
}

func (m *matrixCommand) saveRepro(c *console, result *matrix.Result, ran []driver.Path) error {
	if m.Repro == "" {
		return nil
	}
	failed := slice.Keep(result.Cells, func(cell record.Cell) bool { return cell.Verdict.Failed() })
	for _, cell := range failed {
		folder := m.Repro
		if len(failed) > 1 {
			folder = filepath.Join(folder, report.ReproFolder(cell))
		}
		path := ran[slices.IndexFunc(ran, func(path driver.Path) bool { return path.Name() == cell.Path })]
		if err := writeFiles(folder, report.Repro(result, cell, path.Sources())); err != nil {
			return err
		}
	}
	c.notef("failed cells written to %s: %d", m.Repro, len(failed))
	return nil
}

func writeFiles(folder string, files map[string]string) error {
	for name, text := range files {
		name = filepath.Join(folder, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(name), 0o755), atomicfile.Write(name, []byte(text))); err != nil {
			return err
		}
	}
	return nil
}
