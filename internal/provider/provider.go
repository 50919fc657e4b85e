// Package provider says what it is to answer a path's requests. Below it are the providers
// (stub, endpoint and recording), and the tap, which listens in front of any of them.
package provider

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"sync"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// DummyKey is what a path or an agent gets in place of a provider's key.
const DummyKey = "relay-dummy-key"

// A Provider answers requests to the model. As an [http.Handler], it gets all other requests.
type Provider interface {
	Answer(Incoming) Reply
	http.Handler
}

// An Incoming is a request to the model whose body has arrived.
type Incoming struct {
	API  wire.API
	Body []byte
	HTTP *http.Request
	// Read parses it. That happens once, however often and wherever Read is called.
	Read func() Request
}

// A Request is an [Incoming], parsed.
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
	// Body is all its bytes, if they are known before it is sent.
	Body []byte
	// Send writes it, and says how the connection is to end.
	Send func(http.ResponseWriter) wire.Break
}

// Prepared returns a reply whose bytes are all known. If it stalls, it does so until the client
// leaves, and first calls stalled, unless that is nil.
func Prepared(request Request, reply wire.Reply, stalled func()) Reply {
	return Reply{Said: &reply.Said, Body: reply.Body, Send: func(w http.ResponseWriter) wire.Break {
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
		wire.ErrorReply(api, status, message).Write(w)
		return ""
	}}
}

// WriteError sends an error to a request that is in no API.
func WriteError(w http.ResponseWriter, status int, message string) {
	Error(apis.Default, status, message).Send(w)
}

// Receive takes in a request to the model, and returns it with p's answer. Follow, if not nil, gives it its place.
// The store resolves its references, and keeps an answer whose bytes are known.
func Receive(
	p Provider, w http.ResponseWriter, r *http.Request, api wire.API, store *wire.Store,
	follow func(*wire.Request) wire.Place,
) (Incoming, Reply) {
	body := bytes.NewBuffer(make([]byte, 0, min(max(r.ContentLength, 0), 1<<20)+bytes.MinRead))
	_, err := body.ReadFrom(http.MaxBytesReader(w, r.Body, limit.Request))
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	if tooLarge {
		body = &bytes.Buffer{}
	}
	in := Incoming{API: api, Body: body.Bytes(), HTTP: r, Read: sync.OnceValue(func() Request {
		request := Request{Request: store.Parse(api, api.Info().RouteOf(r.URL), body.Bytes()), HTTP: r}
		if follow != nil {
			request.Place = follow(request.Request)
		}
		return request
	})}
	if tooLarge {
		return in, Error(api, http.StatusRequestEntityTooLarge, "the request is larger than "+limit.Size(limit.Request))
	}
	reply := p.Answer(in)
	if reply.Body != nil {
		store.Keep(in.Read().Request, reply.Body) // the next request may arrive before Send has returned
	}
	return in, reply
}

type storeKey struct{}

// ServeOther hands p a request that is not to the model. [StoreOf] gives p the store that [Receive] fills.
func ServeOther(p Provider, w http.ResponseWriter, r *http.Request, store *wire.Store) {
	p.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), storeKey{}, store)))
}

// StoreOf returns the store of a request that came through [ServeOther], or else nil, which holds nothing.
func StoreOf(r *http.Request) *wire.Store {
	store, _ := r.Context().Value(storeKey{}).(*wire.Store)
	return store
}

// Abort breaks the connection of the handler that calls it, if end says so.
func Abort(end wire.Break) {
	if end != "" {
		panic(http.ErrAbortHandler)
	}
}

// Handler serves p, and keeps only what later requests may refer to.
func Handler(p Provider) http.Handler {
	store := &wire.Store{}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if api := apis.Of(r); api != nil {
			_, reply := Receive(p, w, r, api, store, nil)
			Abort(reply.Send(w))
		} else {
			ServeOther(p, w, r, store)
		}
	})
}
