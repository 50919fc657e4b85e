package web

import (
	"net/http"
	"strings"

	"github.com/relay/relay/internal/base/loopback"
)

// checkCaller keeps other sites out: by Host against a name rebound to loopback, and by
// Origin and Sec-Fetch-Site against a request that another page makes the browser send.
func checkCaller(r *http.Request) error {
	if !loopback.IsHost(r.Host) {
		return refuse(http.StatusForbidden,
			"relay answers only at localhost or a loopback address, not at %.80q", r.Host)
	}
	if origin := r.Header.Get("Origin"); origin != "" && !strings.EqualFold(origin, "http://"+r.Host) {
		return refuse(http.StatusForbidden, "relay takes no request from another origin, such as %.80q", origin)
	}
	site := r.Header.Get("Sec-Fetch-Site")
	followedLink := r.URL.Path == "/" && r.Header.Get("Sec-Fetch-Mode") == "navigate"
	if site != "" && site != "same-origin" && site != "none" && !followedLink {
		return refuse(http.StatusForbidden, "relay takes no request from another site: open its own page")
	}
	return nil
}

// setSafeHeaders adds what a document's own policy cannot say.
func setSafeHeaders(header http.Header) {
	header.Set("Content-Security-Policy", "frame-ancestors 'none'")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
}

// admit takes a place among the requests under way, or refuses with the given words.
func admit(places chan struct{}, busy string) (leave func(), err error) {
	select {
	case places <- struct{}{}:
		return func() { <-places }, nil
	default:
		return nil, refuse(http.StatusTooManyRequests, "%s: try again when one has ended", busy)
	}
}
