package worker

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/relay/relay/internal/base/child"
	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/path/host"
	"github.com/relay/relay/spec"
)

const greetingTimeout = time.Minute

// A process is one running copy of a path.
type process struct {
	pool    *Pool
	command *exec.Cmd
	stdin   io.Closer
	sender  host.Sender
	stderr  tail
	// lines closes when stdout ends; readErr then says why, if not by EOF.
	lines   chan []byte
	readErr error
	hello   host.Hello
	ended   bool
	// idleSince is when its last run ended.
	idleSince time.Time
	// gone is closed when it has ended, and awaited is true once a restart waits for that.
	gone    chan struct{}
	awaited bool
}

func start(ctx context.Context, pool *Pool) (*process, error) {
	p := &process{pool: pool, command: exec.Command(pool.command[0], pool.command[1:]...), lines: make(chan []byte)}
	p.gone = make(chan struct{})
	p.command.Env, p.command.Stderr, p.command.WaitDelay = plainEnvironment(), &p.stderr, time.Second
	child.OwnGroup(p.command)
	stdin, err := p.command.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := p.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := p.command.Start(); err != nil {
		return nil, err
	}
	p.stdin, p.sender.Out = stdin, stdin
	go p.read(stdout)
	if err := p.greet(ctx); err != nil {
		p.end()
		return nil, err
	}
	return p, nil
}

// plainEnvironment keeps keys, proxies and frameworks' tracing switches from a path.
func plainEnvironment() []string {
	kept := []string{
		"PATH", "HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "SYSTEMROOT", "LANG", "LD_LIBRARY_PATH",
		"GOMEMLIMIT", "GORACE",
	}
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return !slices.Contains(kept, strings.ToUpper(name))
	})
}

func (p *process) read(stdout io.Reader) {
	defer close(p.lines)
	scanner := bufio.NewScanner(stdout)
	scanner.Buffer(make([]byte, 64<<10), limit.WorkerLine)
	for scanner.Scan() {
		if len(bytes.TrimSpace(scanner.Bytes())) > 0 {
			p.lines <- bytes.Clone(scanner.Bytes())
		}
	}
	p.readErr = scanner.Err()
}

func (p *process) greet(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(greetingTimeout):
		return fmt.Errorf("it sent no greeting in %v", greetingTimeout)
	case line, alive := <-p.lines:
		if !alive {
			return errors.New(p.howItEnded())
		}
		if json.Unmarshal(line, &p.hello) != nil || p.hello.Type != "hello" {
			return errors.New(junk(line))
		}
	}
	if p.hello.Protocol != host.Protocol {
		return fmt.Errorf("it speaks protocol %d, and this relay speaks %d", p.hello.Protocol, host.Protocol)
	}
	return nil
}

func (p *process) Run(ctx context.Context, job host.Job) host.Outcome {
	return p.carryOut(ctx, host.RunOrder(job), job.AllTools())
}

func (p *process) Floor(ctx context.Context, url string, bodies []string) host.Outcome {
	return p.carryOut(ctx, host.Order{Type: "floor", URL: url, Bodies: bodies}, nil)
}

func (p *process) carryOut(ctx context.Context, what host.Order, tools []spec.Tool) (outcome host.Outcome) {
	toolCtx, stopTools := context.WithCancel(context.WithoutCancel(ctx))
	// Writes happen off this goroutine, since a path that has stopped reading would block them.
	var writers sync.WaitGroup
	defer func() {
		stopTools()
		if outcome.Hung || outcome.Panic != "" {
			p.end()
		}
		writers.Wait()
	}()
	ordered := make(chan struct{})
	writers.Go(func() { p.sender.Send(what); close(ordered) })
	cancelled, overdue := ctx.Done(), (<-chan time.Time)(nil)
	for {
		select {
		case <-cancelled:
			byUser := errors.Is(context.Cause(ctx), context.Canceled)
			writers.Go(func() {
				<-ordered
				p.sender.Send(host.Order{Type: "cancel", ByUser: byUser})
				// A tool's failure could overtake the cancel inside the path, which would then carry on in good faith.
				if !byUser {
					stopTools()
				}
			})
			cancelled, overdue = nil, time.After(host.Grace)
		case <-overdue:
			return host.Outcome{Hung: true}
		case line, alive := <-p.lines:
			var call host.ToolCall
			err := json.Unmarshal(line, &call)
			switch {
			case !alive:
				how := p.howItEnded()
				return host.Outcome{Panic: how, Killed: p.ended && !p.command.ProcessState.Exited()}
			case call.Type == "tool" && err == nil:
				writers.Go(func() { p.sender.Send(callTool(toolCtx, tools, call)) })
			case call.Type == "done" && json.Unmarshal(line, &outcome) == nil:
				return outcome
			default:
				return host.Outcome{Panic: junk(line)}
			}
		}
	}
}

func callTool(ctx context.Context, tools []spec.Tool, call host.ToolCall) host.ToolResult {
	result := host.ToolResult{Type: "tool_result", ID: call.ID}
	i := slices.IndexFunc(tools, func(tool spec.Tool) bool { return tool.Name == call.Name })
	if i < 0 {
		result.Error = "unknown tool " + call.Name
		return result
	}
	var err error
	if result.Result, err = tools[i].Call(ctx, call.Arguments); err != nil {
		result.Error = err.Error()
	}
	return result
}

func junk(line []byte) string {
	return fmt.Sprintf("it printed a line on stdout that is not relay's protocol: %q", line[:min(len(line), 200)])
}

// howItEnded says how the process ended.
func (p *process) howItEnded() string {
	if p.readErr != nil {
		return fmt.Sprintf("its output could not be read (a line may hold %s): %v",
			limit.Size(limit.WorkerLine), p.readErr)
	}
	p.end()
	return strings.TrimSpace(fmt.Sprintf("its process ended (%v)\n%s", p.command.ProcessState, p.stderr.String()))
}

func (p *process) Release() { p.pool.release(p) }

// alive reports whether an idle process can take a job.
func (p *process) alive() bool {
	select {
	case <-p.lines:
		p.end()
		return false
	default:
		return !p.ended
	}
}

func (p *process) end() {
	if p.ended {
		return
	}
	p.ended = true
	_ = p.stdin.Close()
	child.KillGroup(p.command)
	_ = p.command.Wait()
	for range p.lines {
	}
	close(p.gone)
}

// A tail keeps the start and the end of what is written to it: a Go panic
// names its cause first, and other programs do last.
type tail struct {
	mu         sync.Mutex
	start, end []byte
}

func (t *tail) Write(data []byte) (int, error) {
	const most = 2 << 10
	t.mu.Lock()
	defer t.mu.Unlock()
	fits := min(len(data), most-len(t.start))
	t.start, t.end = append(t.start, data[:fits]...), append(t.end, data[fits:]...)
	t.end = t.end[max(0, len(t.end)-most):]
	return len(data), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.ToValidUTF8(string(t.start)+string(t.end), "")
}
