package plumbing

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"sync"
	"sync/atomic"
)

// Main serves the path on stdin and stdout, and exits when stdin closes or the
// agent panics. It takes over stdout and http.DefaultTransport.
func Main(path Path) {
	out, err := takeStdout()
	if err == nil {
		s := newServer(path, out)
		http.DefaultTransport = s
		err = s.serve(os.Stdin)
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "relay-path-%s: %v\n", path.Name, err)
		os.Exit(1)
	}
	os.Exit(0)
}

type server struct {
	path Path
	// transport outlives the runs, so that connections do.
	transport *http.Transport
	current   atomic.Pointer[run]
	// kept is the build of the last job, if that went well or is part of a conversation.
	kept atomic.Pointer[build]
	// exit takes the first reason to stop serving.
	exit chan error

	sending sync.Mutex
	out     *json.Encoder

	lastID atomic.Int64
	open   sync.Map // a tool call's id to its chan request
}

func newServer(path Path, out io.Writer) *server {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.Proxy = nil
	return &server{path: path, transport: transport, exit: make(chan error, 1), out: json.NewEncoder(out)}
}

// serve does not wait for a run, which may be stuck.
func (s *server) serve(in io.Reader) error {
	greeting, err := greet(s.path)
	if err != nil {
		return err
	}
	s.send(greeting)
	go func() { s.stop(s.read(in)) }()
	return <-s.exit
}

func (s *server) stop(err error) {
	select {
	case s.exit <- err:
	default:
	}
}

func (s *server) send(message any) {
	s.sending.Lock()
	defer s.sending.Unlock()
	if err := s.out.Encode(message); err != nil {
		s.stop(fmt.Errorf("write to relay: %w", err))
	}
}

func (s *server) read(in io.Reader) error {
	// Unlike a Scanner, a Decoder has no limit on the length of a line.
	dec := json.NewDecoder(in)
	dec.UseNumber()
	for {
		var req request
		err := dec.Decode(&req)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = s.handle(req)
		}
		if err != nil {
			return fmt.Errorf("read from relay: %w", err)
		}
	}
}

func (s *server) handle(req request) error {
	switch req.Type {
	case "run":
		return s.start(req.Job.BaseURL, s.prepare(req.Job))
	case "floor":
		return s.start(req.URL, func(ctx context.Context, r *run) (Result, error) {
			return Result{}, floor(ctx, &http.Client{Transport: r}, req.URL, req.Bodies)
		})
	case "tool_result":
		// Nobody waits for the result of a cancelled call.
		if waiter, ok := s.open.LoadAndDelete(req.ID); ok {
			waiter.(chan request) <- req
		}
	case "cancel":
		if r := s.current.Load(); r != nil && req.ByUser {
			r.cancel(context.Canceled)
		} else if r != nil {
			r.cancel(context.DeadlineExceeded)
		}
	default:
		return fmt.Errorf("unknown message type %q", req.Type)
	}
	return nil
}

// prepare returns the work of a job. It finds the build now, so that the search is not timed.
func (s *server) prepare(sent sentJob) work {
	sent.API = cmp.Or(sent.API, Chat)
	b, key := s.kept.Swap(nil), buildKey(sent)
	if b == nil || b.key != key {
		b = &build{key: key}
	}
	job := b.bind(sent, s.callTool)
	return func(ctx context.Context, r *run) (result Result, err error) {
		if _, speaks := s.path.Adapters[job.API]; !speaks && job.API != Chat {
			return result, fmt.Errorf("%s has no adapter for the API %q", s.path.Name, job.API)
		}
		b.current.Store(r)
		defer b.current.Store(nil)
		if s.path.Build == nil {
			return s.path.Agent(ctx, job)
		}
		if b.ask == nil {
			job.Prompt = ""
			b.ask, err = s.path.Build(ctx, job)
			r.clock.endSetup()
			if err != nil {
				return result, err
			}
		}
		if result, err = b.ask(ctx, sent.Prompt); job.Remember || err == nil && ctx.Err() == nil {
			s.kept.Store(b)
		}
		return result, err
	}
}

func (s *server) start(address string, do work) error {
	ctx, cancel := context.WithCancelCause(context.Background())
	r := &run{origin: origin(address), transport: s.transport, cancel: cancel}
	if !s.current.CompareAndSwap(nil, r) {
		return errors.New("a run began before the last was done")
	}
	go func() {
		report := r.perform(ctx, do)
		cancel(nil)
		s.current.Store(nil)
		s.send(report)
		if report.Panic != "" {
			s.stop(errors.New("the agent panicked"))
		}
	}()
	return nil
}

// callTool runs a tool in relay.
func (s *server) callTool(ctx context.Context, name, arguments string) (string, error) {
	id, waiter := int(s.lastID.Add(1)), make(chan request, 1)
	s.open.Store(id, waiter)
	defer s.open.Delete(id)
	s.send(toolCall{Type: "tool", ID: id, Name: name, Arguments: arguments})
	select {
	case reply := <-waiter:
		if reply.Error != "" {
			return reply.Result, errors.New(reply.Error)
		}
		return reply.Result, nil
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
}
