package toolchain

import (
	"cmp"
	"context"
	"debug/buildinfo"
	"fmt"
	"go/version"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/base/child"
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
	build := goCommand(ctx, folder, "build", "-trimpath", "-buildvcs=false", "-o", program, ".")
	if newer := newerGo(ctx, folder); newer != "" {
		_, _ = fmt.Fprintf(log, "%s needs Go %s: getting that toolchain for this module alone (GOTOOLCHAIN=auto)\n",
			filepath.Base(folder), newer)
		get := goCommand(ctx, folder, "version")
		get.Env = append(get.Environ(), "GOTOOLCHAIN=auto")
		if output, err := get.CombinedOutput(); err != nil {
			lines := strings.Split(strings.TrimSpace(string(output)), "\n")
			return cmp.Or(ctx.Err(), error(MissingError(fmt.Sprintf("Go %s, which could not be had: %s",
				newer, cmp.Or(lines[len(lines)-1], err.Error())))))
		}
		build.Env = get.Env
	}
	build.Stdout, build.Stderr = log, log
	if err := build.Run(); err != nil {
		return fmt.Errorf("go build: %w", err)
	}
	return nil
}

var goLine = regexp.MustCompile(`(?m)^go\s+(\S+)`)

// newerGo returns the version of Go that a module asks for,
// if the Go that runs outside its folder is older, or else "".
func newerGo(ctx context.Context, folder string) string {
	module, _ := os.ReadFile(filepath.Join(folder, "go.mod"))
	asked := goLine.FindSubmatch(module)
	output, _ := goCommand(ctx, filepath.Dir(folder), "env", "GOVERSION").Output()
	present, _, _ := strings.Cut(strings.TrimSpace(string(output)), " ")
	if asked == nil || !version.IsValid(present) || version.Compare("go"+string(asked[1]), present) <= 0 {
		return ""
	}
	return string(asked[1])
}

func goCommand(ctx context.Context, folder string, arguments ...string) *exec.Cmd {
	command := child.Command(ctx, append([]string{"go"}, arguments...)...)
	command.Dir = folder
	return command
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
