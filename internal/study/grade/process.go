package grade

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/relay/relay/internal/base/child"
	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/proctree"
	"github.com/relay/relay/internal/record"
)

// An exit is what came of one start of the agent.
type exit struct {
	record.Output
	// how words its exit status.
	how string
	// stopped is true if relay ended it.
	stopped bool
	// flooded is true if the start of its output was dropped.
	flooded bool
}

// A shell reports a child's SIGILL, SIGABRT, SIGFPE and SIGSEGV as these.
var fatalStatuses = []int{132, 134, 136, 139}

// crashed tells a death from an exit with an error. An uncaught exception is how scripts report one.
func (e exit) crashed() bool {
	return !e.stopped && e.Exit != 0 &&
		(e.Exit < 0 || slices.Contains(fatalStatuses, e.Exit) || strings.Contains(e.Stderr, "panic: runtime error"))
}

// A launch is what one start of the agent is given.
type launch struct {
	words, variables []string
	stdin            string
}

func (g *grader) launch(t talk, at *station, toolLog string) launch {
	o, baseURL, confining := g.Options, at.baseURL(), g.confinement.agentsVariables
	if g.fixed != nil {
		confining = g.confinement.askersVariables
	}
	// Of two pairs with one name, the later counts.
	l := launch{
		stdin: o.Stdin,
		variables: append(without(append(os.Environ(), confining(at)...), g.confinement.absent),
			toolLogVariable+"="+toolLog),
	}
	places := []string{"{base_url}", baseURL, "{origin}", origin(baseURL)}
	if o.MCP {
		address := origin(baseURL) + mcpRoute
		places, l.variables = append(places, "{mcp_url}", address), append(l.variables, mcpVariable+"="+address)
	}
	if o.FollowUps || o.Listen != "" {
		places, l.variables = append(places, sessionWord, t.session), append(l.variables, sessionVariable+"="+t.session)
		l.stdin = strings.ReplaceAll(l.stdin, sessionWord, t.session)
	}
	if o.FollowUps {
		told := []string{promptWord, t.prompt, decisionWord, t.decision}
		places, l.stdin = append(places, told...), strings.NewReplacer(told...).Replace(l.stdin)
		l.variables = append(l.variables, promptVariable+"="+t.prompt, decisionVariable+"="+t.decision)
	}
	for _, word := range o.Command {
		l.words = append(l.words, strings.NewReplacer(places...).Replace(word))
	}
	return l
}

// drainTime bounds the wait for a pipe that a process which relay cannot end holds open.
const drainTime = 2 * time.Second

// start runs the agent until it exits or ctx ends. Either way, all that it started ends too.
func start(ctx context.Context, l launch) (exit, error) {
	words, stdin := l.words, l.stdin
	command := child.Command(ctx, words...)
	command.Env, command.WaitDelay = l.variables, drainTime
	if stdin != "" {
		command.Stdin = strings.NewReader(strings.TrimSuffix(stdin, "\n") + "\n")
	}
	var ended exit
	command.Cancel = func() error { ended.stopped = true; child.KillGroup(command); return nil }
	stdout, err := newCapture()
	if err != nil {
		return ended, err
	}
	stderr, err := newCapture()
	if err != nil {
		stdout.finish()
		return ended, err
	}
	command.Stdout, command.Stderr = stdout.in, stderr.in
	endAll, err := proctree.Start(command)
	if err == nil {
		_ = command.Wait() // the state says all
		endAll()
		ended.Exit, ended.how = command.ProcessState.ExitCode(), command.ProcessState.String()
	}
	ended.Stdout, ended.Stderr = stdout.finish(), stderr.finish()
	ended.flooded = stdout.flooded || stderr.flooded
	return ended, describeStart(words[0], err)
}

func describeStart(program string, err error) error {
	switch {
	case err == nil:
		return nil
	case strings.Contains(program, " ") && (errors.Is(err, exec.ErrNotFound) || errors.Is(err, os.ErrNotExist)):
		return fmt.Errorf("cannot start the agent: %w. "+
			"Give the command as separate words, without quotes around the whole", err)
	}
	return fmt.Errorf("cannot start the agent: %w. Give its interpreter too, as in: -- python agent.py", err)
}

// A capture keeps the last limit.AgentOutput bytes that are written to a pipe.
type capture struct {
	in, out *os.File
	done    chan struct{}
	kept    []byte
	flooded bool
}

func newCapture() (*capture, error) {
	out, in, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	c := &capture{in: in, out: out, done: make(chan struct{})}
	go func() {
		defer close(c.done)
		_, _ = io.Copy(c, out)
	}()
	return c, nil
}

func (c *capture) Write(data []byte) (int, error) {
	c.kept = append(c.kept, data...)
	if len(c.kept) > limit.AgentOutput {
		c.kept, c.flooded = c.kept[len(c.kept)-limit.AgentOutput:], true
	}
	return len(data), nil
}

func (c *capture) finish() string {
	_ = c.in.Close()
	select {
	case <-c.done:
	case <-time.After(drainTime):
	}
	_ = c.out.Close()
	<-c.done
	return string(c.kept)
}
