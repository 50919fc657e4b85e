package gateway

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/judge/crossing"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// probe sends one request in each mode, and returns the routes that they took.
// It stops at the first that the stub does not see, since a real provider may have got it.
func (g *grader) probe(ctx context.Context) (routes []*route, _ error) {
	s, err := scenario.BuiltIn(plainestCall)
	if err != nil {
		return nil, err
	}
	for _, stream := range (selection.Selection{Stream: g.Stream}).Modes() {
		crossings, err := g.converse(ctx, s, stream, wire.Controls{}, func(crossing.Crossing) bool { return false })
		if err != nil {
			return nil, err
		}
		first := crossings[0]
		if len(first.Provider) == 0 {
			err = g.unseen(first.Client)
			if routes != nil {
				err = fmt.Errorf("%w\nThat was a request for a stream: --stream=false grades only the others", err)
			}
			return nil, err
		}
		asked := *first.Last().Asked
		asked.Stream = first.Last().Streamed()
		routes = append(routes, g.newRoute(stream, &asked))
	}
	return routes, nil
}

// unseen explains a request that did not reach the stub.
func (g *grader) unseen(e wire.Exchange) error {
	point := fmt.Sprintf("Give the gateway a model whose provider is at http://%s, and name it with --model", g.Listen)
	if e.Said.Failure == nil {
		return fmt.Errorf("the gateway answered for the model %s without asking relay's stub, "+
			"so a real provider may have. %s", g.Model, point)
	}
	fix := point
	switch strays := g.stub.strayRequests(); {
	case strays != "":
		fix = fmt.Sprintf("It asked the stub for %s, and the stub serves POST %s", safe.Line(strays), apis.Routes())
	case e.Status == http.StatusUnauthorized || e.Status == http.StatusForbidden:
		fix = "Put the gateway's key in RELAY_API_KEY"
	case e.Status == http.StatusNotFound || e.Status == http.StatusMethodNotAllowed:
		fix = fmt.Sprintf("Check that it serves %s under %s, or change --gateway or --api. %s",
			g.API.Info().Route, g.Gateway, point)
	case e.Break == wire.Stall:
		fix = "Raise --timeout if it is only slow. " + point
	}
	return errors.New("the gateway did not pass on a request for the model " + g.Model + ": " +
		safe.Line(e.Said.Failure.Message) + "\n" + fix)
}
