// Command packaging puts built binaries of relay into a wheel for each platform, and into one npm package for all.
// It prints the files that it wrote. `make dist` calls it.
//
//	go run ./packaging VERSION FOLDER OS/ARCH=BINARY...
//
// It only lays out the files: Hatchling builds the wheels, and npm its package.
// A kind of package whose tool is not installed is left out, with a note.
package main

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"
)

// projects has what each package holds besides the binaries. Both are named relay-grade,
// since on PyPI and on npm `relay` is somebody else's.
//
//go:embed wheel/pyproject.toml wheel/hatch_build.py npm/package.json npm/relay.mjs
var projects embed.FS

// packageFiles match the packages of any version.
var packageFiles = []string{"relay_grade-*.whl", "relay-grade-*.tgz"}

func main() {
	if err := run(os.Args[1:], os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "packaging:", err)
		os.Exit(1)
	}
}

func run(args []string, stdout, stderr io.Writer) error {
	if len(args) < 3 {
		return errors.New("the arguments are VERSION FOLDER OS/ARCH=BINARY, the last once for each platform")
	}
	version, folder := versionOf(args[0]), args[1]
	binaries, err := parseBinaries(args[2:])
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	staging, err := os.MkdirTemp("", "relay-packaging-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(staging) }()
	built, err := os.MkdirTemp(folder, ".building-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(built) }()
	if built, err = filepath.Abs(built); err != nil {
		return err
	}

	skip := func(what string, why error) { _, _ = fmt.Fprintf(stderr, "skipping %s: %v\n", what, why) }
	var builds errgroup.Group
	if _, err := exec.LookPath("npm"); err != nil {
		skip("the npm package", errors.New("install Node.js 22 or later, with npm"))
	} else {
		builds.Go(func() error { return buildNPM(version, binaries, filepath.Join(staging, "npm"), built) })
	}
	for _, b := range binaries {
		if frontend, err := wheelFrontend(built); err != nil {
			skip("the wheel for "+b.platform, err)
		} else if wheelTags[b.platform] == "" {
			skip("the wheel for "+b.platform, errors.New("packaging/wheel.go has no tag for that platform"))
		} else {
			builds.Go(func() error { return buildWheel(frontend, version, b, filepath.Join(staging, b.platform)) })
		}
	}
	if err := builds.Wait(); err != nil {
		return err
	}
	return replacePackages(folder, built, stdout)
}

// A binary is relay, built for one platform.
type binary struct {
	platform string // as Go names it: linux/amd64
	file     string
}

func parseBinaries(args []string) ([]binary, error) {
	var binaries []binary
	for _, arg := range args {
		platform, file, _ := strings.Cut(arg, "=")
		if strings.Count(platform, "/") != 1 || file == "" {
			return nil, fmt.Errorf("%q is not OS/ARCH=BINARY, such as linux/amd64=bin/relay", arg)
		}
		if _, err := os.Stat(file); err != nil {
			return nil, fmt.Errorf("build the binary for %s first: %w", platform, err)
		}
		binaries = append(binaries, binary{platform, file})
	}
	return binaries, nil
}

// copyInto puts the binary in a folder, under the name that it has as a command.
func (b binary) copyInto(folder string) error {
	name := "relay"
	if strings.HasPrefix(b.platform, "windows/") {
		name += ".exe"
	}
	content, err := os.ReadFile(b.file)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	file := filepath.Join(folder, name)
	// The mode goes into the package, so the umask must not change it.
	return errors.Join(os.WriteFile(file, content, 0o755), os.Chmod(file, 0o755))
}

// copyProject writes one of the projects to a folder.
func copyProject(name, folder string) error {
	project, err := fs.Sub(projects, name)
	if err != nil {
		return err
	}
	return os.CopyFS(folder, project)
}

// runTool runs a command in a folder, and shows its output only if it fails.
func runTool(folder string, command []string, env ...string) error {
	tool := exec.Command(command[0], command[1:]...)
	tool.Dir = folder
	tool.Env = append(tool.Environ(), env...)
	if output, err := tool.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), err, output)
	}
	return nil
}

// replacePackages moves the built packages to the folder, and removes the earlier ones of their kinds.
// Versions that differ only by a commit have no order, so an installer could otherwise pick an old one.
func replacePackages(folder, built string, stdout io.Writer) error {
	for _, pattern := range packageFiles {
		fresh, _ := fs.Glob(os.DirFS(built), pattern)
		if len(fresh) == 0 {
			continue
		}
		earlier, _ := fs.Glob(os.DirFS(folder), pattern)
		for _, name := range earlier {
			if err := os.Remove(filepath.Join(folder, name)); err != nil {
				return err
			}
		}
		for _, name := range fresh {
			if err := os.Rename(filepath.Join(built, name), filepath.Join(folder, name)); err != nil {
				return err
			}
			_, _ = fmt.Fprintln(stdout, filepath.Join(folder, name))
		}
	}
	return nil
}
