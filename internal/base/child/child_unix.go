//go:build unix

// Package child ends a process together with all that it started.
package child

import (
	"os/exec"
	"strconv"
	"syscall"
)

// OwnGroup makes command start in a process group of its own.
func OwnGroup(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// KillGroup ends the group of a command that was started after OwnGroup.
func KillGroup(command *exec.Cmd) { _ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }

// Guard ends a started command's group if relay dies before it calls release, even by a signal that cannot be caught.
// A shell waits for the end of a pipe that only relay holds open.
func Guard(command *exec.Cmd) (release func()) {
	guard := exec.Command("/bin/sh", "-c", `read -r _; kill -s KILL -- "-$0"`, strconv.Itoa(command.Process.Pid))
	OwnGroup(guard)
	if _, err := guard.StdinPipe(); err != nil || guard.Start() != nil {
		return func() {} // the command runs as well without it
	}
	return func() { _ = guard.Process.Kill(); _ = guard.Wait() }
}
