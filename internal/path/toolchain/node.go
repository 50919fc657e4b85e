package toolchain

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/base/safe"
)

type node struct{}

func (node) Language() string          { return "js" }
func (node) Detect(folder string) bool { return exists(folder, "package.json") }
func (node) WindowsSuffix() string     { return ".cmd" }

func (node) Missing() string {
	if _, err := exec.LookPath("node"); err != nil {
		return "Node.js 22 or later"
	}
	return ""
}

// Inputs leaves out the sources, which Node reads afresh. The launcher names the folder, and needs its packages.
func (node) Inputs(folder string) ([]string, string) {
	return []string{".json"}, fmt.Sprint(folder, exists(folder, "node_modules"))
}

func (node) Build(ctx context.Context, folder, program string, fresh bool, log io.Writer) error {
	if fresh {
		return nil
	}
	if err := run(ctx, folder, log, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund",
		"--loglevel=error"); err != nil {
		return err
	}
	return writeNodeLauncher(program, folder)
}

func (n node) Install(folder, _, installed string) error {
	home, err := copyWithPlumbing(n, folder, installed)
	if err != nil {
		return err
	}
	return writeNodeLauncher(installed, home)
}

// Weigh counts the packages, without Node itself.
func (node) Weigh(folder, _ string) *Weight {
	var locked struct {
		Packages map[string]struct {
			Optional             bool
			OptionalDependencies map[string]string
		}
	}
	// For a lock file with the path's own entry alone, npm makes no node_modules.
	if data, err := os.ReadFile(filepath.Join(folder, "package-lock.json")); err == nil &&
		json.Unmarshal(data, &locked) == nil && len(locked.Packages) == 1 {
		return &Weight{}
	}
	packages := os.DirFS(filepath.Join(folder, "node_modules"))
	var installed struct{ Packages map[string]json.RawMessage }
	if data, err := fs.ReadFile(packages, ".package-lock.json"); err != nil || json.Unmarshal(data, &installed) != nil {
		return nil
	}
	// A path's own optional packages serve only a feature, such as saving its state.
	if locked.Packages[""].OptionalDependencies != nil {
		maps.DeleteFunc(installed.Packages, func(name string, _ json.RawMessage) bool {
			return locked.Packages[name].Optional
		})
	}
	bytes, err := sizeOf(packages, func(folder string) bool {
		name := "node_modules/" + folder
		return locked.Packages[name].Optional && installed.Packages[name] == nil
	})
	if err != nil {
		return nil
	}
	return &Weight{bytes, len(installed.Packages)}
}

// writeNodeLauncher prefers the Node that installed the packages, and falls back on the one on PATH.
func writeNodeLauncher(program, folder string) error {
	node, err := exec.LookPath("node")
	if err != nil {
		return err
	}
	entry := filepath.Join(folder, "path.mjs")
	script := fmt.Sprintf("#!/bin/sh\nnode=%s\n[ -x \"$node\" ] || node=node\nexec \"$node\" %s\n",
		safe.Command(node), safe.Command(entry))
	if runtime.GOOS == "windows" {
		script = "@\"" + node + "\" \"" + entry + "\"\r\n"
	}
	return atomicfile.WriteMode(program, []byte(script), 0o755)
}
