//go:build full && unix

package main

import (
	"bufio"
	"io"
	"os"
	"runtime"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// withEachNode runs a test with a Node.js that has execve and one that has not.
// The test gets the command that launches the script, which stands for the binary.
func withEachNode(t *testing.T, script string, test func(p *project, relay string)) {
	t.Parallel()
	for name, preload := range map[string]string{"execve": "", "child": "delete process.execve"} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, "node", "sleep")
			p.write("relay.mjs", read(t, "npm/relay.mjs"))
			p.write(hostBinary, script)
			test(p, "exec node --require "+p.write("preload.cjs", preload)+" relay.mjs")
		})
	}
}

var hostBinary = "binaries/" + nodeNames.Replace(runtime.GOOS+"/"+runtime.GOARCH) + "/relay"

func TestTheLauncherPassesArgumentsStreamsAndStatus(t *testing.T) {
	const script = "#!/bin/sh\n" + `read line; printf '[%s]' "$line" "$GIVEN" "$@"; echo oops >&2; exit 7`
	withEachNode(t, script, func(p *project, relay string) {
		p.run(7, `export GIVEN=env; echo in | `+relay+` --version '' 'a "b" $c' -- -e >out 2>err`)
		assert.Equal(p, `[in][env][--version][][a "b" $c][--][-e]`, p.read("out"))
		assert.Equal(p, "oops\n", p.read("err"))
	})
}

func TestTheLauncherPassesSignalsAndWaits(t *testing.T) {
	const script = `#!/bin/sh
for name in INT TERM HUP; do trap "echo $name; exit 130" $name; done
echo ready
for _ in 1 2 3 4 5 6 7 8 9 10; do for _ in 1 2 3 4 5 6 7 8 9 10; do sleep 0.1; done; done`
	withEachNode(t, script, func(p *project, relay string) {
		for name, signal := range map[string]os.Signal{
			"INT": syscall.SIGINT, "TERM": syscall.SIGTERM, "HUP": syscall.SIGHUP,
		} {
			command := p.command(relay)
			stdout, err := command.StdoutPipe()
			require.NoError(p, err)
			require.NoError(p, command.Start())
			lines := bufio.NewReader(stdout)
			_, err = lines.ReadString('\n')
			require.NoError(p, err)
			require.NoError(p, command.Process.Signal(signal))
			rest, _ := io.ReadAll(lines)
			assert.Equal(p, name+"\n", string(rest))
			assert.EqualError(p, command.Wait(), "exit status 130")
		}
	})
}

func TestTheLauncherEndsByTheSignalThatEndedRelay(t *testing.T) {
	withEachNode(t, "#!/bin/sh\nkill -TERM $$", func(p *project, relay string) {
		assert.EqualError(p, p.command(relay).Run(), "signal: terminated")
	})
}

func TestTheLauncherBlamesNoAgentForABinaryThatCannotStart(t *testing.T) {
	withEachNode(t, "#!/bin/sh", func(p *project, relay string) {
		require.NoError(p, os.Chmod(p.folder+"/"+hostBinary, 0o644))
		assert.Contains(p, p.run(2, relay), "relay: cannot start its binary, so install the package again")
	})
}
