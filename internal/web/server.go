// Package web is relay's page and HTTP API.
//
//	server, err := web.New(web.Options{Own: lab.Setup{Settings: spec.Defaults()}})
//	defer server.Close()
//	err = http.Serve(loopbackListener, server)
//
// A run's configuration travels with its request, and the server keeps no key from one.
// The page's work is done in jobs, which outlive their requests.
package web

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

// The server's limits.
const (
	maxRequestBytes = 1 << 20
	// maxRuns counts the requests that run paths or ask a provider for its models.
	maxRuns = 32
)

// Options are what the server's own command line says.
type Options struct {
	// Own is the provider and settings of a request that names no provider. Its Tools hold for every request.
	Own lab.Setup
	// Adjust, if set, changes the settings of every other provider.
	Adjust func(spec.Settings) (spec.Settings, error)
	// Self is as in paths.Options, for the matrix and the bench.
	Self string
}

// A Server is an http.Handler for a loopback listener.
type Server struct {
	options  Options
	lab      *lab.Lab
	registry *paths.Registry
	presets  []endpoint.Preset
	routes   map[string]route
	// runs and surveys hold one token for each request under way. A survey is a matrix or a bench.
	runs, surveys chan struct{}
	// surveyor is the context of the survey under way.
	surveyor atomic.Pointer[context.Context]
	jobs     jobs
	// alive is the context of the jobs that no request waits for. Close ends it, with stop.
	alive context.Context
	stop  context.CancelFunc
}

type route struct {
	method string
	handle func(http.ResponseWriter, *http.Request) error
}

// New returns a Server, which must be closed.
func New(options Options) (*Server, error) {
	l, err := lab.New()
	if err != nil {
		return nil, err
	}
	s := &Server{
		options: options, lab: l, registry: paths.Open(paths.Options{}), presets: endpoint.Presets(),
		runs: make(chan struct{}, maxRuns), surveys: make(chan struct{}, 1),
	}
	s.alive, s.stop = context.WithCancel(context.Background())
	s.routes = map[string]route{
		"/":          {http.MethodGet, s.app},
		"/health":    {http.MethodGet, s.health},
		"/tasks":     {http.MethodGet, s.tasks},
		"/tools":     {http.MethodGet, s.tools},
		"/paths":     {http.MethodGet, s.paths},
		"/providers": {http.MethodGet, s.listProviders},
		"/loc":       {http.MethodGet, s.loc},
		"/source":    {http.MethodGet, s.source},
		"/matrix":    {http.MethodGet, s.matrix},
		"/cost":      {http.MethodGet, s.cost},
		"/costs":     {http.MethodGet, s.publishedCost},
		"/wire":      {http.MethodGet, s.wire},
		"/jobs":      {http.MethodGet, s.listJobs},
		"/job":       {http.MethodGet, s.job},
		"/cancel":    {http.MethodPost, s.cancel},
		"/result":    {http.MethodGet, s.result},
		"/models":    {http.MethodPost, s.models},
		"/run/both":  {http.MethodPost, s.run},
	}
	return s, nil
}

// Close cancels the jobs, waits for them and for the runs, whose requests must have ended,
// and then ends the paths' processes.
func (s *Server) Close() {
	s.stop()
	for range maxRuns {
		s.runs <- struct{}{}
	}
	s.surveys <- struct{}{}
	s.registry.Close()
	s.lab.Close()
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	setSafeHeaders(w.Header())
	if err := s.serve(w, r); err != nil {
		status := http.StatusBadRequest
		if refused, ok := errors.AsType[refusal](err); ok {
			status = refused.status
		}
		if status == http.StatusTooManyRequests {
			w.Header().Set("Retry-After", "1")
		}
		writeJSON(w, status, object{"error": err.Error()})
	}
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) error {
	if err := checkCaller(r); err != nil {
		return err
	}
	name := r.URL.Path
	if strings.HasPrefix(name, "/run/") {
		name = "/run/both"
	}
	found, ok := s.routes[name]
	if !ok {
		return refuse(http.StatusNotFound, "nothing is at %.80q; there are %s and /run/{path}",
			name, strings.Join(slices.Sorted(maps.Keys(s.routes)), ", "))
	}
	if r.Method != found.method {
		w.Header().Set("Allow", found.method)
		return refuse(http.StatusMethodNotAllowed, "%.80q takes %s", r.URL.Path, found.method)
	}
	return found.handle(w, r)
}

// A refusal is an error with a status. Any other error is a bad request.
type refusal struct {
	error
	status int
}

func refuse(status int, format string, args ...any) error {
	return refusal{fmt.Errorf(format, args...), status}
}

// An object is the top level of a reply. It gets its format on the way out.
type object map[string]any

func writeJSON(w http.ResponseWriter, status int, value any) {
	if top, ok := value.(object); ok {
		top["format"] = record.Format
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = safe.JSON(w, value) // it fails only if the client has left
}

func writeHTML(w http.ResponseWriter, document []byte) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = w.Write(document)
}
