// Package testenv gives tests the checkout, the relay binary, and their tier.
//
// The quick tests need only Go. The build tag full adds those that call [Slow] or [Need].
package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// Slow skips a test in the quick tier.
func Slow(t testing.TB) {
	t.Helper()
	if !Full {
		t.Skip("`make test-all` runs it")
	}
}

// Need marks a test that takes more than Go. Fix says how to get that, or is empty if it is there.
func Need(t testing.TB, fix string) {
	t.Helper()
	Slow(t)
	SkipOrFail(t, fix)
}

// SkipOrFail skips a test unless fix is empty. In CI it fails instead.
func SkipOrFail(t testing.TB, fix string) {
	t.Helper()
	if fix != "" && os.Getenv("CI") != "" {
		t.Fatal(fix)
	} else if fix != "" {
		t.Skip(fix)
	}
}

// Root returns the checkout that the tests run in.
var Root = sync.OnceValue(func() string {
	module, _ := exec.Command("go", "env", "GOMOD").Output()
	return filepath.Dir(strings.TrimSpace(string(module)))
})

// Relay returns the binary of the present sources. It lives in Go's build cache, so it is linked once for all packages.
// In the full tier, the standalone paths are from then on on PATH, so that it finds them in any folder.
func Relay(t testing.TB) string {
	t.Helper()
	binary, err := built()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

var built = sync.OnceValues(func() (string, error) {
	// go test's cache notices only the files that a test itself looks at.
	const eachFile = `{{if and .Module .Module.Main}}{{range .GoFiles}}{{$.Dir}}/{{.}}
{{end}}{{range .EmbedFiles}}{{$.Dir}}/{{.}}
{{end}}{{end}}`
	sources, err := goOutput("list", "-deps", "-f", eachFile, "./cmd/relay")
	if err != nil {
		return "", err
	}
	for name := range strings.SplitSeq(sources+"\n"+filepath.Join(Root(), "go.mod"), "\n") {
		_, _ = os.Stat(name)
	}
	if Full {
		_ = os.Setenv("PATH", filepath.Join(Root(), "bin")+string(os.PathListSeparator)+os.Getenv("PATH"))
	}
	// Once it has been run, all that is left to do for go run is to start the cached file.
	if _, err := goOutput("run", "./cmd/relay", "--version"); err != nil {
		return "", err
	}
	steps, err := goOutput("run", "-n", "./cmd/relay")
	return steps[strings.LastIndex(steps, "\n")+1:], err
})

func goOutput(arguments ...string) (string, error) {
	command := exec.Command("go", arguments...)
	command.Dir = Root()
	output, err := command.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("go %s: %w\n%s", arguments[0], err, output)
	}
	return strings.TrimSpace(string(output)), err
}
