// Package provider says what it is to answer a path's requests. Below it are the providers
// (stub, endpoint and recording), and the tap, which listens in front of any of them.
package provider

import (
	"bytes"
	"errors"
	"net/http"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// A Provider answers requests to the model. As an [http.Handler], it gets all other requests.
type Provider interface {
	Answer(Request) Reply
	http.Handler
}

// A Request to the model has been read, so the body of HTTP is spent.
type Request struct {
	*wire.Request
	HTTP *http.Request
	// Place is zero where nobody follows the conversation.
	wire.Place
}

// A Reply is an answer that has not been sent yet.
type Reply struct {
	// Said is what it means, or nil if that must be read from its bytes.
	Said *record.Said
	// Send writes it, and says how the connection is to end.
	Send func(http.ResponseWriter) wire.Break
}

// Prepared returns a reply whose bytes are all known. If it stalls, it does so until the client
// leaves, and first calls stalled, unless that is nil.
func Prepared(request Request, reply wire.Reply, stalled func()) Reply {
	return Reply{Said: &reply.Said, Send: func(w http.ResponseWriter) wire.Break {
		reply.Write(w)
		if reply.Break == wire.Stall {
			if stalled != nil {
				stalled()
			}
			<-request.HTTP.Context().Done()
		}
		return reply.Break
	}}
}

// Error returns an error in an API's own envelope.
func Error(api wire.API, status int, message string) Reply {
	return Reply{Send: func(w http.ResponseWriter) wire.Break {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = w.Write(api.Error(message))
		return ""
	}}
}

// WriteError sends an error to a request that is in no API.
func WriteError(w http.ResponseWriter, status int, message string) {
	Error(apis.Default, status, message).Send(w)
}

var errTooLarge = errors.New("the request is larger than " + limit.Size(limit.Request))

// Receive reads a request to the model. One that cannot be read has its Err set.
func Receive(w http.ResponseWriter, r *http.Request, api wire.API) Request {
	body := bytes.NewBuffer(make([]byte, 0, min(max(r.ContentLength, 0), 1<<20)+bytes.MinRead))
	_, err := body.ReadFrom(http.MaxBytesReader(w, r.Body, limit.Request))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return Request{Request: &wire.Request{API: api, Err: errTooLarge}, HTTP: r}
	}
	return Request{Request: wire.Parse(api, body.Bytes()), HTTP: r}
}

// Ask returns p's answer to a request, unless that was too large to be kept.
func Ask(p Provider, request Request) Reply {
	if errors.Is(request.Err, errTooLarge) {
		return Error(request.API, http.StatusRequestEntityTooLarge, request.Err.Error())
	}
	return p.Answer(request)
}

// Abort breaks the connection of the handler that calls it, if end says so.
func Abort(end wire.Break) {
	if end != "" {
		panic(http.ErrAbortHandler)
	}
}

// Handler serves p, and keeps nothing of what passes.
func Handler(p Provider) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if api := apis.Of(r); api != nil {
			Abort(Ask(p, Receive(w, r, api)).Send(w))
		} else {
			p.ServeHTTP(w, r)
		}
	})
}
