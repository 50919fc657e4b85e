package endpoint

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/wire/apis"
)

// clientPrefix matches what a client puts before a route: relay's version, once or more, and Azure's own folders.
var clientPrefix = regexp.MustCompile(`^(?:/v1)*(/openai)?(/deployments/[^/]+|/v1)?/`)

// routeOf returns the part of a client's path that lies under the base URL, escaped as it came.
func routeOf(client *url.URL) string {
	return clientPrefix.ReplaceAllString(client.EscapedPath(), "/")
}

// address is where a client's request goes at the provider.
func (e *Endpoint) address(client *url.URL) string {
	base, route := strings.TrimSuffix(e.base.EscapedPath(), "/"), routeOf(client)
	// An Azure client names its deployment in the path, where the base URL is only the resource.
	if found := clientPrefix.FindStringSubmatch(client.EscapedPath()); e.Proxy && found != nil &&
		found[1]+found[2] != "" {
		if base == "" || strings.HasSuffix(base, "/openai") {
			base, route = strings.TrimSuffix(base, "/openai")+"/openai", found[2]+route
		} else if !isModelRoute(route) {
			route = found[1] + found[2] + route
		}
	}
	origin := url.URL{Scheme: e.base.Scheme, Host: e.base.Host}
	address := origin.String() + base + route
	if query := e.query(client.RawQuery); query != "" {
		address += "?" + query
	}
	return address
}

// query returns a client's query as it came, except that the base URL's own pairs win.
func (e *Endpoint) query(client string) string {
	if e.base.RawQuery == "" {
		return client
	}
	own := e.base.Query()
	pairs := slices.DeleteFunc(strings.Split(client, "&"), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		name, _ = url.QueryUnescape(name)
		return pair == "" || own.Has(name)
	})
	return strings.Join(append(pairs, e.base.RawQuery), "&")
}

// isModelRoute reports whether a route is exactly that of an API.
func isModelRoute(route string) bool {
	api, before := apis.Cut(route)
	return api != nil && before == ""
}
