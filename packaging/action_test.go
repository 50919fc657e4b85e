//go:build full && unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/testenv"
)

// newGatedProject has an agent in the folder "my agent", whose relay.yaml names a scenario that it passes.
func newGatedProject(t *testing.T) *project {
	p := newProject(t, append([]string{"python3", "node"}, runnerTools...)...)
	p.write("my agent/agent.py", read(t, "testdata/agent.py"))
	p.write("my agent/relay.yaml", "command: [python3, agent.py]\nmcp: true\nscenario: [one-call]\n")
	return p
}

func TestTheActionReportsGreenRedAndNoGrade(t *testing.T) {
	t.Parallel()
	p := newGatedProject(t)
	p.link(".venv/bin/relay", testenv.Relay(t))

	green := p.useAction(0, map[string]string{"working-directory": "my agent"})
	assert.Equal(t, "0", green.outputs["status"])
	assert.Equal(t, "An earlier step.\n\n"+read(t, green.outputs["markdown"]), green.summary)
	assert.Contains(t, green.summary, "1 pass")

	red := p.useAction(1, map[string]string{"working-directory": "my agent", "args": "--scenario\nlength-mid-text"})
	assert.Equal(t, "1", red.outputs["status"])
	assert.Contains(t, red.summary, "the text so far became the answer")
	assert.Contains(t, read(t, red.outputs["html"]), "length-mid-text")
	assert.Contains(t, read(t, red.outputs["junit"]), "<failure")
	assert.Equal(t, red.outputs["reports"], filepath.Dir(red.outputs["html"]))

	none := p.useAction(2, nil)
	assert.Contains(t, none.summary, "give the agent's command")
	assert.Empty(t, none.outputs["html"]+none.outputs["junit"])

	assert.Contains(t, p.useAction(2, map[string]string{"args": "--no-such-flag"}).summary, "The step's log says why")
}

func TestTheActionTakesEachBuiltFile(t *testing.T) {
	t.Parallel()
	for _, file := range []string{"vendor/*.whl", "vendor/*.tgz"} {
		p := newGatedProject(t)
		p.link("vendor", testenv.Packages(t))
		done := p.useAction(0, map[string]string{"working-directory": "my agent", "relay": file})
		assert.Contains(t, done.summary, "1 pass", file)
	}
}

// echoingRelay stands for relay. It prints its name, its arguments and the inputs that it inherited.
func echoingRelay(name string) string {
	return `#!/bin/sh
[ "$2" != --help ] || exec printf %s --markdown
shift 7; printf '[%s]' ` + name + ` "$@" $INPUT_ARGS; echo`
}

func TestTheActionFindsRelay(t *testing.T) {
	t.Parallel()
	p := newProject(t, runnerTools...)
	in := func(relay string) string {
		return p.useAction(0, map[string]string{"working-directory": "agent", "relay": relay}).log
	}
	p.write("agent/relay.yaml", "")
	p.write("built", echoingRelay("built"))
	p.write(".venv/bin/go", "#!/bin/sh\n"+`[ "$3" = "$GITHUB_ACTION_PATH" ] && install ../built "$5/relay"`)
	assert.Contains(t, in(""), "[built]")
	p.write("node_modules/.bin/relay", echoingRelay("above"))
	assert.Contains(t, in(""), "[above]")
	p.write("agent/.venv/bin/relay", echoingRelay("nearest"))
	assert.Contains(t, in(""), "[nearest]")

	require.NoError(t, os.Chmod(p.write("an artifact[1]", echoingRelay("artifact")), 0o644))
	assert.Contains(t, in("an artifact[1]"), "[artifact]")
	p.write("relay-v1-linux-amd64/relay", echoingRelay("archive"))
	p.run(0, "tar -czf relay.tar.gz relay-v1-linux-amd64")
	assert.Contains(t, in("relay.tar.gz"), "[archive]")
}

func TestTheActionKeepsTextAsText(t *testing.T) {
	t.Parallel()
	p := newProject(t, runnerTools...)
	p.write(".venv/bin/relay", echoingRelay("relay"))
	log := p.useAction(0, map[string]string{
		"args": `--call 'get={"a": "b c"}' "$(echo ran)" $HOME; * -- agent --html ::error::x`,
	}).log
	token := regexp.MustCompile(`^::stop-commands::(.+)`).FindStringSubmatch(log)
	require.NotNil(t, token, log)
	assert.Equal(t, []string{
		token[0], `[relay][--call][get={"a": "b c"}][$(echo ran)][$HOME;][*][--][agent][--html][::error::x]`,
		"::" + token[1] + "::", "",
	}, strings.Split(log, "\n"))
}

func TestTheActionExplainsBadInputs(t *testing.T) {
	t.Parallel()
	p := newProject(t, runnerTools...)
	p.write("a.whl", "not a zip")
	p.write("b.whl", "")
	p.write("other", "#!/bin/sh\necho another relay")
	for want, with := range map[string]map[string]string{
		"relay is not installed: install its wheel":      nil,
		"not a folder in the workspace: absent":          {"working-directory": "absent"},
		"args has a quote that is not closed":            {"args": "--call 'get={}"},
		"the Action sets --junit: drop it from args":     {"args": "--quick --junit=x.xml"},
		"matches no file in the workspace: x # Injected": {"relay": "x\n# Injected"},
		"must match one file":                            {"relay": "*.whl"},
		"a.whl is not a file that `make dist` wrote":     {"relay": "a.whl"},
		"is another program, too old":                    {"relay": "other"},
	} {
		done := p.useAction(2, with)
		assert.Contains(t, done.summary, want)
		assert.Equal(t, "2", done.outputs["status"])
	}
}
