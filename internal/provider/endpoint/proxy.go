package endpoint

import (
	"net/http"
	"path"
	"regexp"

	"github.com/relay/relay/internal/base/loopback"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/wire/apis"
)

// climbs matches a path that some server would read as leading out of a folder.
var climbs = regexp.MustCompile(`[/\\]\.\.([/\\;]|$)`)

// LocalOnly keeps web pages away from a handler that may hold a key, and keeps the key under the base URL.
func LocalOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// A browser sends no Origin with a plain GET, but names the site that caused it.
		site := r.Header.Get("Sec-Fetch-Site")
		switch {
		case !loopback.IsHost(r.Host):
			provider.WriteError(w, http.StatusForbidden,
				"relay's proxy answers only to localhost or a loopback address, not to the Host of this request")
		case len(r.Header.Values("Origin")) > 0, site != "" && site != "none":
			provider.WriteError(w, http.StatusForbidden,
				"relay's proxy refuses requests from web pages, since it may hold an API key")
		case climbs.MatchString(r.URL.Path) || path.Clean(r.URL.Path) == "/":
			provider.WriteError(w, http.StatusNotFound,
				"relay's proxy serves only what is under its base URL, such as POST "+apis.Routes())
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// Asks reports whether a request to a proxy asks the model.
// Other routes may end as an API's does, such as that of a thread's messages.
func Asks(r *http.Request) bool {
	return apis.Of(r) != nil && (isModelRoute(routeOf(r.URL)) || apis.Converses(r))
}
