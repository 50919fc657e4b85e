package gateways

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/relay/relay/internal/base/child"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/gateway"
	"github.com/relay/relay/internal/study/grade"
	"github.com/relay/relay/internal/wire/apis"
)

// A Running is a gateway on loopback, whose provider is the stub.
type Running struct {
	*Gateway
	address, stub string
	// Stop ends it.
	Stop func()
}

// startLimit is long, since Python compiles LiteLLM's sources at its start.
const startLimit = 3 * time.Minute

// Start runs the gateway's start.sh in the repository at root, and waits until it is ready.
func (g *Gateway) Start(ctx context.Context, root string) (*Running, error) {
	free, err := freeAddresses(2)
	if err != nil {
		return nil, err
	}
	_, port, _ := net.SplitHostPort(free[0])
	command := exec.Command(filepath.Join(root, g.File("start.sh")), port, "http://"+free[1])
	var output bytes.Buffer
	command.Stdout, command.Stderr = &output, &output
	child.OwnGroup(command)
	if err := command.Start(); err != nil {
		return nil, err
	}
	ended := make(chan struct{})
	go func() { _ = command.Wait(); close(ended) }()
	r := &Running{g, free[0], free[1], func() { child.KillGroup(command); <-ended }}
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	for !r.isReady(ctx) {
		select {
		case <-time.After(200 * time.Millisecond):
			continue
		case <-ended:
		case <-ctx.Done():
			r.Stop()
		}
		return nil, fmt.Errorf("%s did not start: %s", g.Title, &output)
	}
	return r, nil
}

func freeAddresses(n int) (addresses []string, _ error) {
	for range n {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer func() { _ = listener.Close() }()
		addresses = append(addresses, listener.Addr().String())
	}
	return addresses, nil
}

func (r *Running) isReady(ctx context.Context) bool {
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+r.address+r.Health, nil)
	response, err := http.DefaultClient.Do(request)
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}

// Play grades a route on the scored scenarios, or on those of them that are named.
func (r *Running) Play(ctx context.Context, route Route, names []string) (*grade.Result, error) {
	live, err := endpoint.New("http://"+r.address+route.Base, r.Key, endpoint.CommandLine, route.headersFor(r.stub)...)
	api, unknown := apis.Named(route.Client)
	if err = errors.Join(err, unknown); err != nil {
		return nil, err
	}
	defer live.Close()
	result, err := gateway.Run(ctx, gateway.Options{
		Gateway: live, API: api, Model: route.Model, Listen: r.stub, Timeout: 2 * time.Minute,
		// Most of the time goes on the gateway's waits between its retries.
		Jobs: 12, FailOn: record.Silent, SkipAdvisory: true,
		Scenarios: slice.Keep(scenarios(), func(s *scenario.Scenario) bool {
			return names == nil || slices.Contains(names, s.Name)
		}),
	})
	if err == nil && result.ProviderAPI != route.Provider {
		err = fmt.Errorf("it asked in the API %s", result.ProviderAPI)
	}
	if err != nil {
		return nil, fmt.Errorf("%s, %s: %w", r.Title, route.Pair, err)
	}
	return result, nil
}

func (r Route) headersFor(stub string) (headers []string) {
	for _, header := range r.Headers {
		headers = append(headers, strings.ReplaceAll(header, "{stub}", "http://"+stub))
	}
	return headers
}
