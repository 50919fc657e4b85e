//go:build full && unix

package main

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/relay/relay/internal/base/testenv"
)

type action struct {
	Inputs  map[string]struct{ Default string }
	Outputs map[string]struct{ Value string }
	Runs    struct {
		Steps []struct {
			ID, Shell, Run string
			Env            map[string]string
		}
	}
}

// A job is what a workflow sees after the Action.
type job struct {
	log, summary string
	outputs      map[string]string
}

// runnerTools are the commands that the Action may count on.
var runnerTools = strings.Fields("bash cat gzip install ln ls mkdir mktemp printf rm tar unzip xargs")

var expression = regexp.MustCompile(`\$\{\{ (\S+) \}\}`)

// useAction runs action.yml's step in the project as GitHub's runner does, and requires its exit status.
func (p *project) useAction(status int, with map[string]string) job {
	p.Helper()
	var a action
	require.NoError(p, yaml.Unmarshal([]byte(read(p.T, "../action.yml")), &a))
	require.Len(p, a.Runs.Steps, 1)
	step := a.Runs.Steps[0]
	require.Equal(p, "bash", step.Shell)
	require.NotContains(p, step.Run, "${{", "an input would become shell code")

	context := map[string]string{}
	for name, input := range a.Inputs {
		context["inputs."+name] = input.Default
	}
	for name, value := range with {
		require.Contains(p, a.Inputs, name)
		context["inputs."+name] = value
	}
	evaluate := func(text string) string {
		return expression.ReplaceAllStringFunc(text, func(e string) string { return context[strings.Fields(e)[1]] })
	}

	temp := filepath.Join(p.TempDir(), "runner temp")
	summary, outputs := write(p.T, temp+"/summary", "An earlier step.\n"), write(p.T, temp+"/outputs", "")
	runner := *p
	runner.env = append([]string{
		"GITHUB_ACTION_PATH=" + testenv.Root(), "RUNNER_TEMP=" + temp,
		"GITHUB_STEP_SUMMARY=" + summary, "GITHUB_OUTPUT=" + outputs, "STEP=" + write(p.T, temp+"/step.sh", step.Run),
	}, p.env...)
	for name, value := range step.Env {
		runner.env = append(runner.env, name+"="+evaluate(value))
	}
	done := job{log: runner.run(status, `bash --noprofile --norc -eo pipefail "$STEP"`), outputs: map[string]string{}}

	done.summary = read(p.T, summary)
	for line := range strings.Lines(read(p.T, outputs)) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "=")
		context["steps."+step.ID+".outputs."+name] = value
	}
	for name, output := range a.Outputs {
		done.outputs[name] = evaluate(output.Value)
	}
	return done
}
