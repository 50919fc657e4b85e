package child

import (
	"context"
	"os/exec"
)

// Command is [exec.CommandContext] for a program whose own children must end with it.
func Command(ctx context.Context, words ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	OwnGroup(command)
	command.Cancel = func() error { KillGroup(command); return nil }
	return command
}
