package toolchain

import (
	"context"
	"debug/buildinfo"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/atomicfile"
)

// Module is the path of relay's own Go module.
const Module = "github.com/relay/relay"

type golang struct{}

func (golang) Language() string          { return "go" }
func (golang) Detect(folder string) bool { return exists(folder, "go.mod") }
func (golang) Missing() string           { return "" }
func (golang) WindowsSuffix() string     { return ".exe" }

func (golang) Inputs(string) ([]string, string) { return []string{".go", ".mod", ".sum"}, "" }

// Build leaves it to Go's own cache what is fresh, since only that sees into a local checkout of a framework.
func (golang) Build(ctx context.Context, folder, program string, _ bool, log io.Writer) error {
	return run(ctx, folder, log, "go", "build", "-trimpath", "-buildvcs=false", "-o", program, ".")
}

func (golang) Install(_, program, installed string) error {
	binary, err := os.ReadFile(program)
	if err != nil {
		return err
	}
	return atomicfile.WriteMode(installed, binary, 0o755)
}

func (golang) Weigh(_, program string) *Weight {
	built, err := buildinfo.ReadFile(program)
	file, missing := os.Stat(program)
	if err != nil || missing != nil {
		return nil
	}
	others := slices.DeleteFunc(built.Deps, func(m *debug.Module) bool { return strings.HasPrefix(m.Path, Module) })
	return &Weight{file.Size(), len(others)}
}
