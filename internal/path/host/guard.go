package host

import (
	"cmp"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
)

// A guard is the transport of a run. It times the model, and refuses every other address.
type guard struct {
	origin string
	next   http.RoundTripper
	watch  *stopwatch

	mu      sync.Mutex
	outside []string
	doubt   string
}

func newGuard(baseURL string, next http.RoundTripper, watch *stopwatch) *guard {
	g := &guard{next: next, watch: watch}
	if address, err := url.Parse(baseURL); err == nil {
		g.origin = originOf(address)
	}
	return g
}

func originOf(address *url.URL) string {
	usual := "80"
	if address.Scheme == "https" {
		usual = "443"
	}
	return address.Scheme + "://" + net.JoinHostPort(strings.ToLower(address.Hostname()), cmp.Or(address.Port(), usual))
}

// refuse closes the request's body, as a RoundTripper must, and returns why.
func refuse(request *http.Request, why error) error {
	if request.Body != nil {
		_ = request.Body.Close()
	}
	return why
}

func (g *guard) RoundTrip(request *http.Request) (*http.Response, error) {
	if err := g.refuseOutside(request); err != nil {
		return nil, refuse(request, err)
	}
	g.watch.shift(1, 0)
	defer g.watch.shift(-1, 0)
	response, err := g.next.RoundTrip(request)
	if err == nil {
		response.Body = timedBody{response.Body, g.watch}
	}
	return response, err
}

func (g *guard) isProvider(request *http.Request) bool { return originOf(request.URL) == g.origin }

func (g *guard) refuseOutside(request *http.Request) error {
	if g.isProvider(request) {
		return nil
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.outside = append(g.outside, request.URL.Redacted())
	return fmt.Errorf("relay refused a request to %s, which is not the provider", request.URL.Host)
}

// seen returns the addresses that were refused, and why there may have been more.
func (g *guard) seen() (outside []string, doubt string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if http.DefaultTransport != watched {
		g.doubt = "relay cannot watch this program's http.DefaultTransport, " +
			"so requests to other addresses cannot be seen"
	}
	return slices.Clone(g.outside), g.doubt
}

type timedBody struct {
	io.ReadCloser
	watch *stopwatch
}

func (b timedBody) Read(into []byte) (int, error) {
	b.watch.shift(1, 0)
	defer b.watch.shift(-1, 0)
	return b.ReadCloser.Read(into)
}
