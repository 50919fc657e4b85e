// These tests hold what users were promised by the last release: the Go API, the flags, the
// JSON fields, the HTTP routes, and the stored formats. Anything may be added.
//
// On the commit of a release, `go test ./internal/released -pin` adds what is new to the pins in testdata.
// The files in testdata/stored were written by the binary that introduced their format, and never change.
package released_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var pin = flag.Bool("pin", false, "rewrite the pins from the present code")

// pinned returns the text of a pin. With -pin, it first writes present there.
func pinned(t *testing.T, name, present string) string {
	t.Helper()
	file := filepath.Join("testdata", name)
	if *pin {
		require.NoError(t, os.WriteFile(file, []byte(present), 0o644))
	}
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	return string(text)
}

// keepsLines fails if a line of the pin is not among the present ones.
func keepsLines(t *testing.T, name string, present []string) {
	t.Helper()
	slices.Sort(present)
	released := strings.Split(
		strings.TrimSpace(pinned(t, name, strings.Join(slices.Compact(present), "\n")+"\n")), "\n")
	gone := slices.DeleteFunc(released, func(line string) bool { return slices.Contains(present, line) })
	assert.Empty(t, gone, "these lines of testdata/%s were released, and no longer hold", name)
}
