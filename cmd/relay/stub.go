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
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/scenario"
)

type stubCommand struct {
	Listen   string `default:"127.0.0.1:0" placeholder:"ADDR" help:"The loopback address to listen on (default: any free port)."`
	Scenario string `placeholder:"S" help:"Play this scenario to every client (default: the task that the prompt asks)."`
	Upstream string `placeholder:"URL" help:"Pass requests on to this base URL instead, with RELAY_API_KEY or else the client's own key."`
	Record   string `placeholder:"FILE" help:"Save the traffic after each reply, for relay replay."`

	headerFlags `embed:""`
}

func (*stubCommand) Help() string {
	return `The first line on stdout is the base URL. Without --upstream, any key and model will do. It follows the API that each client speaks.

Examples:

  relay stub --listen 127.0.0.1:8099
  relay stub --scenario index-always-zero
  relay stub --upstream http://localhost:11434/v1 --record traffic.json`
}

func (s *stubCommand) Run(c *console) error {
	answering, name, err := s.provider()
	if err = errors.Join(err, checkOutputs(s.Record)); err != nil {
		return err
	}
	recorder := &recording.Recorder{Next: answering, File: s.Record, Provider: name, Key: os.Getenv("RELAY_API_KEY"), Secrets: s.secrets()}
	recorder.Report = func(saved int, err error) {
		if err != nil {
			c.notef("relay: %v", err)
		} else {
			c.notef("exchanges in %s: %d", s.Record, saved)
		}
	}
	handler := provider.Handler(answering)
	if s.Record != "" {
		handler = recorder
	}
	if s.Upstream != "" {
		handler = endpoint.LocalOnly(handler)
	}
	listener, err := listenOnLoopback(s.Listen)
	if err != nil {
		return err
	}
	err = serveUntilInterrupted(c, listener, "/v1", handler)
	if unsaved := recorder.Err(); unsaved != nil {
		// Said here, since after Ctrl-C an error shows only as "interrupted".
		c.notef("relay: %v", unsaved)
		return unsaved
	}
	return err
}

// provider returns what answers the requests, and its name in a recording.
func (s *stubCommand) provider() (provider.Provider, string, error) {
	live, err := s.connect(endpoint.Preset{}, s.Upstream, os.Getenv("RELAY_API_KEY"))
	switch {
	case s.Upstream != "" && s.Scenario != "":
		return nil, "", errors.New("give --upstream or --scenario, not both")
	case err != nil:
		return nil, "", fmt.Errorf("--upstream: %w", err)
	case live != nil:
		live.PassClientKeys = true
		return live, live.String(), nil
	case s.Scenario == "":
		return stub.Choosing(scenario.ScriptForRequest), stub.Name, nil
	}
	played, err := scenario.Find(s.Scenario)
	if err != nil {
		return nil, "", err
	}
	return stub.Always(&played.Script), stub.Name, nil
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
