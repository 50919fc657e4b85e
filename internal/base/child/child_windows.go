// Package child ends a process together with all that it started.
package child

import (
	"os/exec"
	"strconv"
	"syscall"
)

// OwnGroup makes command start in a process group of its own.
func OwnGroup(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// KillGroup ends a started command and its descendants.
func KillGroup(command *exec.Cmd) {
	_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(command.Process.Pid)).Run()
	_ = command.Process.Kill()
}
