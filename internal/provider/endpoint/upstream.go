package endpoint

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// Answer passes a request on with the real key, and each piece of the reply back as it arrives, without it.
func (e *Endpoint) Answer(in provider.Incoming) provider.Reply {
	go in.Read() // while the provider answers, so that the tap adds no time for it
	return e.forward(in.API, in.HTTP, bytes.NewReader(in.Body), int64(len(in.Body)))
}

// ServeHTTP does the same for any other request.
func (e *Endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	api := cmp.Or(apis.Counting(r.URL.Path), apis.Behind(routeOf(r.URL), r.Header))
	provider.Abort(e.forward(api, r, r.Body, r.ContentLength).Send(w))
}

func (e *Endpoint) forward(api wire.API, r *http.Request, body io.Reader, length int64) provider.Reply {
	request, secrets, err := e.prepare(api, r, body, length)
	if err != nil {
		return unreachable(api, secret.InError(secrets...).Hide(err.Error()))
	}
	// RoundTrip follows no redirect, so the key goes to this host alone.
	response, err := e.transport.RoundTrip(request) //nolint:bodyclose // pass closes it
	switch {
	case err != nil && r.Context().Err() != nil:
		return provider.Reply{Send: func(http.ResponseWriter) wire.Break { return wire.Stall }}
	case err != nil:
		return unreachable(api, secret.InError(secrets...).Hide("relay cannot reach "+e.base.Host+": "+err.Error()))
	}
	hidden := secret.Of(secrets...)
	if response.StatusCode >= 300 {
		hidden = secret.InError(secrets...)
	}
	if location := response.Header.Get("Location"); location != "" && response.StatusCode/100 == 3 &&
		(!e.Proxy || apis.Of(r) != nil) {
		// A client that followed it would ask the model out of relay's sight.
		_ = response.Body.Close()
		return provider.Error(api, http.StatusBadGateway,
			hidden.Hide("the provider redirects to "+location+": use that address as the base URL"))
	}
	return provider.Reply{Send: func(w http.ResponseWriter) wire.Break {
		if err := e.pass(api.Info(), w, response, hidden); err == nil {
			return ""
		} else if r.Context().Err() != nil {
			return wire.Stall
		}
		return wire.Reset
	}}
}

// prepare returns a client's request as it goes to the provider, and the secrets that it then holds.
func (e *Endpoint) prepare(
	api wire.API, r *http.Request, body io.Reader, length int64,
) (request *http.Request, secrets []string, err error) {
	if request, err = http.NewRequestWithContext(r.Context(), r.Method, e.address(api, r.URL), body); err != nil {
		return nil, e.Secrets(), fmt.Errorf("relay cannot reach %s: %w", e.base.Host, err)
	}
	request.ContentLength, request.Header = length, e.headersFor(api, r.Header)
	secrets = append(e.Secrets(), KeysIn(api, request.URL, request.Header.Get)...)
	if key, foreign := api.Key(request.Header); e.signs(api) && (key == "" || foreign != nil) {
		used, err := sign(e.Signer, request)
		return request, append(secrets, used...), err
	}
	return request, secrets, nil
}

func unreachable(api wire.API, message string) provider.Reply {
	reply := provider.Error(api, http.StatusBadGateway, message)
	reply.Said = &record.Said{Failure: &record.Failure{Kind: record.Unreachable, Message: message}}
	return reply
}

// replyHeaders, and the one that names an API's errors, are all that a path gets of a provider's headers.
var replyHeaders = []string{"Content-Type", "Retry-After", "Retry-After-Ms"}

var buffers = sync.Pool{New: func() any { return new([16 << 10]byte) }}

// pass sends a response on, and closes it. It fails if either side broke off before the end.
func (e *Endpoint) pass(api wire.Info, w http.ResponseWriter, response *http.Response, hidden secret.Set) error {
	defer func() { _ = response.Body.Close() }()
	for name, values := range endToEnd(response.Header) {
		for _, value := range values {
			if e.Proxy || slices.Contains(replyHeaders, name) || strings.EqualFold(name, api.ErrorHeader) {
				w.Header().Add(name, hidden.Hide(value))
			}
		}
	}
	if response.Header["Content-Type"] == nil {
		w.Header()["Content-Type"] = nil // or net/http would guess one
	}
	w.WriteHeader(response.StatusCode)
	buffer := buffers.Get().(*[16 << 10]byte)
	defer buffers.Put(buffer)
	flusher, open := http.NewResponseController(w), response.ContentLength < 0
	if open {
		_ = flusher.Flush()
	}
	for next := scrubber(api, hidden); ; {
		n, err := response.Body.Read(buffer[:])
		if _, err := w.Write(next(buffer[:n], err != nil)); err != nil {
			return err
		}
		// The last piece of a stream must not wait while the tap reads the whole reply.
		ended := errors.Is(err, io.EOF)
		if open || !ended {
			_ = flusher.Flush()
		}
		if ended {
			return nil
		} else if err != nil {
			return err
		}
	}
}
