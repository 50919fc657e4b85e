package grade_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gotest.tools/v3/icmd"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/testenv"
)

// A workplace is a folder in which relay is run.
type workplace struct {
	t      *testing.T
	folder string
}

func newWorkplace(t *testing.T) workplace { return workplace{t, t.TempDir()} }

func (p workplace) relay(status int, args ...string) *icmd.Result {
	p.t.Helper()
	result := icmd.RunCmd(icmd.Command(testenv.Relay(p.t), args...), icmd.Dir(p.folder))
	require.Equal(p.t, status, result.ExitCode, result)
	return result
}

func (p workplace) grade(status int, flags []string, habits ...string) *icmd.Result {
	p.t.Helper()
	return p.relay(status, slices.Concat([]string{"grade"}, flags, []string{"--"}, agent(habits...))...)
}

func (p workplace) write(name, text string) {
	require.NoError(p.t, os.WriteFile(filepath.Join(p.folder, name), []byte(text), 0o600))
}

func (p workplace) read(name string) string {
	data, err := os.ReadFile(filepath.Join(p.folder, name))
	require.NoError(p.t, err)
	return string(data)
}

// againOf returns the command of each failed cell, which shows every flag that bears on one.
func againOf(t *testing.T, result *icmd.Result) (commands []string) {
	var printed struct{ Cells []struct{ Again string } }
	require.NoError(t, json.Unmarshal([]byte(result.Stdout()), &printed))
	for _, c := range printed.Cells {
		commands = append(commands, c.Again)
	}
	return commands
}

func TestGradeAloneRepeatsWhatWasSaved(t *testing.T) {
	p := newWorkplace(t)
	flags := slices.Concat(named, []string{
		"--stdin", " yes: #1\n\ttrue\n", "--error-text=-007", "--timeout", "90", "--jobs", "2", "--fail-on", "loud",
		"--json", "--save",
	})
	first := p.grade(1, flags, "drops", "no", "a, b", "")
	assert.Equal(t, againOf(t, first), againOf(t, p.relay(1, "grade", "--json")))
	assert.NotContains(t, p.read("relay.yaml"), "json")
	p.grade(1, flags, "drops", "no", "a, b", "") // the same again loses nothing

	saved := p.read("relay.yaml")
	assert.Contains(t, p.grade(2, flags).Stderr(), "would overwrite it")
	assert.Equal(t, saved, p.read("relay.yaml"))
}

func TestASavedGateStaysAGate(t *testing.T) {
	p := newWorkplace(t)
	p.grade(0, slices.Concat(named, []string{"--baseline", "known.yaml", "--update", "--save"}), "drops")
	assert.Contains(t, p.relay(0, "grade").Stdout(), "(known)")
	p.write("relay.yaml", strings.Replace(p.read("relay.yaml"), "drops", "answers-twice", 1))
	p.relay(1, "grade")
}

func TestNothingIsSavedThatLeaksOrGradesNothing(t *testing.T) {
	p := newWorkplace(t)
	const key = "sk-test-4f9a1c7e2b8d"
	leaking := p.grade(2, append([]string{"--save", "--markdown", "summary.md"}, named...), "MY_API_KEY="+key)
	assert.Contains(t, leaking.Stderr(), "holds a secret")
	assert.NotContains(t, leaking.Combined()+p.read("summary.md"), key)
	assert.NotContains(t, p.grade(1, named, "drops", "MY_API_KEY="+key).Combined(), key)
	assert.Contains(t, p.relay(2, "grade", "--save", "--gateway", "http://127.0.0.1:9", "--listen", "127.0.0.1:9",
		"--header", "X-Team: "+key).Stderr(), "--header is a secret")
	assert.Contains(t, p.grade(2, []string{"--save"}).Stderr(), "until something is graded")
	assert.NoFileExists(t, filepath.Join(p.folder, "relay.yaml"))
}

