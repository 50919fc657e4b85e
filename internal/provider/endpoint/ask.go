package endpoint

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httptrace"
	"sync/atomic"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// Ask posts a request of relay's own, and reads the reply. A reply that ctx ends has stalled.
// It hides no secret, since that would change what is judged: the caller must, with [Endpoint.Secrets].
func (e *Endpoint) Ask(ctx context.Context, asked *wire.Request) (exchange wire.Exchange) {
	info := asked.API.Info()
	exchange.Asked, exchange.API, exchange.Route, exchange.Request = asked, info.Name, asked.Route, string(asked.Body)
	var connected atomic.Bool
	ctx = httptrace.WithClientTrace(ctx,
		&httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }})
	client := httptest.NewRequestWithContext(ctx, http.MethodPost, cmp.Or(asked.Route, info.Route), nil)
	client.Header.Set("Content-Type", "application/json")
	request, _, err := e.prepare(asked.API, client, bytes.NewReader(asked.Body), int64(len(asked.Body)))
	if err != nil {
		exchange.Said.Failure = &record.Failure{Kind: record.Unreachable, Message: err.Error()}
		return exchange
	}
	var body []byte
	// A server may close a connection after an error, and a request that met that would count against it.
	request.Close = true
	response, err := e.transport.RoundTrip(request)
	if err == nil {
		defer func() { _ = response.Body.Close() }()
		body, err = io.ReadAll(io.LimitReader(response.Body, limit.Reply))
		exchange.Status, exchange.ContentType = response.StatusCode, response.Header.Get("Content-Type")
		exchange.Reply = string(info.Text(body))
		exchange.RetryAfterMS = info.WaitMS(response.Header, exchange.Status, body)
	}
	switch {
	case err == nil:
	case !connected.Load():
		exchange.Said.Failure = &record.Failure{
			Kind: record.Unreachable, Message: "relay cannot reach " + e.base.Host + ": " + err.Error(),
		}
		return exchange
	case ctx.Err() != nil:
		exchange.Break = wire.Stall
	default:
		exchange.Break = wire.Reset
	}
	exchange.Said = wire.ReadReply(asked.API, exchange.Status, body, exchange.Break)
	return exchange
}
