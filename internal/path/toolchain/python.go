package toolchain

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/base/safe"
)

// A Python path has an environment of its own, in its folder, with the packages that requirements.txt pins.
type python struct{}

const (
	environment  = ".venv"
	requirements = "requirements.txt"
	// pythonVariable names the interpreter to build with, if not the first on PATH that is new enough.
	pythonVariable = "RELAY_PYTHON"
)

func (python) Language() string          { return "python" }
func (python) Detect(folder string) bool { return exists(folder, requirements) }
func (python) WindowsSuffix() string     { return ".cmd" }

func (python) Missing() string {
	switch chosen := os.Getenv(pythonVariable); {
	case interpreter() != "":
		return ""
	case chosen != "":
		return fmt.Sprintf("Python 3.11 or later, which %s=%s is not", pythonVariable, chosen)
	}
	return "Python 3.11 or later, on PATH or named in " + pythonVariable
}

// interpreter returns the file of a Python that is new enough, or "".
var interpreter = sync.OnceValue(func() string {
	candidates := []string{"python3", "python", "python3.13", "python3.12", "python3.11"}
	if chosen := os.Getenv(pythonVariable); chosen != "" {
		candidates = []string{chosen}
	}
	for _, name := range candidates {
		if file, err := exec.Command(name, "-I", "-c",
			"import sys; assert sys.version_info >= (3, 11); print(sys.executable)").Output(); err == nil {
			return strings.TrimSpace(string(file))
		}
	}
	return ""
})

// Inputs leaves out the sources, which Python reads afresh. Any interpreter will do unless one is chosen.
func (python) Inputs(folder string) ([]string, string) {
	return []string{".txt"}, fmt.Sprint(folder, exists(pythonOf(folder)), os.Getenv(pythonVariable))
}

func (python) Build(ctx context.Context, folder, program string, fresh bool, log io.Writer) error {
	if fresh {
		return nil
	}
	if err := os.RemoveAll(filepath.Join(folder, environment)); err != nil {
		return err
	}
	for _, words := range installSteps(folder) {
		if err := run(ctx, folder, log, words...); err != nil {
			return err
		}
	}
	if err := writePythonLauncher(program, folder); err != nil {
		return err
	}
	// Compiling every package would take minutes. One start compiles what is imported, and shows that it works.
	return runWith(ctx, folder, io.Discard, log, program)
}

// installSteps returns the commands that make a path's environment, with uv if it is there.
func installSteps(folder string) [][]string {
	if _, err := exec.LookPath("uv"); err == nil {
		return [][]string{
			{"uv", "venv", "--quiet", "--no-project", "--python", interpreter(), environment},
			{
				"uv", "pip", "install", "--quiet", "--no-deps", "--python", pythonOf(folder),
				"--requirements", requirements,
			},
		}
	}
	return [][]string{
		{interpreter(), "-m", "venv", environment},
		{
			pythonOf(folder), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps",
			"--no-compile", "--requirement", requirements,
		},
	}
}

// Install copies the environment too. That works, since only its scripts name their old place, and none is used.
func (p python) Install(folder, _, installed string) error {
	home, err := copyWithPlumbing(p, folder, installed)
	if err != nil {
		return err
	}
	return writePythonLauncher(installed, home)
}

// Weigh counts the packages, without Python itself, its installer and its caches.
func (python) Weigh(folder, _ string) *Weight {
	found, _ := fs.Glob(os.DirFS(folder), environment+"/[Ll]ib/*/site-packages")
	if runtime.GOOS == "windows" {
		found, _ = fs.Glob(os.DirFS(folder), environment+"/Lib/site-packages")
	}
	if len(found) == 0 {
		return nil
	}
	weight := &Weight{}
	var err error
	weight.Bytes, err = sizeOf(os.DirFS(filepath.Join(folder, found[0])), func(name string) bool {
		stem, _, _ := strings.Cut(name, "-")
		left := filepath.Base(name) == "__pycache__" || stem == "pip" || stem == "setuptools" || stem == "pkg_resources"
		if !left && filepath.Ext(name) == ".dist-info" && !strings.Contains(name, "/") {
			weight.Dependencies++
		}
		return left
	})
	if err != nil {
		return nil
	}
	return weight
}

func pythonOf(folder string) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(folder, environment, "Scripts", "python.exe")
	}
	return filepath.Join(folder, environment, "bin", "python")
}

func writePythonLauncher(program, folder string) error {
	plumbing, entry := filepath.Join(filepath.Dir(folder), "plumbing", "python"), filepath.Join(folder, "path.py")
	script := fmt.Sprintf("#!/bin/sh\nPYTHONPATH=%s exec %s\n",
		safe.Command(plumbing), safe.Command(pythonOf(folder), entry))
	if runtime.GOOS == "windows" {
		script = fmt.Sprintf("@set \"PYTHONPATH=%s\"\r\n@\"%s\" \"%s\"\r\n", plumbing, pythonOf(folder), entry)
	}
	return atomicfile.WriteMode(program, []byte(script), 0o755)
}
