package gateway

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/relay/relay/internal/judge/crossing"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
)

// A route is how the gateway asks its provider, when its client asks in one mode.
type route struct {
	*grader
	stream bool
	// api and upstreams are the provider's API, and whether a stream is asked of it.
	api       wire.API
	upstreams bool

	column *lab.Column
	// quick, unless nil, holds the only scenarios that are played unasked.
	quick []*scenario.Scenario
	// rehearsals and unplaced are by scenario.
	rehearsals, unplaced sync.Map
}

func (g *grader) newRoute(stream bool, asked *wire.Request) *route {
	r := &route{grader: g, stream: stream, api: asked.API, upstreams: asked.Stream}
	r.column = lab.NewColumn(g.name(), r.api, r.upstreams, r.play)
	if g.Quick {
		r.quick = r.chooseQuick()
	}
	return r
}

func (r *route) cell(ctx context.Context, s *scenario.Scenario) (record.Cell, error) {
	made, err := r.column.Cell(ctx, s)
	made.API, made.Stream = r.API.Info().Name, r.stream
	if notes, played := r.unplaced.Load(s); played {
		made.Unplaced = notes.([]string)
	}
	return made, err
}

// play is the lab.Player of the route.
func (r *route) play(ctx context.Context, s *scenario.Scenario) (lab.Result, error) {
	controls, unfit := r.rehearsed(s)
	if unfit != "" {
		return lab.Skipped(unfit, ""), nil
	}
	ruling := crossing.NewJudge(termsOf(s))
	crossings, err := r.converse(ctx, s, r.stream, controls, func(c crossing.Crossing) bool {
		ruling.Add(c)
		return ruling.Intact()
	})
	if err != nil {
		return lab.Result{}, err
	}
	result := lab.Skipped(ruling.Reason, "")
	result.Task, result.Path, result.API, result.Stream = s.Name, r.name(), r.API.Info().Name, r.stream
	result.Verdict, result.Findings, result.Skip.Suspected = ruling.Verdict, ruling.Findings, ruling.Suspected
	result.PlayAgain = ruling.Verdict == record.Hang
	for _, c := range crossings {
		result.Wire, result.Exchanges = append(result.Wire, c.Client.Exchange), append(result.Exchanges, c.Provider...)
		for _, e := range c.Provider {
			result.Wire = append(result.Wire, e.Exchange)
		}
		result.MS.Total = c.Client.EndMS
	}
	if result.Verdict == record.Pass && slices.ContainsFunc(result.Exchanges, func(e wire.Exchange) bool {
		return !s.Allows(e.Asked.API, e.Asked.Stream)
	}) {
		result.Verdict, result.Reason = record.Skip, "here the gateway asks in another API or mode, which lacks it"
	}
	r.unplaced.Store(s, ruling.Unplaced)
	return result, nil
}

// converse plays a scenario through the gateway. It fails if that cannot be reached.
func (g *grader) converse(
	ctx context.Context, s *scenario.Scenario, stream bool, controls wire.Controls, goesOn func(crossing.Crossing) bool,
) ([]crossing.Crossing, error) {
	began, tag := time.Now(), newTag()
	now := func() float64 { return float64(time.Since(began).Microseconds()) / 1000 }
	crossings := client{
		api: g.API, model: g.Model, stream: stream, controls: controls, tag: tag, goesOn: goesOn,
		send: func(request *wire.Request, p provider.Provider) (c crossing.Crossing) {
			c.Provider = g.stub.during(tag, p, began, func() {
				ctx, cancel := context.WithTimeout(ctx, g.Timeout)
				defer cancel()
				start := now()
				c.Client = g.Gateway.Ask(ctx, request)
				c.Client.Side, c.Client.Span = record.ClientSide, record.Span{StartMS: start, EndMS: now()}
			})
			for i := range c.Provider {
				c.Provider[i] = asRead(c.Provider[i])
			}
			return c
		},
	}.converse(ctx, s)
	if last := crossings[len(crossings)-1].Client; last.Failed(record.Unreachable) {
		return nil, cmp.Or(ctx.Err(), errors.New(last.Said.Failure.Message+": start the gateway, or check --gateway"))
	}
	return crossings, ctx.Err()
}

// asRead gives the stub's reply the meaning that its bytes have, since a gateway can know no more than that.
func asRead(e wire.Exchange) wire.Exchange {
	scripted := e.Said.Failure
	if e.Side = record.ProviderSide; e.Failed(record.Rejected) {
		return e
	}
	api := e.Asked.API
	e.Said = wire.ReadReply(api, e.Status, api.Info().Bytes([]byte(e.Reply)), e.Break)
	if scripted != nil && e.Said.Failure != nil {
		e.Said.Failure.Signs = scripted.Signs
	}
	return e
}
