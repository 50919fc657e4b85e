package paths

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/path/toolchain"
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
		if (source{checkout, entry.Name()}).toolchain() != nil {
			names = append(names, entry.Name())
		}
	}
	return names
}

func (s source) folder() string                 { return filepath.Join(s.checkout, "framework", s.name) }
func (s source) stamp() string                  { return filepath.Join(s.checkout, "bin", "."+s.name+".stamp") }
func (s source) toolchain() toolchain.Toolchain { return toolchain.For(s.folder()) }

// needs names a missing runtime, as the end of a sentence, or returns "".
func (s source) needs() string {
	if missing := s.toolchain().Missing(); missing != "" {
		return "; it needs " + missing
	}
	return ""
}

// fingerprint sums up what a build depends on. It reads the other files too, for go test's cache to see.
func (s source) fingerprint() string {
	extensions, state := s.toolchain().Inputs(s.folder())
	sum := sha256.New()
	folders := []string{s.folder(), filepath.Join(s.checkout, "framework", "plumbing", s.toolchain().Language())}
	packages, _ := filepath.Glob(filepath.Join(folders[1], "internal", "*"))
	folders = append(folders, packages...)
	for _, name := range linkedInto(s.name) {
		folders = append(folders, source{s.checkout, name}.folder())
	}
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			if data, err := os.ReadFile(filepath.Join(folder, entry.Name())); err == nil &&
				slices.Contains(extensions, filepath.Ext(entry.Name())) {
				_, _ = fmt.Fprintf(sum, "%s %d %s", entry.Name(), len(data), data)
			}
		}
	}
	_, _ = fmt.Fprint(sum, state)
	return fmt.Sprintf("%x\n", sum.Sum(nil))
}

func (s source) fresh() bool {
	stamp, _ := os.ReadFile(s.stamp())
	return string(stamp) == s.fingerprint()
}

// leftOutFile, in bin, names each path that the last whole build skipped, and why. `make test-all` ends with it.
const leftOutFile = "left-out.txt"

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
	names = programsFor(names)
	for _, name := range names {
		if !slices.Contains(all, name) {
			return suggest.Unknown("standalone path", name, all)
		} else if needs := (source{checkout, name}).needs(); needs != "" && named {
			return fmt.Errorf("cannot build %s%s", name, needs)
		}
	}
	var failures []error
	var leftOut strings.Builder
	for i, err := range buildEach(ctx, checkout, names, into, log) {
		if _, missing := errors.AsType[toolchain.MissingError](err); missing && !named {
			_, _ = fmt.Fprintf(io.MultiWriter(log, &leftOut), "skipping %s; %v\n", names[i], err)
		} else if err != nil {
			failures = append(failures, fmt.Errorf("building %s: %w", names[i], err))
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if bin := filepath.Join(checkout, "bin"); !named {
		failures = append(failures, os.MkdirAll(bin, 0o755),
			atomicfile.Write(filepath.Join(bin, leftOutFile), []byte(leftOut.String())))
	}
	return errors.Join(failures...)
}

// buildEach returns an error or nil for each name. The languages go side by side,
// since Go keeps the cores busy while npm and pip wait for the network.
func buildEach(ctx context.Context, checkout string, names []string, into string, log io.Writer) []error {
	errs, byLanguage := make([]error, len(names)), map[string][]int{}
	for i, name := range names {
		language := source{checkout, name}.toolchain().Language()
		byLanguage[language] = append(byLanguage[language], i)
	}
	var languages sync.WaitGroup
	for _, indexes := range byLanguage {
		languages.Go(func() {
			for _, i := range indexes {
				s := source{checkout, names[i]}
				if missing := s.toolchain().Missing(); missing != "" {
					errs[i] = toolchain.MissingError(missing)
				} else if ctx.Err() == nil {
					errs[i] = s.buildLocked(ctx, into, log)
				}
			}
		})
	}
	languages.Wait()
	return errs
}

// programsFor returns what must be built for the named paths. A linked one needs at most its annex.
func programsFor(names []string) (programs []string) {
	for _, name := range names {
		if _, err := Linked(name); err == nil {
			name = annexOf(name)
		}
		if name != "" && !slices.Contains(programs, name) {
			programs = append(programs, name)
		}
	}
	return programs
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

	if err := s.build(ctx, s.program(bin), log); err != nil {
		return err
	}
	if err := s.record(s.program(bin)); err != nil || into == "" {
		return err
	}
	into, err := filepath.Abs(into)
	if err = cmp.Or(err, os.MkdirAll(into, 0o755)); err != nil {
		return err
	}
	_, _ = fmt.Fprintln(log, "installing", s.program(into))
	if err := s.toolchain().Install(s.folder(), s.program(bin), s.program(into)); err != nil {
		return err
	}
	return s.record(s.program(into))
}

// record notes what each path of a built program says of itself.
func (s source) record(program string) (err error) {
	around := places{checkout: s.checkout}
	if linkedInto(s.name) == nil {
		return around.standalone(s.name, s.name, program).writeRecord()
	}
	for _, name := range linkedInto(s.name) {
		err = cmp.Or(err, around.standalone(s.name, name, program, name).writeRecord())
	}
	return err
}

func (s source) build(ctx context.Context, program string, log io.Writer) error {
	_, err := os.Stat(program)
	fresh := err == nil && s.fresh()
	if !fresh {
		_, _ = fmt.Fprintln(log, "building", s.name)
		_ = os.Remove(s.stamp()) // a cut build must not pass for a finished one
	}
	if err := s.toolchain().Build(ctx, s.folder(), program, fresh, log); err != nil || fresh {
		return err
	}
	return atomicfile.Write(s.stamp(), []byte(s.fingerprint()))
}

func (s source) program(folder string) string {
	name := filepath.Join(folder, programPrefix+s.name)
	if runtime.GOOS == "windows" {
		name += s.toolchain().WindowsSuffix()
	}
	return name
}
