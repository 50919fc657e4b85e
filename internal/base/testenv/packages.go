package testenv

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/gofrs/flock"
)

// Packages returns a folder that holds this platform's wheel and the npm package, as `make dist` leaves dist/.
// They hold the binary of [Relay], and are built once for all tests, so a test must not change them.
func Packages(t testing.TB) string {
	t.Helper()
	Slow(t)
	for _, tool := range []string{"uv", "npm"} {
		if _, err := exec.LookPath(tool); err != nil {
			Need(t, "building the packages needs "+tool+" on PATH")
		}
	}
	folder := filepath.Join(Root(), "bin", "packages")
	if err := buildPackages(folder, Relay(t)); err != nil {
		t.Fatal(err)
	}
	return folder
}

func buildPackages(folder, binary string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	// The tests of each Go package are a process of their own.
	lock := flock.New(folder + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()

	sources, err := packagingDigest()
	if err != nil {
		return err
	}
	// In Go's build cache, a file's path changes with its content.
	stamp, inputs := filepath.Join(folder, ".inputs"), binary+"\n"+sources
	if last, _ := os.ReadFile(stamp); string(last) == inputs {
		return nil
	}
	platform := runtime.GOOS + "/" + runtime.GOARCH
	if _, err := goOutput("run", "./packaging", "devel", folder, platform+"="+binary); err != nil {
		return err
	}
	return os.WriteFile(stamp, []byte(inputs), 0o644)
}

func packagingDigest() (string, error) {
	digest, sources := sha256.New(), os.DirFS(filepath.Join(Root(), "packaging"))
	err := fs.WalkDir(sources, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(sources, name)
		_, unwritten := digest.Write(content)
		return errors.Join(err, unwritten)
	})
	return fmt.Sprintf("%x", digest.Sum(nil)), err
}
