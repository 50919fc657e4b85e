package paths

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/base/child"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/suggest"
)

// A source is a standalone path's folder in a checkout.
type source struct{ checkout, name string }

func buildable(checkout string) []string {
	if checkout == "" {
		return nil
	}
	var names []string
	entries, _ := os.ReadDir(filepath.Join(checkout, "framework"))
	for _, entry := range entries {
		if s := (source{checkout, entry.Name()}); s.has("go.mod") || s.isNode() {
			names = append(names, s.name)
		}
	}
	return names
}

func (s source) folder() string { return filepath.Join(s.checkout, "framework", s.name) }
func (s source) stamp() string  { return filepath.Join(s.checkout, "bin", "."+s.name+".stamp") }
func (s source) isNode() bool   { return s.has("package.json") }

func (s source) has(file string) bool {
	_, err := os.Stat(filepath.Join(s.folder(), file))
	return err == nil
}

func (s source) needs() string {
	if _, err := exec.LookPath("node"); s.isNode() && err != nil {
		return "; it needs Node.js 22 or later"
	}
	return ""
}

// fingerprint sums up what a build depends on. Node reads its sources afresh,
// so they need no build; they are read here all the same, for go test's cache to see.
func (s source) fingerprint() string {
	plumbing := "go"
	if s.isNode() {
		plumbing = "js"
	}
	sum := sha256.New()
	for _, folder := range []string{s.folder(), filepath.Join(s.checkout, "framework", "plumbing", plumbing)} {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
			if extension := filepath.Ext(entry.Name()); err == nil && slices.Contains([]string{".go", ".mod", ".sum", ".json"}, extension) {
				_, _ = fmt.Fprintf(sum, "%s %d %s", entry.Name(), len(data), data)
			}
		}
	}
	if s.isNode() {
		// The launcher names this folder, and needs its packages.
		_, _ = fmt.Fprint(sum, s.folder(), s.has("node_modules"))
	}
	return fmt.Sprintf("%x\n", sum.Sum(nil))
}

func (s source) fresh() bool {
	stamp, _ := os.ReadFile(s.stamp())
	return string(stamp) == s.fingerprint()
}

// Build builds the named standalone paths into a checkout's bin folder. With no
// names, it builds all whose runtime is present. If into is set, it installs them there too.
func Build(ctx context.Context, checkout string, names []string, into string, log io.Writer) error {
	if checkout == "" {
		return errors.New("standalone paths are built from source: run this inside a clone of relay")
	}
	all, named := buildable(checkout), len(names) > 0
	if !named {
		names = all
	}
	var failures []error
	for _, name := range names {
		s := source{checkout, name}
		switch {
		case !slices.Contains(all, name):
			return suggest.Unknown("standalone path", name, all)
		case s.needs() != "" && named:
			return fmt.Errorf("cannot build %s%s", name, s.needs())
		case s.needs() != "":
			_, _ = fmt.Fprintf(log, "skipping %s%s\n", name, s.needs())
		case ctx.Err() != nil:
			return ctx.Err()
		default:
			if err := s.buildLocked(ctx, into, log); err != nil {
				failures = append(failures, fmt.Errorf("building %s: %w", name, err))
			}
		}
	}
	return errors.Join(failures...)
}

func (s source) buildLocked(ctx context.Context, into string, log io.Writer) error {
	bin := filepath.Join(s.checkout, "bin")
	if err := os.MkdirAll(bin, 0o755); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(bin, "."+s.name+".lock"))
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()

	_, err := os.Stat(s.program(bin))
	// The stamp cannot see into a local checkout of a framework, so Go's own cache decides.
	if stale := err != nil || !s.fresh(); stale || !s.isNode() {
		if stale {
			_, _ = fmt.Fprintln(log, "building", s.name)
		}
		if err := s.build(ctx, bin, log); err != nil {
			return err
		}
	}
	if into == "" {
		return nil
	}
	_, _ = fmt.Fprintln(log, "installing", s.program(into))
	return s.install(bin, into)
}

func (s source) program(folder string) string {
	name := filepath.Join(folder, programPrefix+s.name)
	switch {
	case runtime.GOOS != "windows":
		return name
	case s.isNode():
		return name + ".cmd"
	}
	return name + ".exe"
}

func (s source) build(ctx context.Context, bin string, log io.Writer) error {
	words := []string{"go", "build", "-trimpath", "-buildvcs=false", "-o", s.program(bin), "."}
	if s.isNode() {
		words = []string{"npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"}
		// A cut install must not pass for a finished one.
		_ = os.Remove(s.stamp())
	}
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.Dir, command.Stdout, command.Stderr = s.folder(), log, log
	child.OwnGroup(command)
	command.Cancel = func() error { child.KillGroup(command); return nil }
	if err := command.Run(); err != nil {
		return fmt.Errorf("%s: %w", safe.Command(words[:2]...), err)
	}
	if s.isNode() {
		if err := writeLauncher(s.program(bin), s.folder()); err != nil {
			return err
		}
	}
	if s.fresh() {
		return nil
	}
	return atomicfile.Write(s.stamp(), []byte(s.fingerprint()))
}

// writeLauncher prefers the Node that installed the packages, and falls back on the one on PATH.
func writeLauncher(program, folder string) error {
	node, err := exec.LookPath("node")
	if err != nil {
		return err
	}
	entry := filepath.Join(folder, "path.mjs")
	script := fmt.Sprintf("#!/bin/sh\nnode=%s\n[ -x \"$node\" ] || node=node\nexec \"$node\" %s\n", safe.Command(node), safe.Command(entry))
	if runtime.GOOS == "windows" {
		script = "@\"" + node + "\" \"" + entry + "\"\r\n"
	}
	return atomicfile.WriteMode(program, []byte(script), 0o755)
}
