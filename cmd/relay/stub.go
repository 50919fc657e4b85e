package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/relay/relay/internal/base/loopback"
	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/replay"
)

type stubCommand struct {
	Listen   string `default:"127.0.0.1:0" placeholder:"ADDR" help:"The loopback address to listen on (default: any free port)."`
	Scenario string `placeholder:"S" help:"Play this scenario to every client (default: the task that the prompt asks)."`
	Upstream string `placeholder:"URL" help:"Pass requests on to this base URL instead, with RELAY_API_KEY or else the client's own key, and report the client's faults as they happen."`
	Record   string `placeholder:"FILE" help:"Add the traffic to this recording after each reply, for relay replay."`

	headerFlags `embed:""`
}

func (*stubCommand) Help() string {
	return `The first line on stdout is the base URL. Without --upstream, any key and model will do. It follows the
API that each client speaks.

Examples:

  relay stub --listen 127.0.0.1:8099
  relay stub --scenario index-always-zero
  relay stub --upstream http://localhost:11434/v1 --record traffic.json`
}

func (s *stubCommand) Run(c *console) error {
	answering, live, err := s.provider()
	if err = errors.Join(err, checkOutputs([]string{s.Scenario}, output{s.Record, readFirst})); err != nil {
		return err
	}
	file, err := s.openRecording(live)
	if err != nil {
		return err
	}
	handler := provider.Handler(answering)
	if live != nil || s.Record != "" {
		handler = &recording.Recorder{
			Next: answering, Secrets: secret.Inherited().With(secret.Of(live.Secrets()...)), Keep: s.keeper(c, file),
		}
	}
	if live != nil {
		handler = endpoint.LocalOnly(handler)
	}
	listener, err := listenOnLoopback(s.Listen)
	if err == nil {
		err = serveUntilInterrupted(c, listener, "/v1", handler)
	}
	return errors.Join(err, saving(file.Close()))
}

// openRecording returns nil if none was named.
func (s *stubCommand) openRecording(live *endpoint.Endpoint) (*recording.Writer, error) {
	switch {
	case s.Record == "":
		return nil, nil
	case live != nil:
		return recording.Open(s.Record, live.String())
	}
	return recording.Open(s.Record, stub.Name)
}

// keeper returns what saves each exchange, and reports on the client in front of a live provider.
func (s *stubCommand) keeper(c *console, file *recording.Writer) func(int, recording.Exchange) {
	var watch replay.Watch
	// problem is why the last exchange was not saved. It is said once.
	var problem string
	return func(arrival int, exchange recording.Exchange) {
		if s.Record != "" {
			if saved, err := file.Add(arrival, exchange); err != nil && err.Error() != problem {
				problem = err.Error()
				c.notef("relay: %v", err)
			} else if err == nil && saved > 0 {
				problem = ""
				c.notef("exchanges in %s: %d", s.Record, saved)
			}
		}
		if s.Upstream != "" {
			for _, finding := range watch.Add(arrival, exchange) {
				_ = doc.NewTerminal(c.stderr).Write(report.RecordedFinding(time.Now().Format(time.TimeOnly), finding))
			}
		}
	}
}

// provider returns what answers the requests, and the same as an endpoint if it is live.
func (s *stubCommand) provider() (provider.Provider, *endpoint.Endpoint, error) {
	live, err := s.connect(endpoint.Preset{}, s.Upstream, os.Getenv("RELAY_API_KEY"))
	switch {
	case s.Upstream != "" && s.Scenario != "":
		return nil, nil, errors.New("give --upstream or --scenario, not both")
	case err != nil:
		return nil, nil, fmt.Errorf("--upstream: %w", err)
	case live != nil:
		live.Proxy = true
		return live, live, nil
	case s.Scenario == "":
		return stub.Choosing(scenario.ScriptForRequest), nil, nil
	}
	played, err := scenario.Find(s.Scenario)
	if err != nil {
		return nil, nil, err
	}
	return stub.Always(&played.Script), nil, nil
}

// serveUntilInterrupted prints the server's URL, with suffix, and serves until Ctrl-C.
func serveUntilInterrupted(c *console, listener net.Listener, suffix string, handler http.Handler) error {
	server := loopback.NewServer(handler)
	server.BaseContext = func(net.Listener) context.Context { return c.ctx }
	if _, err := fmt.Fprintf(c.stdout, "http://%s%s\n", listener.Addr(), suffix); err != nil {
		return errors.Join(err, listener.Close())
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-c.ctx.Done():
	}
	// Open requests have had their contexts ended; this waits for them to clean up.
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	_ = server.Shutdown(ctx)
	return server.Close()
}
