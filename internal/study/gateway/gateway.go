// Package gateway grades a program that stands between clients and a provider. relay is both: it asks the gateway,
// and the gateway asks relay's stub.
package gateway

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/judge/gate"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/grade"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// Options say what to grade. Those without a comment are as in [grade.Options].
type Options struct {
	// Gateway is asked for Model, in API. It must send that model's requests to Listen.
	Gateway *endpoint.Endpoint
	API     wire.API
	Model   string
	Listen  string
	// Stream, unless nil, is the only mode.
	Stream *bool
	// Timeout limits one request.
	Timeout time.Duration

	Flags        []string
	Scenarios    []*scenario.Scenario
	Named        []string
	Quick        bool
	SkipAdvisory bool
	Jobs         int
	FailOn       record.Verdict
	Baseline     *gate.Baseline
	Updating     bool
	Progress     func(done, total int, name string)
}

// Check refuses options that cannot be run.
func (o Options) Check() error {
	switch {
	case o.Listen == "":
		return errors.New("--gateway needs --listen, the address to which the gateway sends its requests, " +
			"as in --listen 127.0.0.1:8099")
	case o.Jobs < 1:
		return fmt.Errorf("--jobs must be 1 or more, not %d", o.Jobs)
	case o.Timeout <= 0:
		return errors.New("--timeout must be more than 0")
	}
	return grade.CheckListen(o.Listen)
}

type grader struct {
	Options
	stub    *backStub
	secrets secret.Set
}

// Run finds out how the gateway asks its provider, and then plays each scenario through it.
// The options must have passed Check. Neither the result nor the error holds a secret.
func Run(ctx context.Context, options Options) (*grade.Result, error) {
	stub, err := listen(options.Listen)
	if err != nil {
		return nil, err
	}
	defer stub.close()
	g := &grader{options, stub, secret.Inherited().With(secret.Of(options.Gateway.Secrets()...))}
	result, err := g.run(ctx)
	if err != nil {
		hidden := g.secrets.With(secret.InError(options.Gateway.Secrets()...))
		return nil, cmp.Or(ctx.Err(), errors.New(secret.HideIn(hidden, err.Error())))
	}
	return result.Without(g.secrets), nil
}

func (g *grader) name() string { return g.Gateway.String() + " with the model " + g.Model }

func (g *grader) run(ctx context.Context) (*grade.Result, error) {
	routes, err := g.probe(ctx)
	if err != nil {
		return nil, err
	}
	result := &grade.Result{
		Format: record.Format, Agent: g.name(), API: g.API.Info().Name, ProviderAPI: routes[0].api.Info().Name,
		Stream: routes[0].stream, AnswerSeen: true, Tools: []spec.Tool{}, Warnings: []string{},
		RefusedHosts: []string{},
	}
	if err := g.Baseline.Check(g.API, result.ProviderAPI); err != nil {
		return nil, err
	} else if g.Updating {
		g.Baseline = nil
	}
	var due []dueCell
	for _, s := range g.Scenarios {
		before := len(due)
		for _, r := range routes {
			if r.plays(s) {
				due = append(due, dueCell{r, s})
			}
		}
		if len(due) == before && slices.Contains(g.Named, s.Ref()) {
			due = append(due, dueCell{routes[0], s}) // to say why not
		}
		if len(due) > before {
			result.Scenarios = append(result.Scenarios, s)
		}
	}
	if result.Cells, err = g.playAll(ctx, due, result.ProviderAPI); err != nil {
		return nil, err
	}
	result.Blind = g.blindSpots(result.Cells)
	result.Tally(g.Baseline, Scenarios())
	return result, nil
}

// A dueCell is one that is yet to be played.
type dueCell struct {
	*route
	scenario *scenario.Scenario
}

func (g *grader) playAll(ctx context.Context, due []dueCell, providerAPI string) ([]grade.Ruled, error) {
	cells := make([]grade.Ruled, len(due))
	var done atomic.Int64
	// The faults come last, since a gateway may rest a provider that has failed.
	for _, faults := range []bool{false, true} {
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(g.Jobs)
		for i, d := range due {
			if (len(d.scenario.Script.Faults) > 0) != faults {
				continue
			}
			group.Go(func() error {
				if g.Progress != nil {
					g.Progress(int(done.Load()), len(cells), d.scenario.Name)
				}
				made, err := d.cell(ctx, d.scenario)
				made.ProviderAPI = providerAPI
				cells[i] = grade.Rule(made, g.FailOn, g.Baseline, g.again(d))
				done.Add(1)
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
	}
	return cells, nil
}

func (g *grader) again(d dueCell) string {
	flags := append(slices.Clip(g.Flags), fmt.Sprint("--stream=", d.stream))
	return selection.Cell{Command: "grade", Subject: d.scenario.Ref(), Flags: flags}.Again(g.secrets)
}

// blindSpots says what the gate exists for and could not see.
func (g *grader) blindSpots(cells []grade.Ruled) (spots []string) {
	if at := slices.IndexFunc(cells, func(c grade.Ruled) bool {
		return c.Suspected && c.Class != scenario.Advisory
	}); at >= 0 {
		spots = append(spots, "a fault is suspected in "+cells[at].Name()+": "+cells[at].Reason)
	}
	for _, c := range slice.Keep(cells, func(c grade.Ruled) bool { return c.Scenario == plainestCall }) {
		if c.Verdict == record.Loud && !c.Known {
			spots = append(spots, "not even the plainest call got through, in "+c.Name())
		}
	}
	return spots
}
