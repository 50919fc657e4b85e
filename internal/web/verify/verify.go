// Package verify runs every task through the HTTP API, checks each run, and keeps the evidence.
//
//	evidence, err := verify.Run(ctx, verify.Plan{Setup: setup})
//	if !evidence.Passed { … }
package verify

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"slices"
	"time"

	"github.com/relay/relay/internal/base/loopback"
	"github.com/relay/relay/internal/base/version"
	"github.com/relay/relay/internal/judge/gate"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/web"
	"github.com/relay/relay/spec"
)

// A Plan says what to verify.
type Plan struct {
	// Setup gives the provider, the settings and the mode.
	Setup lab.Setup
	// Paths, if empty, is Path A, Path B and, when it is built, Strands.
	Paths []string
	// Server is what the user calls the provider's software.
	Server string
	// Progress, if set, is told each task as it starts.
	Progress func(task string)
}

// Run starts the API on a loopback port and posts each task to it. It fails only if the tasks cannot be run.
func Run(ctx context.Context, plan Plan) (*Evidence, error) {
	server, err := web.New(web.Options{Own: plan.Setup})
	if err != nil {
		return nil, err
	}
	defer server.Close()
	listening, origin, err := loopback.Serve(server)
	if err != nil {
		return nil, err
	}
	defer func() { _ = listening.Close() }()

	evidence := &Evidence{
		Relay: version.Relay(), Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH,
		Date: time.Now().UTC().Truncate(time.Second), Server: plan.Server, LeftOut: []string{},
	}
	if len(plan.Paths) == 0 {
		plan.Paths, evidence.LeftOut = defaultPaths()
	}
	evidence.Command = command(plan)
	for _, task := range spec.Tasks() {
		if plan.Progress != nil {
			plan.Progress(task.Name)
		}
		request := web.Request{Task: task.Name, Paths: plan.Paths, Stream: &plan.Setup.Stream, Isolated: plan.Setup.Isolated}
		comparison, err := post(ctx, origin+"/run/both", request)
		if err != nil {
			return nil, err
		}
		comparison.Runs = append(evidence.Runs, comparison.Runs...)
		evidence.Comparison = comparison
	}
	evidence.Checks, evidence.Passed = gate.CheckTasks(evidence.Runs, plan.Setup.Endpoint != nil)
	return evidence, nil
}

func defaultPaths() (names, leftOut []string) {
	registry := paths.Open(paths.Options{})
	defer registry.Close()
	if fix := registry.Missing(gate.LosesCalls); fix != "" {
		return paths.Default, []string{fix}
	}
	return append(slices.Clone(paths.Default), gate.LosesCalls), []string{}
}

// client takes no proxy from the environment, and leaves no connection open.
var client = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

func post(ctx context.Context, url string, body web.Request) (comparison record.Comparison, err error) {
	encoded, _ := json.Marshal(body) // it holds only text and flags
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(encoded))
	if err != nil {
		return comparison, err
	}
	response, err := client.Do(request)
	if err != nil {
		return comparison, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return comparison, refusalIn(response.Body)
	}
	decoder := json.NewDecoder(response.Body)
	decoder.UseNumber() // so that a large number in the settings stays as it is
	err = decoder.Decode(&comparison)
	return comparison, err
}

func refusalIn(body io.Reader) error {
	var refusal struct{ Error string }
	if err := json.NewDecoder(body).Decode(&refusal); err != nil {
		return fmt.Errorf("the API's refusal cannot be read: %w", err)
	}
	return errors.New(refusal.Error)
}
