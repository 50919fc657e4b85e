package recording

import (
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// A capture is a file of another recorder's, being read. It may hold any HTTP traffic.
type capture struct {
	*Recording
	// room is how many more bytes the bodies may take once decompressed.
	room int
	// others lists the requests that are not to a model, without a query that may hold a key.
	others []string
	// unspoken says, as the end of a sentence, that a request is in an API which relay lacks.
	unspoken string
}

// A captured is one request and its response. Its bodies are asked for only if it went to a model.
type captured struct {
	method, address string
	// status is 0 if the file has none.
	status         int
	request, reply func() (payload, error)
	// header returns one of the request's.
	header func(name string) string
}

// A payload is a body as it was sent, with what its headers say of it.
type payload struct {
	body                  []byte
	contentType, encoding string
}

var (
	errNoModel  = errors.New("holds no request to a model")
	errNoStatus = errors.New("it has no response with a status: the file looks cut")
	errNoReply  = errors.New("its response has no body: the file is cut, or the recorder did not keep the stream")
)

func (r *Recording) capture(kind string) *capture {
	r.Kind = kind
	return &capture{Recording: r, room: limit.Recording}
}

// add keeps an exchange with a model, and counts any other.
func (c *capture) add(seen captured) (err error) {
	address, err := url.Parse(seen.address)
	if err != nil || address.Path == "" && address.Host == "" && address.Opaque == "" {
		return errors.New("its request has no URL: the file is cut, or is no " + c.Kind)
	}
	method := strings.ToUpper(seen.method)
	api, base := apis.Cut(address.EscapedPath())
	other := strings.TrimSpace(method + " " + cmp.Or(address.Path, "/"))
	if api == nil || method != http.MethodPost && method != "" {
		if why := apis.Unspoken(&http.Request{URL: address}); why != "" {
			c.unspoken = ": " + why
		}
		c.others = append(c.others, other)
		return nil
	}
	e := Exchange{API: api, Route: api.Info().RouteOf(address), Status: seen.status}
	if e.Request, _, err = c.open(seen.request); err != nil {
		return err
	}
	// Mail and survey services have routes that end like those of the newer APIs.
	if api != apis.Default && e.Request != "" && takenFor([]byte(e.Request), wire.RequestBody) == nil {
		c.others = append(c.others, other)
		return nil
	}
	c.Provider = cmp.Or(c.Provider, address.Host+base)
	if e.Status == 0 {
		return errNoStatus
	} else if err := checkStatus(e.Status); err != nil {
		return err
	}
	if e.Reply, e.ContentType, err = c.open(seen.reply); err != nil {
		return err
	} else if e.Reply == "" && e.Status < 300 {
		return errNoReply
	}
	// Few recorders take out the key, and a provider's error may repeat it.
	keys := secret.Of(endpoint.KeysIn(api, address, seen.header)...)
	e.Request, e.Reply = keys.Hide(e.Request), keys.Hide(string(api.Info().Text([]byte(e.Reply))))
	e.ContentType = cmp.Or(e.ContentType, guessType(api, e.Reply))
	if c.Exchanges = append(c.Exchanges, e); len(c.Exchanges) > MaxExchanges {
		return errFull
	}
	return nil
}

func (c *capture) open(read func() (payload, error)) (body, contentType string, err error) {
	m, err := read()
	if err != nil {
		return "", "", err
	}
	data, err := decompress(m.body, m.encoding, min(max(c.room, 0), limit.Reply))
	c.room -= len(data)
	return string(data), m.contentType, err
}

// end says what was left out, and fails if that was all.
func (c *capture) end() error {
	switch {
	case len(c.Exchanges)+len(c.others) == 0:
		return fmt.Errorf("the %s holds no requests", c.Kind)
	case len(c.Exchanges) == 0:
		return fmt.Errorf("the %s %w at %s. Its first request is %.200s%s",
			c.Kind, errNoModel, apis.Routes(), c.others[0], c.unspoken)
	case len(c.others) > 0:
		c.notef("requests to other endpoints are left out: %d, such as %.200s", len(c.others), c.others[0])
	}
	return nil
}

func (c *capture) noteParsed() {
	c.notef("the %s keeps its replies parsed, so they are played as the same JSON, not the same bytes", c.Kind)
}

func fromBase64(text string) ([]byte, error) {
	data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		return nil, errors.New("a base64 body is cut or damaged")
	}
	return data, nil
}

// joinChunks decodes a body that was kept as the pieces in which it arrived.
func joinChunks(chunks []string, decode func(string) ([]byte, error)) (body []byte, err error) {
	for _, chunk := range chunks {
		data, err := decode(chunk)
		if err != nil {
			return nil, err
		}
		body = append(body, data...)
	}
	return body, nil
}

func fromHex(text string) ([]byte, error) {
	data, err := hex.DecodeString(text)
	if err != nil {
		return nil, errors.New("a body in hexadecimal is cut or damaged")
	}
	return data, nil
}
