// Package proctree ends the daemons that a program leaves behind. It stands apart from [child], which every linked path
// imports, because it needs a module that would count as that path's dependency.
package proctree

import (
	"crypto/rand"
	"os/exec"
)

// markVariable is inherited by all that a program starts, and so shows whose a daemon is.
const markVariable = "RELAY_START"

// Start starts a [child.Command] of someone else's program, which may leave daemons behind. After the command's Wait,
// end ends all that it started. So does relay's own death, even by a signal that cannot be caught, except on Windows.
func Start(command *exec.Cmd) (end func(), err error) {
	mark := markVariable + "=" + rand.Text()
	command.Env = append(command.Environ(), mark)
	return startTree(command, mark)
}
