// Package endpoint describes a live provider, and what to do when it says no.
package endpoint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// An Endpoint is a live provider. It alone holds the key and the user's headers, and never shows them.
type Endpoint struct {
	// Proxy is true in front of someone's own client.
	// Its headers then pass both ways, and its key too unless the Endpoint has one.
	Proxy bool
	// Signer, if set, signs requests that have no key with the cloud credentials of relay's own user.
	Signer wire.Signer

	preset    Preset
	base      *url.URL
	key       string
	headers   http.Header
	words     Words
	transport *http.Transport
}

// New takes a base URL as people paste it, and headers as "NAME: VALUE". The Endpoint must be closed.
func New(baseURL, key string, words Words, headers ...string) (*Endpoint, error) {
	return Preset{}.Open(baseURL, key, words, headers...)
}

// Open is [New] for the preset's provider.
func (p Preset) Open(baseURL, key string, words Words, headers ...string) (*Endpoint, error) {
	base, err := normalize(baseURL, words)
	if err != nil {
		return nil, err
	}
	if p.KeyHeader != "" && !headerName.MatchString(p.KeyHeader) {
		return nil, errors.New("the key's header takes a name alone, such as api-key: give the key " + words.KeyPlace)
	}
	// A provider's console may show only the host.
	if example, err := url.Parse(p.ExampleURL); err == nil && base.Path == "/" {
		base.Path = cmp.Or(example.Path, "/")
	}
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, MaxIdleConnsPerHost: 32}
	return Endpoint{preset: p, base: base, words: words, transport: transport}.With(key, headers...)
}

// With returns an Endpoint that shares e's connections, and has further headers and, unless it is empty, another key.
func (e Endpoint) With(key string, headers ...string) (*Endpoint, error) {
	if e.key = cmp.Or(secret.Bare(key), e.key); !printable(e.key) {
		return nil,
			errors.New("the API key holds a line break or another character that no header can carry: paste it again")
	}
	added, err := ParseHeaders(headers...)
	if err != nil {
		return nil, err
	}
	all := http.Header{}
	maps.Copy(all, e.headers)
	maps.Copy(all, added)
	e.headers = all
	return &e, nil
}

// Preset is the one that opened e, or else the zero Preset.
func (e *Endpoint) Preset() Preset { return e.preset }

// Flags are the command-line flags that say how the key is sent, if that is not as the API does it.
func (e *Endpoint) Flags() []string {
	if e.key == "" || e.preset.KeyHeader == "" {
		return nil
	}
	return []string{"--key-header=" + e.preset.KeyHeader}
}

// normalize adds a missing scheme, and drops a trailing slash or route.
func normalize(baseURL string, words Words) (*url.URL, error) {
	text := strings.Trim(baseURL, " \t\r\n\"'")
	guessScheme := !strings.Contains(text, "://")
	if guessScheme {
		text = "https://" + text
	}
	// No error quotes the text, since a key may have been pasted with it.
	base, err := url.Parse(text)
	switch {
	case err != nil || base.Hostname() == "":
		return nil, errors.New("the base URL is not an address; it should look like http://localhost:11434/v1")
	case base.Scheme != "http" && base.Scheme != "https":
		return nil, fmt.Errorf("the base URL must start with http:// or https://, not %s://", base.Scheme)
	case strings.Contains(text, secret.Hidden):
		return nil, errors.New("relay took a secret out of this base URL: put it back in place of " + secret.Hidden)
	case base.User != nil:
		return nil, errors.New("the base URL holds a user or password: take it out, and give the key " + words.KeyPlace)
	}
	for name := range base.Query() {
		if lower := strings.ToLower(name); strings.Contains(lower, "key") || strings.Contains(lower, "token") {
			return nil, errors.New("the base URL holds a key in its query: take it out, and give the key " +
				words.KeyPlace)
		}
	}
	if guessScheme && looksLocal(base) {
		base.Scheme = "http"
	}
	_, path := apis.Cut(base.EscapedPath())
	base.RawPath, base.Fragment = cmp.Or(strings.TrimSuffix(strings.TrimRight(path, "/"), wire.ModelsRoute), "/"), ""
	base.Path, _ = url.PathUnescape(base.RawPath) // it has been parsed
	return base, nil
}

func looksLocal(base *url.URL) bool {
	_, notAnIP := netip.ParseAddr(base.Hostname())
	if base.Port() != "" {
		return base.Port() != "443"
	}
	return notAnIP == nil || !strings.Contains(base.Hostname(), ".")
}

// String is the base URL, without the secrets of its query, and without a key that was pasted into it too.
func (e *Endpoint) String() string { return e.hide(shown(e.base)) }

// Close drops idle connections.
func (e *Endpoint) Close() { e.transport.CloseIdleConnections() }

// Models asks the provider for the names of its models, in the first API that [Preset.Select] finds for apiNames.
func (e *Endpoint) Models(ctx context.Context, apiNames ...string) ([]string, error) {
	spoken, err := e.preset.Select(apiNames)
	if err != nil {
		return nil, err
	}
	api := spoken[0]
	if api.Models("") == nil {
		return nil, fmt.Errorf("the %s API has no list of models: take a model's name from the provider's console",
			api.Info().Title)
	}
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, wire.ModelsRoute, nil)
	request.URL.RawQuery = api.Info().ModelsQuery
	reply, answer := e.forward(api, request, nil, 0), cappedRecorder{httptest.NewRecorder()}
	if reply.Send(answer) != "" {
		return nil, fmt.Errorf("%s did not finish its list of models", e)
	}
	names := api.ReadModels(answer.Body.Bytes())
	if answer.Code != http.StatusOK || names == nil {
		failed := wire.Exchange{Asked: &wire.Request{API: api}}
		failed.Status, failed.Said = answer.Code, *cmp.Or(reply.Said, new(api.Read(answer.Code, answer.Body.Bytes())))
		problem := "it is not a list of models\n" + e.explainNoAPI(api)
		if failed.Said.Failure != nil {
			problem = failed.Said.Failure.Message + "\n" + e.explainFailure(failed, spec.Settings{})
		}
		return nil, fmt.Errorf("%s%s: %s", e, wire.ModelsRoute, e.hide(strings.TrimSpace(problem)))
	}
	slices.Sort(names)
	return names, nil
}

type cappedRecorder struct{ *httptest.ResponseRecorder }

func (c cappedRecorder) Write(data []byte) (int, error) {
	const most = 16 << 20
	if c.Body.Len()+len(data) > most {
		return 0, io.ErrShortWrite
	}
	return c.ResponseRecorder.Write(data)
}
