// Package toolchain builds, installs and weighs standalone paths. Each language has one [Toolchain].
package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/relay/relay/internal/base/child"
	"github.com/relay/relay/internal/base/safe"
)

// A Toolchain knows the paths of one language. In each method, folder holds a path's
// sources, and program is the file that relay starts.
type Toolchain interface {
	// Language is as in a path's greeting. It also names its folder in framework/plumbing.
	Language() string
	// Detect reports whether a folder holds a path in this language.
	Detect(folder string) bool
	// Missing names the runtime that this machine lacks, or returns "".
	Missing() string
	// WindowsSuffix ends the name of a program on Windows.
	WindowsSuffix() string
	// Inputs returns the extensions of the files that a build depends on, and all else that it does.
	Inputs(folder string) (extensions []string, state string)
	// Build makes the program. Fresh says that no input has changed since the last build.
	Build(ctx context.Context, folder, program string, fresh bool, log io.Writer) error
	// Install copies a built path, so that it outlives the checkout. What its program needs goes to [Home].
	Install(folder, program, installed string) error
	// Weigh returns the size of a built path, or nil if it is not one of this language.
	Weigh(folder, program string) *Weight
}

// A MissingError names a runtime that a build tried to get, and could not.
type MissingError string

func (m MissingError) Error() string { return "it needs " + string(m) }

// A Weight is the size of a path on disk, and the number of packages in it.
type Weight struct {
	Bytes        int64
	Dependencies int
}

var all = []Toolchain{golang{}, node{}, python{}}

// For returns the toolchain of the path in a folder, or nil if there is none.
func For(folder string) Toolchain {
	if at := slices.IndexFunc(all, func(t Toolchain) bool { return t.Detect(folder) }); at >= 0 {
		return all[at]
	}
	return nil
}

// Weigh asks each toolchain, since an installed path no longer has the files that [For] looks at.
func Weigh(folder, program string) (weight *Weight) {
	for _, t := range all {
		weight = cmp.Or(weight, t.Weigh(folder, program))
	}
	return weight
}

// Home is the folder that stands for a path's source folder beside its installed program.
func Home(installed, name string) string {
	return filepath.Join(filepath.Dir(installed), "relay-paths", name)
}

func exists(names ...string) bool {
	_, err := os.Stat(filepath.Join(names...))
	return err == nil
}

func run(ctx context.Context, folder string, log io.Writer, words ...string) error {
	return runWith(ctx, folder, log, log, words...)
}

func runWith(ctx context.Context, folder string, stdout, stderr io.Writer, words ...string) error {
	command := child.Command(ctx, words...)
	command.Dir, command.Stdout, command.Stderr = folder, stdout, stderr
	if err := command.Run(); err != nil {
		return fmt.Errorf("%s: %w", safe.Command(words[:min(2, len(words))]...), err)
	}
	return nil
}
