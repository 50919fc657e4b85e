package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/relay/relay/spec"
)

// Main is [Serve] on stdin and stdout, and exits. What else the program prints goes to stderr.
func Main(hello Hello, agent spec.Agent) {
	out, err := takeStdout()
	if err == nil {
		err = Serve(hello, agent, os.Stdin, out)
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "relay-path-%s: %v\n", hello.Name, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// Serve speaks the protocol until in ends or the agent panics. It waits for no run, which may be stuck.
// It takes over [http.DefaultTransport], since every request in the process is the agent's.
func Serve(hello Hello, agent spec.Agent, in io.Reader, out io.Writer) error {
	s := &server{Sender: Sender{Out: out}, session: New(agent).Open(), exit: make(chan error, 2)}
	http.DefaultTransport = s
	hello.Type, hello.Protocol, hello.Runtime, hello.Language = "hello", Protocol, runtime.Version(), "go"
	s.Send(hello)
	go func() { s.exit <- s.read(in) }()
	return <-s.exit
}

type server struct {
	Sender
	session *Session
	exit    chan error
	lastID  atomic.Int64
	// open maps the id of a tool call to the channel that takes its result.
	open sync.Map
}

func (s *server) RoundTrip(request *http.Request) (*http.Response, error) {
	return s.session.current.Load().send(request)
}

func (s *server) read(in io.Reader) error {
	decoder := json.NewDecoder(in)
	decoder.UseNumber()
	cancel := context.CancelCauseFunc(func(error) {})
	for {
		var message struct {
			Order
			ID            int
			Result, Error string
		}
		if err := decoder.Decode(&message); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("read from relay: %w", err)
		}
		switch {
		case message.Type == "cancel" && message.ByUser:
			cancel(context.Canceled)
		case message.Type == "cancel":
			cancel(context.DeadlineExceeded)
		case message.Type == "tool_result":
			// Nobody waits for the result of a cancelled call.
			if waiting, ok := s.open.LoadAndDelete(message.ID); ok {
				waiting.(chan ToolResult) <- ToolResult{Result: message.Result, Error: message.Error}
			}
		case message.Type == "run" && message.Job != nil, message.Type == "floor":
			cancel = s.begin(message.Order)
		default:
			return fmt.Errorf("unknown message of type %q", message.Type)
		}
	}
}

func (s *server) begin(order Order) context.CancelCauseFunc {
	ctx, cancel := context.WithCancelCause(context.Background())
	go func() {
		var outcome Outcome
		if order.Job == nil {
			outcome = s.session.Floor(ctx, order.URL, order.Bodies)
		} else {
			outcome = s.session.Run(ctx, s.job(order.Job))
		}
		cancel(nil)
		outcome.PeakRSS = peakRSS()
		s.Send(done{"done", outcome})
		if outcome.Panic != "" {
			s.exit <- errors.New("the agent panicked")
		}
	}()
	return cancel
}

// job returns a job whose tools run in relay.
func (s *server) job(sent *SentJob) Job {
	job := Job{Job: sent.Job, Canned: map[string]string{}, Decided: sent.Decided, Beside: sent.Beside}
	for _, offered := range sent.Tools {
		job.Tools = append(job.Tools, offered.Tool)
		if offered.Canned != nil {
			job.Canned[offered.Name] = *offered.Canned
		}
	}
	job.Job = WithTools(job.Job, func(tools []spec.Tool) []spec.Tool {
		for i, tool := range tools {
			tools[i].Call = func(ctx context.Context, arguments string) (string, error) {
				return s.call(ctx, tool.Name, arguments)
			}
		}
		return tools
	})
	return job
}

func (s *server) call(ctx context.Context, name, arguments string) (string, error) {
	id := int(s.lastID.Add(1))
	answer := make(chan ToolResult, 1)
	s.open.Store(id, answer)
	defer s.open.Delete(id)
	s.Send(ToolCall{"tool", id, name, arguments})
	select {
	case <-ctx.Done():
		return "", context.Cause(ctx)
	case result := <-answer:
		if result.Error != "" {
			return "", errors.New(result.Error)
		}
		return result.Result, nil
	}
}
