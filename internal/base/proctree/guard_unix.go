//go:build unix

package proctree

import (
	"fmt"
	"io"
	"os/exec"
	"strconv"

	"github.com/relay/relay/internal/base/child"
)

// A guard is a shell that waits for the end of a pipe which only relay holds open. It then ends a command's group,
// and each process with its mark. The zero guard could not be started, and the command runs as well without it.
type guard struct {
	shell *exec.Cmd
	pipe  io.WriteCloser
}

func startGuard(command *exec.Cmd, mark string) guard {
	// The mark comes through the pipe, so that the shell does not bear it too.
	const script = `read -r mark || exit; read -r _; kill -s KILL -- "-$0"; for id in $(list); ` +
		`do kill -s KILL "$id"; done`
	shell := exec.Command("/bin/sh", "-c", "list() { "+listMarked+"; }; "+script, strconv.Itoa(command.Process.Pid))
	child.OwnGroup(shell)
	pipe, err := shell.StdinPipe()
	if err != nil || shell.Start() != nil {
		return guard{}
	}
	_, _ = fmt.Fprintln(pipe, mark)
	return guard{shell, pipe}
}
