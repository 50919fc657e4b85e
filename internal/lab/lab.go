// Package lab puts a path through a scenario, and returns the judged run or cell.
//
//	trial, err := l.Trial(s, lab.Setup{Settings: spec.Defaults()})
//	result, err := l.Run(ctx, path, trial)
package lab

import (
	"net/http"
	"strings"
	"sync"

	"github.com/relay/relay/internal/base/loopback"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/provider/tap"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario/tools"
	"github.com/relay/relay/spec"
)

// A Lab holds the loopback servers that runs share. It is safe for concurrent use.
type Lab struct {
	// Taps gives each run its address.
	Taps *tap.Server
	// SampleURL is the page that the tasks fetch.
	SampleURL string
	// Keep, if set, gets the log of each run, from any goroutine.
	Keep func(eventlog.Stored)

	sample *http.Server
	counts sync.Map
}

// New starts a Lab.
func New() (*Lab, error) {
	taps, err := tap.Listen()
	if err != nil {
		return nil, err
	}
	// On a port of its own, because live_fetch may reach this one and must not reach a tap.
	sample, origin, err := loopback.Serve(tools.SamplePage())
	if err != nil {
		taps.Close()
		return nil, err
	}
	return &Lab{Taps: taps, sample: sample, SampleURL: origin + "/sample"}, nil
}

// Close stops the lab's servers.
func (l *Lab) Close() {
	l.Taps.Close()
	_ = l.sample.Close()
}

// realTools returns the shared tools, which may also fetch the sample page.
func (l *Lab) realTools(options tools.Options) []spec.Tool {
	host := strings.TrimSuffix(strings.TrimPrefix(l.SampleURL, "http://"), "/sample")
	options.Allow = append([]string{host}, options.Allow...)
	return tools.New(options)
}

// lines counts a path's sources once for each API and mode.
func (l *Lab) lines(path driver.Path, api string, stream bool) record.Lines {
	type key struct {
		path   driver.Path
		api    string
		stream bool
	}
	counted, ok := l.counts.Load(key{path, api, stream})
	if !ok {
		counted = lines.Total(lines.For(api, path.Sources()), stream)
		l.counts.Store(key{path, api, stream}, counted)
	}
	return counted.(record.Lines)
}
