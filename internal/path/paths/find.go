package paths

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/path/toolchain"
	"github.com/relay/relay/internal/path/worker"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

const (
	programPrefix = "relay-path-"
	moduleLine    = "module " + toolchain.Module
)

// places are where standalone paths may be: a checkout, then beside relay's binary, then on PATH.
type places struct {
	checkout string
	folders  []string
}

func lookAround() places {
	p := places{checkout: Checkout()}
	if self, err := os.Executable(); err == nil {
		p.folders = append(p.folders, filepath.Dir(self))
	}
	for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
		if filepath.IsAbs(folder) {
			p.folders = append(p.folders, folder)
		}
	}
	return p
}

// Checkout returns the clone of relay that holds the working folder or the binary, or "".
func Checkout() string {
	here, _ := os.Getwd()
	self, _ := os.Executable()
	for _, folder := range []string{here, filepath.Dir(self)} {
		for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
			module, _ := os.ReadFile(filepath.Join(folder, "go.mod"))
			if first, _, _ := strings.Cut(string(module), "\n"); strings.TrimSpace(first) == moduleLine {
				return folder
			}
		}
	}
	return ""
}

func (p places) names() []string {
	names := slices.Clone(standalone)
	add := func(name string) {
		isLinked := slices.ContainsFunc(linked, func(path spec.Path) bool { return path.Name == name })
		if !isLinked && linkedInto(name) == nil && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, name := range buildable(p.checkout) {
		add(name)
	}
	for _, folder := range p.folders {
		programs, _ := filepath.Glob(filepath.Join(folder, programPrefix+"*"))
		for _, program := range programs {
			name, _, _ := strings.Cut(strings.TrimPrefix(filepath.Base(program), programPrefix), ".")
			add(name)
		}
	}
	return names
}

// find returns a path's program, or why there is none to use and the command that helps.
func (p places) find(name string) (program, fix string) {
	inCheckout := slices.Contains(buildable(p.checkout), name)
	if inCheckout {
		if program, err := exec.LookPath(filepath.Join(p.checkout, "bin", programPrefix+name)); err == nil {
			if !(source{p.checkout, name}).fresh() {
				return "", name + " is stale: its sources changed after it was built. Run `make paths`"
			}
			return program, ""
		}
	}
	for _, folder := range p.folders {
		if program, err := exec.LookPath(filepath.Join(folder, programPrefix+name)); err == nil {
			return program, ""
		}
	}
	if inCheckout {
		return "", fmt.Sprintf("%s is not built. Run `make paths` (or `make paths ONLY=%[1]s`)%s",
			name, source{p.checkout, name}.needs())
	}
	return "", name + " is not installed. Run `make install` in a clone of relay"
}

// Locate returns a standalone path's program and the folder of its sources and packages, or "".
func Locate(name string) (program, folder string) {
	places := lookAround()
	program, _ = places.find(name)
	return program, places.folderOf(name, program)
}

func (p places) folderOf(name, program string) string {
	if p.checkout != "" && filepath.Dir(program) == filepath.Join(p.checkout, "bin") {
		return source{p.checkout, name}.folder()
	}
	return toolchain.Home(program, name)
}

// A standalonePath is a pool of a program that is no part of this binary.
type standalonePath struct {
	*worker.Pool
	program string
	// folder holds its sources and packages.
	folder string
}

// standalone returns the named path of a program, which is built from the named folder.
func (p places) standalone(folder, name string, command ...string) standalonePath {
	return standalonePath{worker.NewPool(name, mostProcesses, command...), command[0], p.folderOf(folder, command[0])}
}

func (s standalonePath) Info() record.PathInfo {
	info := s.Pool.Info()
	if info.Standalone = true; !info.Available {
		info.Fix += "\nRebuild it with `make paths` or `make install` in a clone of relay"
	}
	return info
}

type missing struct{ name, fix string }

func (m missing) Name() string            { return m.name }
func (m missing) Sources() []lines.Source { return nil }
func (m missing) Close()                  {}

func (m missing) Info() record.PathInfo {
	return record.PathInfo{Name: m.name, Standalone: true, APIs: []string{}, Fix: m.fix}
}

func (m missing) Open(context.Context) (driver.Instance, error) { return nil, errors.New(m.fix) }
