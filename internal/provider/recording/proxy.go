package recording

import (
	"net"
	"net/http"
	"path"
	"strings"

	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/provider/tap"
)

// OwnKey passes each request on with the key that it came with.
func OwnKey(upstream *tap.Upstream) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		key, ok := bearer(r)
		if !ok {
			stub.WriteError(w, http.StatusBadRequest, "relay passes on only a Bearer key: send that, or set RELAY_API_KEY")
			return
		}
		upstream.WithKey(key).ServeHTTP(w, r)
	})
}

// bearer returns a request's key, if any. It reports false for another kind of authorization.
func bearer(r *http.Request) (key string, ok bool) {
	scheme, key, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.TrimSpace(key), scheme == "" || strings.EqualFold(scheme, "Bearer")
}

// LocalOnly keeps web pages away from a handler that may hold a key, and keeps the key under the base URL.
func LocalOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host, _, err := net.SplitHostPort(r.Host)
		if err != nil {
			host = strings.Trim(r.Host, "[]")
		}
		// A browser sends no Origin with a plain GET, but names the site that caused it.
		site := r.Header.Get("Sec-Fetch-Site")
		switch {
		case !strings.EqualFold(host, "localhost") && !net.ParseIP(host).IsLoopback():
			stub.WriteError(w, http.StatusForbidden, "relay's proxy answers only to localhost or a loopback address, not to the Host of this request")
		case len(r.Header.Values("Origin")) > 0, site != "" && site != "none":
			stub.WriteError(w, http.StatusForbidden, "relay's proxy refuses requests from web pages, since it may hold an API key")
		case strings.Contains(r.URL.Path, "..") || path.Clean(r.URL.Path) == "/":
			stub.WriteError(w, http.StatusNotFound, "relay's proxy serves only what is under its base URL, such as POST /v1/chat/completions")
		default:
			next.ServeHTTP(w, r)
		}
	})
}
