package bench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"

	"github.com/relay/relay/internal/base/child"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/path/toolchain"
	"github.com/relay/relay/spec"
)

// A program is a path as something to install and start.
type program struct {
	command []string
	// folder holds a standalone path's sources and packages.
	folder      string
	wholeBinary bool
	problem     string
}

// programs finds or builds a program for each path, in order.
func (s *session) programs(ctx context.Context) (found []program, remove func()) {
	scratch, scratchErr := os.MkdirTemp("", "relay-bench-")
	for i, info := range s.result.Paths {
		if split, ok := s.Paths[i].(driver.Split); ok && split.Host(s.result.API) != split.Host(spec.Chat) {
			found = append(found, program{
				problem: "on this API it runs in a program that it shares with another path, which is not measured",
			})
			continue
		}
		if file, folder := paths.Locate(info.Name); info.Standalone && file != "" {
			found = append(found, program{command: []string{file}, folder: folder})
			continue
		}
		binary, err := "", scratchErr
		if !s.Build {
			err = errors.New("a quick run builds nothing")
		} else if err == nil {
			s.showf("building %s alone", info.Name)
			binary, err = buildAlone(ctx, paths.Checkout(), info.Name, scratch)
		}
		if err == nil {
			found = append(found, program{command: []string{binary}})
			continue
		}
		inRelay := program{problem: "its size needs a program of its own, and " + err.Error()}
		if s.Self != "" {
			inRelay.command, inRelay.wholeBinary = []string{s.Self, "worker", info.Name}, true
		}
		found = append(found, inRelay)
	}
	return found, func() { _ = os.RemoveAll(scratch) }
}

// aloneSource is a linked path with as much around it as a standalone one has.
const aloneSource = `package main

import (
	path "%[1]s/%[2]s"
	"%[1]s/internal/path/driver"
)

func main() { driver.Main(path.Path) }
`

// buildAlone compiles a linked path into scratch. An overlay keeps its source out of the checkout.
func buildAlone(ctx context.Context, checkout, name, scratch string) (binary string, err error) {
	if _, err := exec.LookPath("go"); err != nil || checkout == "" {
		return "", errors.New("building that takes Go and a clone of relay")
	}
	folder := "framework/" + name
	for _, other := range []string{name, "handrolled/" + name} {
		if _, err := os.Stat(filepath.Join(checkout, other, "path.go")); err == nil {
			folder = other
		}
	}
	source, overlay := filepath.Join(scratch, "main.go"), filepath.Join(scratch, "overlay.json")
	replace, _ := json.Marshal(map[string]any{
		"Replace": map[string]string{filepath.Join(checkout, "cmd", "alone", "main.go"): source},
	})
	if err := errors.Join(os.WriteFile(source, fmt.Appendf(nil, aloneSource, toolchain.Module, folder), 0o600),
		os.WriteFile(overlay, replace, 0o600)); err != nil {
		return "", err
	}
	binary = filepath.Join(scratch, name+".exe")
	build := child.Command(ctx, "go", "build", "-buildvcs=false", "-trimpath="+ownTrimpath(), "-overlay", overlay, "-o",
		binary, "./cmd/alone")
	build.Dir, build.Env = checkout, append(os.Environ(), "GOPROXY=off", "GOTMPDIR="+scratch)
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build failed: %s", safe.Clip(safe.Line(string(output)), 200))
	}
	return binary, nil
}

// ownTrimpath is how relay itself was built, so that Go's cache already holds the packages.
func ownTrimpath() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "-trimpath" {
				return setting.Value
			}
		}
	}
	return "false"
}

// weigh returns nil for what it cannot tell.
func (p program) weigh() (size *int64, dependencies *int) {
	if p.command == nil || p.wholeBinary {
		return nil, nil
	}
	if weight := toolchain.Weigh(p.folder, p.command[0]); weight != nil {
		return &weight.Bytes, &weight.Dependencies
	}
	return nil, nil
}
