//go:build full && unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/testenv"
)

// A project is a user's empty folder, on a machine with no Go, no relay, no cached packages and no registry.
type project struct {
	*testing.T
	folder string
	env    []string
}

// newProject makes a project whose PATH has a shell and these tools alone.
func newProject(t *testing.T, tools ...string) *project {
	t.Helper()
	home := t.TempDir()
	path := filepath.Join(home, "bin")
	require.NoError(t, os.Mkdir(path, 0o755))
	for _, tool := range slices.Concat(tools, []string{"sh"}) {
		require.NoError(t, os.Symlink(find(t, tool), filepath.Join(path, tool)))
	}
	return &project{t, t.TempDir(), []string{
		"HOME=" + home, "PATH=" + path,
		"PIP_NO_INDEX=1", "UV_OFFLINE=1", "npm_config_offline=true", "npm_config_update_notifier=false",
	}}
}

func find(t *testing.T, tool string) string {
	t.Helper()
	file, err := exec.LookPath(tool)
	if err != nil {
		testenv.Need(t, "it needs "+tool+" on PATH")
	}
	if tool != "python3" {
		return file
	}
	// A version manager's shim would not work on the project's PATH.
	interpreter, err := exec.Command(file, "-c", "import sys; print(sys.executable)").Output()
	require.NoError(t, err)
	return strings.TrimSpace(string(interpreter))
}

func (p *project) write(name, content string) string {
	return write(p.T, filepath.Join(p.folder, name), content)
}

func (p *project) link(name, target string) {
	file := filepath.Join(p.folder, name)
	require.NoError(p, os.MkdirAll(filepath.Dir(file), 0o755))
	require.NoError(p, os.Symlink(target, file))
}

func (p *project) read(name string) string {
	p.Helper()
	return read(p.T, filepath.Join(p.folder, name))
}

func read(t *testing.T, file string) string {
	t.Helper()
	content, err := os.ReadFile(file)
	require.NoError(t, err)
	return string(content)
}

func (p *project) command(script string) *exec.Cmd {
	command := exec.Command("sh", "-c", script)
	command.Dir, command.Env = p.folder, p.env
	return command
}

// run returns all that a script prints, and requires its exit status.
func (p *project) run(status int, script string) string {
	p.Helper()
	command := p.command(script)
	output, err := command.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		require.NoError(p, err)
	}
	require.Equal(p, status, command.ProcessState.ExitCode(), "%s\n%s", script, output)
	return string(output)
}
