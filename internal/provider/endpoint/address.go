package endpoint

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// clientPrefix matches what a client puts before a route: relay's version, once or more, its own,
// and Azure's folders.
var clientPrefix = regexp.MustCompile(`^(?:/v1(?:(?:alpha|beta)\d*)?)*(/openai)?(/deployments/[^/]+|/v1)?/`)

// routeOf returns the part of a client's path that lies under the base URL, escaped as it came.
func routeOf(client *url.URL) string {
	return clientPrefix.ReplaceAllString(client.EscapedPath(), "/")
}

// address is where a client's request goes at the provider.
func (e *Endpoint) address(api wire.API, client *url.URL) string {
	base, route := e.basePath(api.Info(), client), routeOf(client)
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
	if query := e.query(api.Info(), client.RawQuery); query != "" {
		address += "?" + query
	}
	return address
}

var clientVersion = regexp.MustCompile(`^(?:/v1\w*)*(/v1\w*)/`)

// basePath returns the path under which the provider serves an API.
func (e *Endpoint) basePath(api wire.Info, client *url.URL) string {
	base := strings.TrimSuffix(e.base.EscapedPath(), "/")
	if usual, err := url.Parse(e.preset.BaseURL); err == nil && usual.Path == base && e.preset.Paths[api.Name] != "" {
		return e.preset.Paths[api.Name]
	} else if base != "" || api.VersionPath == "" {
		return base
	} else if version := clientVersion.FindStringSubmatch(client.EscapedPath()); e.Proxy && version != nil {
		return version[1]
	}
	return api.VersionPath
}

// query returns a client's query as it came, except that the base URL's own pairs win, and so does relay's key.
func (e *Endpoint) query(api wire.Info, client string) string {
	own, dropsKey := e.base.Query(), api.KeyQuery != "" && (e.key != "" || !e.Proxy)
	if len(own) == 0 && !dropsKey {
		return client
	}
	pairs := slices.DeleteFunc(strings.Split(client, "&"), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		name, _ = url.QueryUnescape(name)
		return pair == "" || own.Has(name) || dropsKey && name == api.KeyQuery
	})
	return strings.Trim(strings.Join(append(pairs, e.base.RawQuery), "&"), "&")
}

// isModelRoute reports whether a route is exactly that of an API.
func isModelRoute(route string) bool {
	api, before := apis.Cut(route)
	return api != nil && before == ""
}
