package wire

import (
	"net/url"
	"strings"
)

// RouteTo returns where a request to a model is posted, under the base URL.
func (i Info) RouteTo(model string, stream bool) string {
	route := i.Route
	if stream && i.StreamRoute != "" {
		route = i.StreamRoute
	}
	return strings.Replace(route, "{model}", url.PathEscape(model), 1)
}

// Cut returns what stands before the API's route in an escaped path, if that route ends it.
func (i Info) Cut(path string) (base string, found bool) {
	path = strings.TrimRight(path, "/")
	if i.RoutePattern == nil {
		return strings.CutSuffix(path, i.Route)
	} else if at := i.RoutePattern.FindStringIndex(path); at != nil {
		return path[:at[0]], true
	}
	return path, false
}

// RouteOf returns the part of a request's address that is kept with it: none where the route says nothing,
// and of the query only what the API's own route has, since the rest may hold a key.
func (i Info) RouteOf(address *url.URL) string {
	base, found := i.Cut(address.EscapedPath())
	if !found || i.RoutePattern == nil {
		return ""
	}
	route := strings.TrimRight(address.EscapedPath()[len(base):], "/")
	_, query, _ := strings.Cut(i.StreamRoute, "?")
	if name, value, _ := strings.Cut(query, "="); name != "" && address.Query().Get(name) == value {
		route += "?" + query
	}
	return route
}

// readRoute gives a request the model and the mode that its route names.
func (r *Request) readRoute() {
	pattern := r.API.Info().RoutePattern
	if pattern == nil {
		return
	}
	path, _, _ := strings.Cut(r.Route, "?")
	if groups := pattern.FindStringSubmatch(path); groups != nil {
		r.Model, _ = url.PathUnescape(groups[pattern.SubexpIndex("model")]) // it came from a URL
		r.Stream = groups[pattern.SubexpIndex("stream")] != ""
	}
}
