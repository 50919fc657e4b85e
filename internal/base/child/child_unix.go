//go:build unix

// Package child ends a process together with all that it started.
package child

import (
	"os/exec"
	"syscall"
)

// OwnGroup makes command start in a process group of its own.
func OwnGroup(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// KillGroup ends the group of a command that was started after OwnGroup.
func KillGroup(command *exec.Cmd) { _ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
