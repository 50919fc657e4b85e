package manual

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/testenv"
)

var guides = []struct {
	name string
	// installsRelay is true if the guide must get by without a relay on PATH.
	installsRelay bool
	needs         []string
}{
	{name: "gate", installsRelay: true, needs: []string{"make", "python3", "npm"}},
	{name: "gateways", needs: []string{"npm", "curl"}},
	{name: "choose"},
	{name: "debug"},
	{name: "maintain"},
	{name: "scenarios"},
}

func TestTheGuidesGoAsTheySay(t *testing.T) {
	testenv.Slow(t)
	relay := testenv.Relay(t)
	for _, guide := range guides {
		t.Run(guide.name, func(t *testing.T) {
			t.Parallel()
			for _, program := range append(guide.needs, "bash", "git") {
				if _, err := exec.LookPath(program); err != nil {
					testenv.Need(t, "install "+program)
				}
			}
			text, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", guide.name+".md"))
			require.NoError(t, err)
			bin := t.TempDir()
			if !guide.installsRelay {
				require.NoError(t, os.Symlink(relay, filepath.Join(bin, "relay")))
			}
			path := strings.Join(append([]string{bin}, foldersWithoutRelay()...), string(os.PathListSeparator))
			env := append(os.Environ(), "PATH="+path, "GOBIN="+bin)
			require.NoError(t, follow(t, withFreePorts(t, string(text)), scratchClone(t), env))
		})
	}
}

// foldersWithoutRelay leaves out of PATH any relay that is installed, and so its standalone paths too.
func foldersWithoutRelay() []string {
	return slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(folder string) bool {
		found, _ := filepath.Glob(filepath.Join(folder, "relay-path-*"))
		_, err := os.Stat(filepath.Join(folder, "relay"))
		return err == nil || len(found) > 0
	})
}

// scratchClone returns a clone of the checkout, with the changes that are not committed yet.
func scratchClone(t *testing.T) string {
	const script = `git clone --quiet --shared . "$0" &&
		git ls-files -z --cached --others --exclude-standard | while IFS= read -rd '' file; do
			[ ! -e "$file" ] || printf '%s\0' "$file"
		done | tar -c --null -T - | tar -x -C "$0"`
	clone := filepath.Join(t.TempDir(), "relay")
	command := exec.Command("bash", "-o", "pipefail", "-c", script, clone)
	command.Dir = testenv.Root()
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%s", output)
	return clone
}

var loopbackPort = regexp.MustCompile(`(?:127\.0\.0\.1|localhost):(\d+)`)

func withFreePorts(t *testing.T, guide string) string {
	for _, address := range loopbackPort.FindAllStringSubmatch(guide, -1) {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		require.NoError(t, err)
		defer func() { _ = listener.Close() }() // not sooner, so that the ports differ
		_, free, _ := net.SplitHostPort(listener.Addr().String())
		guide = regexp.MustCompile(`\b`+address[1]+`\b`).ReplaceAllString(guide, free)
	}
	return guide
}

func TestAWrongGuideIsRejected(t *testing.T) {
	testenv.Slow(t)
	const guide = `
~~~sh
mkdir project && cd project
word=gate
~~~
~~~sh file=agent.sh
echo "the $1 is red"
echo "1 of 12 fail" >&2

exit 1
~~~
~~~sh exit=1
echo first
bash agent.sh $word
~~~
~~~text
the gate
  is red
1 of … fail
~~~
~~~diff file=agent.sh
-echo "the $1 is red"
+echo "the $1 is green"
@@

-exit 1
~~~
~~~sh
bash agent.sh $word | cat
~~~
~~~sh skip=needs-a-model
false
~~~
~~~text
not checked
~~~
`
	require.NoError(t, follow(t, guide, t.TempDir(), os.Environ()))
	for _, c := range []struct{ right, wrong, want string }{
		{"sh exit=1", "sh", "line 12: the block ended early, or this failed: bash agent.sh"},
		{"sh exit=1", "sh exit=2", "the guide says 2"},
		{"sh exit=1", "sh exits=1", "not exits"},
		{"echo first", "false", "this failed: false"},
		{"word=gate", "false && word=gate", "the exit status is 1, and the guide says 0"},
		{"echo first", "exit 0", "ended early"},
		{"word=gate", "word=door", "not printed, or not there: the gate"},
		{"  is red", "  is re", "not there:   is re"},
		{"1 of … fail", "1 of 2 fail", "not there: 1 of 2 fail"},
		{"1 of … fail", "1 of 12", "not there: 1 of 12"},
		{"the gate\n  is red", "first", "not there: 1 of … fail"},
		{"1 of … fail", "…\nfirst", "not there: first"},
		{"-exit 1", "-exit 2", "has these lines 0 times"},
		{"-exit 1", " exit 1", "line 28: the block ended"},
		{"sh skip=needs-a-model", "sh skip", "this failed: false"},
		{"~~~text\nthe", "~~~console\nthe", "their output as text"},
		{guide, "Only words.", "no command"},
	} {
		wrong := strings.Replace(guide, c.right, c.wrong, 1)
		assert.ErrorContains(t, follow(t, wrong, t.TempDir(), os.Environ()), c.want, c.wrong)
	}
}
