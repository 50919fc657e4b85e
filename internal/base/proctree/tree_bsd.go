//go:build unix && !linux

package proctree

import (
	"os/exec"

	"github.com/relay/relay/internal/base/child"
)

// listMarked is the shell command that prints the id of each process whose environment holds $mark.
const listMarked = `ps axeww -o pid= -o command= | while read -r id rest; ` +
	`do case "$rest" in *"$mark"*) echo "$id";; esac; done`

func startTree(command *exec.Cmd, mark string) (end func(), err error) {
	if err := command.Start(); err != nil {
		return nil, err
	}
	guard := startGuard(command, mark)
	return func() {
		child.KillGroup(command)
		guard.trip()
	}, nil
}

// trip has the guard do its work now.
func (g guard) trip() {
	if g.pipe != nil {
		_ = g.pipe.Close()
		_ = g.shell.Wait()
	}
}
