package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/textfile"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/report"
)

// A kind is a sort of file that relay writes. Only a file of the same kind may be replaced.
type kind struct {
	name string
	// shape matches such a file, whichever release wrote it. It is nil where the file's own reader refuses any other.
	shape *regexp.Regexp
}

var (
	webPage = kind{
		"a page", regexp.MustCompile(
			`^<!doctype html>\s+<html lang="en">\s+<head>\s+(<meta .*\s+)*<meta name="generator" content="relay">`),
	}
	junitReport = kind{
		"a JUnit report", regexp.MustCompile(`^<\?xml .*\s+<testsuites>\s+<testsuite name="relay grade: `),
	}
	gateSummary  = kind{"a summary", regexp.MustCompile(`^\*\*` + report.GateTitle)}
	findingsPage = kind{
		"a page of findings", regexp.MustCompile(`^# Findings\s+.* ran on .*Advisory scenarios are shown`),
	}
	changesPage = kind{
		"a list of changes",
		regexp.MustCompile(`(?s)^(### .*)?\*\*(No change in \d+ cells?|Cells: [^\n]* unchanged)\.\*\*\s*$`),
	}
	bugReport = kind{
		"a bug report",
		regexp.MustCompile(`(?s)^# [^\n]+\): \w+\s+## .*## Files\s+The folder agent holds the agent's source`),
	}
	evidenceFile = kind{
		"an evidence file", regexp.MustCompile(`^\{\s*"passed": (true|false),\s*"command": "relay verify`),
	}
	readFirst = kind{}
)

// An output is a file that a flag names, or none if the name is empty.
type output struct {
	file string
	kind kind
}

// isOwn reports whether the file is there, and is of its kind.
func (o output) isOwn() bool {
	data, err := limit.ReadFile(o.file, o.kind.name, limit.Result)
	return err == nil && o.kind.shape.Match(textfile.Decode(data))
}

// check refuses a file whose content would be lost. An empty file, a pipe or a device has none.
func (o output) check() error {
	if info, err := os.Stat(o.file); err != nil || !info.Mode().IsRegular() || info.Size() == 0 ||
		o.kind.shape == nil || o.isOwn() {
		return nil
	}
	return fmt.Errorf("%s is not %s that relay wrote, and would be overwritten: name another file, or delete it",
		o.file, o.kind.name)
}

// save writes what render returns, if a file was named. It checks again, since one may have appeared during the run.
func (o output) save(render func() []byte) error {
	if o.file == "" {
		return nil
	} else if err := o.check(); err != nil {
		return err
	}
	return atomicfile.Write(o.file, render())
}

// checkOutputs refuses, before any work is done, a file that cannot be written or that would take another's place.
func checkOutputs(inputs []string, outputs ...output) error {
	for i, o := range outputs {
		switch {
		case o.file == "":
			continue
		case slices.ContainsFunc(inputs, func(input string) bool { return sameFile(o.file, input) }):
			return fmt.Errorf("%s is read by this command, and an output would overwrite it: "+
				"give that a file of its own", o.file)
		case slices.ContainsFunc(outputs[:i], func(other output) bool { return sameFile(o.file, other.file) }):
			return fmt.Errorf("two outputs would go to %s: give each a file of its own", o.file)
		}
		if err := cmp.Or(atomicfile.Check(o.file), o.check()); err != nil {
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
