package fence

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"

	"golang.org/x/net/http/httpproxy"

	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/provider"
)

// outward passes requests on as the program would have sent them:
// through the user's own proxy, and trusting the user's authorities.
type outward struct {
	outside, local, cleartextHTTP2 *http.Transport
	loadRoots                      func()
}

func newOutward(getenv func(string) string) *outward {
	either := func(name string) string { return cmp.Or(getenv(strings.ToLower(name)), getenv(name)) }
	proxyFor := (&httpproxy.Config{
		HTTPProxy:  cmp.Or(either("HTTP_PROXY"), either("ALL_PROXY")),
		HTTPSProxy: cmp.Or(either("HTTPS_PROXY"), either("ALL_PROXY")), NoProxy: either("NO_PROXY"),
	}).ProxyFunc()
	o := &outward{
		outside: &http.Transport{
			Proxy:           func(r *http.Request) (*url.URL, error) { return proxyFor(r.URL) },
			TLSClientConfig: &tls.Config{}, ForceAttemptHTTP2: true, DisableCompression: true,
		},
		// A server on this machine often signs its own certificate,
		// and whether the program accepts that cannot be seen.
		local: &http.Transport{
			TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, ForceAttemptHTTP2: true, DisableCompression: true,
		},
		cleartextHTTP2: &http.Transport{Protocols: new(http.Protocols), DisableCompression: true},
	}
	o.cleartextHTTP2.Protocols.SetUnencryptedHTTP2(true)
	// Reading them takes longer than some agents run, and most runs need none.
	o.loadRoots = sync.OnceFunc(func() {
		roots, err := x509.SystemCertPool()
		if err != nil {
			roots = x509.NewCertPool()
		}
		roots.AppendCertsFromPEM(bundle(usersFiles(getenv)...))
		o.outside.TLSClientConfig.RootCAs = roots
	})
	return o
}

func (o *outward) close() {
	for _, transport := range []*http.Transport{o.outside, o.local, o.cleartextHTTP2} {
		transport.CloseIdleConnections()
	}
}

func (o *outward) transportFor(r *http.Request, target *url.URL) *http.Transport {
	switch {
	case r.ProtoMajor == 2 && target.Scheme == "http":
		return o.cleartextHTTP2
	case isLocal(target):
		return o.local
	}
	o.loadRoots()
	return o.outside
}

func (o *outward) forward(w http.ResponseWriter, r *http.Request, target *url.URL) {
	(&httputil.ReverseProxy{
		Transport: o.transportFor(r, target), FlushInterval: -1, ErrorLog: log.New(io.Discard, "", 0),
		Rewrite: func(p *httputil.ProxyRequest) {
			p.Out.URL.Scheme, p.Out.URL.Host, p.Out.URL.RawQuery = target.Scheme, target.Host, p.In.URL.RawQuery
			// A host that serves anyone, as Hugging Face does, refuses a key that it does not know.
			for _, name := range dummyHeaders(p.Out.Header) {
				if !isLocal(target) {
					p.Out.Header.Del(name)
				}
			}
		},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
			provider.WriteError(w, http.StatusBadGateway,
				secret.HideIn(nil, "relay grade cannot reach "+target.Host+": "+err.Error()))
		},
	}).ServeHTTP(w, r)
}

// dummyHeaders names the headers that hold relay's stand-in for a key.
func dummyHeaders(header http.Header) (names []string) {
	for name := range header {
		if secret.Bare(header.Get(name)) == provider.DummyKey {
			names = append(names, name)
		}
	}
	return names
}
