// Package relaybin builds the relay binary for tests that drive it as a user does.
package relaybin

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"
)

// Root is the checkout that the tests run in.
var Root = sync.OnceValue(func() string {
	module, _ := exec.Command("go", "env", "GOMOD").Output()
	return filepath.Dir(strings.TrimSpace(string(module)))
})

// Path returns bin/relay, built from the present sources. The standalone paths stand beside it, if built.
func Path(t testing.TB) string {
	t.Helper()
	binary, problem := built()
	if problem != "" {
		t.Fatal(problem)
	}
	return binary
}

var built = sync.OnceValues(func() (binary, problem string) {
	binary = filepath.Join(Root(), "bin", "relay")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	if err := os.MkdirAll(filepath.Dir(binary), 0o755); err != nil {
		return "", err.Error()
	}
	// Packages are tested at the same time, and share the binary.
	lock := flock.New(filepath.Join(Root(), "bin", ".relay.lock"))
	if err := lock.Lock(); err != nil {
		return "", err.Error()
	}
	defer func() { _ = lock.Unlock() }()
	build := exec.Command("go", "build", "-o", binary, "./cmd/relay")
	build.Dir = Root()
	if output, err := build.CombinedOutput(); err != nil {
		return "", "building relay: " + err.Error() + "\n" + string(output)
	}
	// go test's cache notices only the files that the test itself looks at.
	for _, folder := range []string{"cmd", "internal", "spec", "handrolled", "loccount", "framework"} {
		_ = filepath.WalkDir(filepath.Join(Root(), folder), func(name string, entry os.DirEntry, _ error) error {
			if entry != nil && slices.Contains([]string{"node_modules", ".venv", "__pycache__"}, entry.Name()) {
				return filepath.SkipDir
			}
			_, _ = os.Stat(name)
			return nil
		})
	}
	return binary, ""
})

// NeedPath skips a test, with the fix, if a standalone path is not built. In CI it fails instead.
func NeedPath(t testing.TB, fix string) {
	t.Helper()
	if fix != "" && os.Getenv("CI") != "" {
		t.Fatal(fix)
	} else if fix != "" {
		t.Skip(fix)
	}
}
