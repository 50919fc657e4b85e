// Package endpoint describes a live provider, and what to do when it says no.
package endpoint

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/relay/relay/internal/provider/tap"
	"github.com/relay/relay/internal/wire/reply"
)

// An Endpoint is a live provider. It holds the key and never shows it.
type Endpoint struct {
	base     *url.URL
	hasKey   bool
	upstream *tap.Upstream
}

// New takes a base URL as people paste it. The Endpoint must be closed.
func New(baseURL, key string) (*Endpoint, error) {
	base, err := Normalize(baseURL)
	if err != nil {
		return nil, err
	}
	key = strings.TrimPrefix(strings.TrimSpace(key), "Bearer ")
	if strings.ContainsFunc(key, func(r rune) bool { return r < ' ' || r > '~' }) {
		return nil, errors.New("the API key holds a line break or another character that no header can carry: paste it again")
	}
	return &Endpoint{base: base, hasKey: key != "", upstream: tap.NewUpstream(base, key)}, nil
}

// Normalize adds a missing scheme, and drops a trailing slash or /chat/completions.
func Normalize(baseURL string) (*url.URL, error) {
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
	case base.User != nil:
		return nil, errors.New("the base URL holds a user or password: take it out, and give the key in RELAY_API_KEY")
	}
	for name := range base.Query() {
		if lower := strings.ToLower(name); strings.Contains(lower, "key") || strings.Contains(lower, "token") {
			return nil, errors.New("the base URL holds a key in its query: take it out, and give the key in RELAY_API_KEY")
		}
	}
	if guessScheme && looksLocal(base) {
		base.Scheme = "http"
	}
	base.Path = strings.TrimRight(base.Path, "/")
	for _, route := range []string{"/chat/completions", "/models"} {
		base.Path = strings.TrimSuffix(base.Path, route)
	}
	if base.Path == "" {
		base.Path = "/"
	}
	base.RawPath, base.Fragment = "", ""
	return base, nil
}

func looksLocal(base *url.URL) bool {
	_, notAnIP := netip.ParseAddr(base.Hostname())
	if base.Port() != "" {
		return base.Port() != "443"
	}
	return notAnIP == nil || !strings.Contains(base.Hostname(), ".")
}

// String is the base URL.
func (e *Endpoint) String() string { return strings.TrimSuffix(e.base.String(), "/") }

// Handler passes requests under /v1 on to the provider.
func (e *Endpoint) Handler() http.Handler { return tap.NameBreaks(e.upstream) }

// Close drops idle connections.
func (e *Endpoint) Close() { e.upstream.Close() }

// Models asks the provider for the names of its models.
func (e *Endpoint) Models(ctx context.Context) (names []string, err error) {
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	answer := &cappedRecorder{ResponseRecorder: httptest.NewRecorder()}
	defer func() {
		if cause := recover(); cause == http.ErrAbortHandler { //nolint:errorlint // a panic's value, not a chain
			err = fmt.Errorf("%s did not finish its list of models", e)
		} else if cause != nil {
			panic(cause)
		}
	}()
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, "/v1/models", nil)
	e.upstream.ServeHTTP(answer, request)

	var list struct{ Data []struct{ ID string } }
	if answer.Code != http.StatusOK || json.Unmarshal(answer.Body.Bytes(), &list) != nil || list.Data == nil {
		message := "it is not a list of models"
		if failure := reply.Read(answer.Code, answer.Body.Bytes()).Failure; failure != nil {
			message = failure.Message
		}
		return nil, errors.New(strings.TrimSpace(fmt.Sprintf("%s/models: %s\n%s", e, message, e.explain(answer.Code, message, ""))))
	}
	names = []string{}
	for _, model := range list.Data {
		names = append(names, model.ID)
	}
	slices.Sort(names)
	return names, nil
}

type cappedRecorder struct{ *httptest.ResponseRecorder }

func (c *cappedRecorder) Write(data []byte) (int, error) {
	const most = 16 << 20
	if c.Body.Len()+len(data) > most {
		return 0, io.ErrShortWrite
	}
	return c.ResponseRecorder.Write(data)
}
