package toolchain_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"gotest.tools/v3/fs"

	"github.com/relay/relay/internal/path/toolchain"
)

func TestWeighingCountsWhatIsInstalledOrSaysUnknown(t *testing.T) {
	assert.Nil(t, toolchain.Weigh(t.TempDir(), "launcher"))
	const lock = `{"packages":{"node_modules/a":{},"node_modules/a/node_modules/b":{}}}`
	folder := fs.NewDir(t, "path", fs.WithDir("node_modules",
		fs.WithFile(".package-lock.json", lock), fs.WithDir("a", fs.WithFile("index.js", strings.Repeat("x", 1000)))))
	assert.Equal(t, &toolchain.Weight{Bytes: int64(1000 + len(lock)), Dependencies: 2},
		toolchain.Weigh(folder.Path(), "launcher"))
}

func TestWeighingPythonLeavesOutItsInstallerAndCaches(t *testing.T) {
	folder := fs.NewDir(t, "path",
		fs.WithDir(".venv", fs.WithDir("lib", fs.WithDir("python3.11", fs.WithDir("site-packages",
			fs.WithDir("a", fs.WithFile("a.py", "12345"), fs.WithDir("__pycache__", fs.WithFile("a.pyc", "x"))),
			fs.WithDir("a-1.0.dist-info"), fs.WithDir("pip", fs.WithFile("main.py", "x")),
			fs.WithDir("pip-25.0.dist-info"))))))
	assert.Equal(t, &toolchain.Weight{Bytes: 5, Dependencies: 1}, toolchain.Weigh(folder.Path(), "launcher"))
}

func TestANodePathWithoutPackagesWeighsNothing(t *testing.T) {
	weigh := func(lock string) *toolchain.Weight {
		return toolchain.Weigh(fs.NewDir(t, "path", fs.WithFile("package-lock.json", lock)).Path(), "launcher")
	}
	assert.Equal(t, &toolchain.Weight{}, weigh(`{"packages":{"":{}}}`))
	assert.Nil(t, weigh(`{"packages":{"":{},"node_modules/a":{}}}`), "its package is not installed")
}
