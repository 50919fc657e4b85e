package manual

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/relay/relay/internal/base/child"
)

// A reader does what a guide says.
type reader struct {
	t *testing.T
	// dir and env are those of the shell, as the last block left them.
	dir string
	env []string
	// printed is the output of the last block of commands, unless that was skipped.
	printed      string
	ran, skipped bool
}

// follow returns the first step of a guide that does not go as it says.
func follow(t *testing.T, guide, dir string, env []string) error {
	r := &reader{t: t, dir: dir, env: env}
	for _, b := range parsePage(guide).blocks {
		if err := r.do(b); err != nil {
			return fmt.Errorf("line %d: %w", b.line, err)
		}
	}
	if !r.ran {
		return errors.New("it runs no command")
	}
	return nil
}

func (r *reader) do(b block) error {
	for name := range b.options {
		if !slices.Contains([]string{"exit", "file", "skip"}, name) {
			return fmt.Errorf("the options are exit, file and skip, not %s", name)
		}
	}
	file := filepath.Join(r.dir, b.options["file"])
	switch {
	case b.options["skip"] != "":
		r.skipped = true
	case b.options["file"] != "" && b.language == "diff":
		return edit(file, b.text)
	case b.options["file"] != "":
		return errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(b.text), 0o644))
	case b.language == "sh":
		r.ran, r.skipped = true, false
		return r.run(b.text, cmp.Or(b.options["exit"], "0"))
	case b.language == "text" && !r.skipped:
		return shows(r.printed, b.text)
	case b.language == "" || b.language == "console" || b.language == "bash":
		return errors.New("mark commands as sh and their output as text, so that they are checked")
	}
	return nil
}

// shellScript runs a block, and leaves the shell's state in the folder $1. With -a, plain variables carry over too.
const shellScript = `set -a -e -o pipefail
trap 'echo -n "$BASH_COMMAND" >"$1/failed"' ERR
%s
echo -n $? >"$1/status"; echo -n "$PWD" >"$1/dir"; env -0 >"$1/env"`

var lastCommand = regexp.MustCompile(`(.*\\\n)*.*\n$`)

func (r *reader) run(commands, wantStatus string) error {
	script := commands
	if wantStatus != "0" {
		script = lastCommand.ReplaceAllString(commands, "set +e\n$0")
	}
	state := r.t.TempDir()
	read := func(name string) string {
		text, _ := os.ReadFile(filepath.Join(state, name)) // a block that ended early left none
		return string(text)
	}
	// A pipe would be held open by a background process.
	output, err := os.Create(filepath.Join(state, "output"))
	if err != nil {
		return err
	}
	defer func() { _ = output.Close() }()
	shell := exec.Command("bash", "-c", fmt.Sprintf(shellScript, script), "bash", state)
	shell.Dir, shell.Env, shell.Stdout, shell.Stderr = r.dir, r.env, output, output
	child.OwnGroup(shell)
	if err := shell.Start(); err != nil {
		return err
	}
	r.t.Cleanup(func() { child.KillGroup(shell) })
	err = shell.Wait()
	r.printed = read("output")
	r.t.Logf("\n%s\n%s", commands, r.printed)
	if err != nil || read("status") == "" {
		return fmt.Errorf("the block ended early, or this failed: %s", read("failed"))
	}
	if status := read("status"); status != wantStatus {
		return fmt.Errorf("the exit status is %s, and the guide says %s", status, wantStatus)
	}
	r.dir, r.env = read("dir"), strings.Split(strings.TrimSuffix(read("env"), "\x00"), "\x00")
	return nil
}

var whiteSpace = regexp.MustCompile(`\s+`)

// shows returns an error that names the first of the shown lines that was not printed in its place.
func shows(printed, shown string) error {
	lines := strings.Split(strings.TrimSpace(shown), "\n")
	for i, line := range lines {
		pattern := whiteSpace.ReplaceAllLiteralString(regexp.QuoteMeta(strings.Join(lines[:i+1], "\n")), " ")
		pattern = strings.NewReplacer(" … ", `\s(?:.*\s)?`, "…", ".*", " ", `\s+`).Replace(strings.TrimSpace(pattern))
		end := `(\s|$)` // relay may have wrapped the line elsewhere
		if i == len(lines)-1 {
			end = ` *(\n|$)`
		}
		if !regexp.MustCompile(`(?s)(^|\n)\s*` + pattern + end).MatchString(printed) {
			return fmt.Errorf("this line was not printed, or not there: %s", line)
		}
	}
	return nil
}

var hunkHeader = regexp.MustCompile(`(?m)^@@.*\n`)

// edit applies a diff that has no line numbers.
func edit(file, diff string) error {
	content, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	text := "\n" + string(content)
	for _, hunk := range hunkHeader.Split(diff, -1) {
		before, after := "\n", "\n"
		for line := range strings.Lines(hunk) {
			mark, rest := line[0], cmp.Or(line[1:], "\n")
			if mark != '+' {
				before += rest
			}
			if mark != '-' {
				after += rest
			}
		}
		if count := strings.Count(text, before); hunk != "" && count != 1 {
			return fmt.Errorf("%s has these lines %d times:%s", filepath.Base(file), count, before)
		}
		text = strings.Replace(text, before, after, 1)
	}
	return os.WriteFile(file, []byte(text[1:]), 0o644)
}
