package proctree

import (
	"os/exec"

	"github.com/relay/relay/internal/base/child"
)

func startTree(command *exec.Cmd, _ string) (end func(), err error) {
	return func() { child.KillGroup(command) }, command.Start()
}
