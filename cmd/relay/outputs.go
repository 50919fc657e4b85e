package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"golang.org/x/term"

	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/scenario"
)

// A pipe drops what is written after its reader has gone, as head does. That changes neither the files nor the exit status.
type pipe struct{ io.Writer }

func (p pipe) Write(data []byte) (int, error) {
	n, err := p.Writer.Write(data)
	if errors.Is(err, syscall.EPIPE) {
		return len(data), nil
	}
	return n, err
}

func outlastingReader(stdout *os.File) io.Writer {
	if term.IsTerminal(int(stdout.Fd())) {
		return stdout // reports ask it for its width
	}
	return pipe{stdout}
}

// checkOutputs refuses, before any work is done, a file that cannot be written or that would take another's place.
func checkOutputs(inputs []string, outputs ...string) error {
	for i, file := range outputs {
		same := func(other string) bool { return sameFile(file, other) }
		switch {
		case file == "":
			continue
		case slices.ContainsFunc(inputs, same):
			return fmt.Errorf("%s is read by this command, and an output would overwrite it: give that a file of its own", file)
		case slices.ContainsFunc(outputs[:i], same):
			return fmt.Errorf("two outputs would go to %s: give each a file of its own", file)
		}
		if err := atomicfile.Check(file); err != nil {
			return err
		}
	}
	return nil
}

// sameFile reports whether two names stand for one ordinary file, which need not exist yet.
func sameFile(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	if errFirst == nil && errSecond == nil {
		return os.SameFile(first, second) && first.Mode().IsRegular()
	}
	first, errFirst = os.Stat(filepath.Dir(a))
	second, errSecond = os.Stat(filepath.Dir(b))
	return errFirst == nil && errSecond == nil && os.SameFile(first, second) && filepath.Base(a) == filepath.Base(b)
}

// filesOf returns the files that the scenarios were read from.
func filesOf(scenarios []*scenario.Scenario) (files []string) {
	for _, s := range scenarios {
		files = append(files, s.File)
	}
	return files
}
