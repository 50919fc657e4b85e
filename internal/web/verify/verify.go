// Package verify runs every task through the HTTP API, checks each run, and keeps the evidence.
//
//	evidence, err := verify.Run(ctx, verify.Plan{Setup: setup, APIs: apis.All})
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
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/base/version"
	"github.com/relay/relay/internal/judge/gate"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/web"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// A Plan says what to verify.
type Plan struct {
	// Setup gives the provider, the settings and the mode.
	Setup lab.Setup
	// APIs are those to speak. On each, a path that lacks it is left out.
	APIs []wire.API
	// AnyAPI leaves out an API that no path speaks, which is otherwise an error.
	AnyAPI bool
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
	speakers, err := evidence.choosePaths(&plan)
	if err != nil {
		return nil, err
	}
	evidence.Command = command(plan)
	for _, api := range apis.Names(plan.APIs) {
		for _, task := range spec.Tasks() {
			if plan.Progress != nil {
				plan.Progress(task.Name + " in " + api)
			}
			request := web.Request{
				Task: task.Name, Paths: speakers[api], API: api, Stream: &plan.Setup.Stream,
				Isolated: plan.Setup.Isolated,
			}
			comparison, err := post(ctx, origin+"/run/both", request)
			if err != nil {
				return nil, err
			}
			evidence.add(comparison)
		}
	}
	evidence.Checks, evidence.Passed = gate.CheckTasks(evidence.Runs, plan.Setup.Endpoint != nil)
	return evidence, nil
}

// choosePaths gives a plan its default paths, returns the names of those that speak each API,
// and notes what is left out.
func (e *Evidence) choosePaths(plan *Plan) (speakers map[string][]string, err error) {
	registry := paths.Open(paths.Options{})
	defer registry.Close()
	if len(plan.Paths) == 0 {
		if fix := registry.Missing(gate.LosesCalls); fix != "" {
			plan.Paths, e.LeftOut = paths.DefaultOn(plan.APIs...), []string{fix}
		} else {
			plan.Paths = append(slices.Clone(paths.DefaultOn(plan.APIs...)), gate.LosesCalls)
		}
	}
	chosen, err := registry.Select(plan.Paths, nil)
	if err != nil {
		return nil, err
	}
	e.LeftOut = append(e.LeftOut, chosen.Unstarted...)
	speakers = map[string][]string{}
	for _, api := range plan.APIs {
		name := api.Info().Name
		for _, path := range chosen.Paths {
			if path.Info().Speaks(name) {
				speakers[name] = append(speakers[name], path.Name())
			} else {
				e.LeftOut = append(e.LeftOut, lab.Unspoken(path.Info(), api))
			}
		}
	}
	unspoken := func(api wire.API) bool { return speakers[api.Info().Name] == nil }
	if at := slices.IndexFunc(plan.APIs, unspoken); at >= 0 && (!plan.AnyAPI || len(speakers) == 0) {
		return nil, fmt.Errorf("%s: choose another path or API", lab.Unspoken(chosen.Paths[0].Info(), plan.APIs[at]))
	}
	plan.APIs = slice.Drop(plan.APIs, unspoken)
	return speakers, nil
}

// add takes in the runs of one task, and those of its paths that are new.
func (e *Evidence) add(c record.Comparison) {
	known := func(path record.PathInfo) bool {
		return slices.ContainsFunc(e.Paths, func(p record.PathInfo) bool { return p.Name == path.Name })
	}
	c.Isolated = c.Isolated && (e.Isolated || len(e.Runs) == 0)
	c.Paths, c.Runs = slices.Concat(e.Paths, slices.DeleteFunc(c.Paths, known)), append(e.Runs, c.Runs...)
	e.Comparison = c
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