func TestWhatIsTypedOverridesTheProjectFile(t *testing.T) {
	p := newWorkplace(t)
	p.write("relay.yaml", "command: "+safe.Command(agent("drops")...)+"\ncall: [get_time, calculator]\nquick: yes\n")
	assert.Contains(t, p.relay(0, "grade", "--scenario", "one-call").Stdout(), ": 1 pass\n", "and not the quick ones")
	assert.Regexp(t, `many times: get_weather={}\n`,
		p.relay(0, "grade", "--scenario", "one-call", "--call", "get_weather").Stderr())
	// The file's calls were chosen for its own command.
	assert.Contains(t, p.grade(2, nil).Stderr(), "name the calls")
	assert.Contains(t, p.grade(2, []string{"--project", "relay.yaml"}).Stderr(), "drop yours")

	require.NoError(t, os.Rename(filepath.Join(p.folder, "relay.yaml"), filepath.Join(p.folder, "relay.yml")))
	assert.Contains(t, p.relay(2, "grade").Stderr(), "rename it to relay.yaml")
	p.relay(1, "grade", "--project", "relay.yml", "--scenario", "parallel-calls-plain")
}

func TestAProjectFileMayBeTypedInManyWays(t *testing.T) {
	p := newWorkplace(t)
	words, _ := json.Marshal(agent("drops"))
	line := "command: " + safe.Command(agent("drops")...) + "\n"
	var first []string
	for _, text := range []string{
		line + "call:\n- get_weather={\"id\":12345678901234567890}\n- get_time\n",
		line + "call:\n  get_weather: {id: 12345678901234567890}\n  get_time:\nbaseline:\n",
		"\ufeffformat: 1\r\ncommand: " + string(words) + "\r\ncall:\r\n" +
			"  - get_weather: '{\"id\":12345678901234567890}'\r\n  - get_time: {}\r\n",
	} {
		p.write("relay.yaml", text+"scenario: parallel-calls-plain\n")
		again := againOf(t, p.relay(1, "grade", "--json"))
		again[0] = strings.Replace(again[0], "'get_time={}'", "get_time", 1)
		if first == nil {
			first = again
		}
		assert.Equal(t, first, again, text)
	}
	assert.Contains(t, first[0], `--call 'get_weather={"id":12345678901234567890}' --call get_time `)
}

func TestAMistakeInAProjectFileIsNamedWithItsLine(t *testing.T) {
	p := newWorkplace(t)
	for text, want := range map[string]string{
		"":                                      "relay.yaml is empty",
		"quick: true":                           "has no command",
		"- a":                                   ":1: expected `key: value`",
		"format: 2\nnovel: 1":                   ":1: this file has format 2",
		"command: a\ncalls: [f]":                `:2: unknown key "calls"; did you mean "call"`,
		"command: a\nupdate: true":              ":2: update is for one run",
		"command: a\nquick: maybe":              ":2: expected true or false",
		"command: a\ntimeout: soon":             `:2: timeout: "soon" is not a length of time`,
		"command: a\njobs: many":                ":2: jobs: expected",
		"command: a\nfail-on: pass":             ":2: fail-on is silent or loud",
		"command: a\nbaseline: [a, b]":          ":2: baseline takes one value",
		"command: a\ncall:\n- f={a: 1}":         ":3: YAML splits this call",
		"command: a\nmodel: x":                  "--model is for a gateway",
		"command: cd app && node agent.mjs":     ":1: the command needs a shell",
		"command: DEBUG=1 python agent.py":      ":1: the command needs a shell",
		"command: python \"$HOME/agent.py\"":    ":1: the command needs a shell",
		"command: python agent.py < prompt.txt": ":1: the command needs a shell",
		"command: |\n  make\n  ./agent":         ":1: the command needs a shell",
		"command: python \"agent.py":            ":1: the command cannot be split",
	} {
		p.write("relay.yaml", text)
		assert.Contains(t, p.relay(2, "grade").Stderr(), want, text)
	}
}
