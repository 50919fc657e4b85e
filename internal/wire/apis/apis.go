// Package apis lists the APIs that relay speaks.
package apis

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/chat"
	"github.com/relay/relay/internal/wire/converse"
	"github.com/relay/relay/internal/wire/gemini"
	"github.com/relay/relay/internal/wire/messages"
	"github.com/relay/relay/internal/wire/responses"
)

// Default is the API of whatever names none.
var Default wire.API = chat.API{}

// All holds an API for each name in spec.APIs. What a path links takes the names alone, or it would weigh these too.
var All = []wire.API{
	chat.API{},
	responses.API{},
	messages.API{},
	gemini.API{},
	converse.API{},
}

// Cut finds the API whose route ends a URL's escaped path, and returns what stands before the route.
// It returns nil if none does.
func Cut(path string) (api wire.API, base string) {
	for _, api := range All {
		if base, ok := api.Info().Cut(path); ok {
			return api, base
		}
	}
	return nil, path
}

// Of returns the API in which a request asks the model something, or nil for any other request.
func Of(r *http.Request) wire.API {
	if r.Method != http.MethodPost {
		return nil
	}
	api, _ := Cut(r.URL.EscapedPath())
	return api
}

// Counting returns the API whose route for counting tokens ends a path, or nil.
func Counting(path string) wire.API {
	for _, api := range All {
		if route := api.Info().CountRoute; route != "" && strings.HasSuffix(path, route) {
			return api
		}
	}
	return nil
}

// StateRoute returns the route of any API that a method and path belong to, or nil.
func StateRoute(method, path string) *wire.StateRoute {
	for _, api := range All {
		for _, route := range api.Info().StateRoutes {
			if route.Method == method && route.Path.MatchString(strings.TrimRight(path, "/")) {
				return &route
			}
		}
	}
	return nil
}

// Behind returns the API to which a request belongs that asks the model nothing, such as one for the list of models.
// Route is its path under the base URL.
func Behind(route string, header http.Header) wire.API {
	for _, api := range All {
		info := api.Info()
		if strings.HasPrefix(route, info.Route+"/") ||
			header.Get(cmp.Or(info.VersionHeader, info.KeyHeader)) != "" {
			return api
		}
	}
	return Default
}

// Names returns the name of each API.
func Names(some []wire.API) (names []string) {
	for _, api := range some {
		names = append(names, api.Info().Name)
	}
	return names
}

// Named returns the API with the given name. The empty name is that of the default.
func Named(name string) (wire.API, error) {
	if at := slices.Index(Names(All), cmp.Or(strings.ToLower(name), Default.Info().Name)); at >= 0 {
		return All[at], nil
	}
	return nil, suggest.Unknown("API", name, Names(All))
}

// Select is Named for each name, once, in the order of All.
// The name "all" stands for every API, and no name for the default.
func Select(names []string) ([]wire.API, error) {
	chosen := map[wire.API]bool{Default: len(names) == 0}
	for _, name := range names {
		if name = strings.TrimSpace(name); strings.EqualFold(name, "all") {
			for _, api := range All {
				chosen[api] = true
			}
		} else if api, err := Named(name); err != nil {
			return nil, err
		} else {
			chosen[api] = true
		}
	}
	return slice.Keep(All, func(api wire.API) bool { return chosen[api] }), nil
}

// Routes lists where requests to the model are posted, for a message.
func Routes() string {
	var routes []string
	for _, api := range All {
		routes = append(routes, "/v1"+api.Info().Route)
	}
	return strings.Join(routes, ", ")
}

// Parts returns the names of the dialects, faults and demands of some APIs together.
func Parts(some ...wire.API) (dialects, faults, demands []string) {
	for _, api := range some {
		parts := api.Parts()
		dialects = append(dialects, wire.Names(parts.Dialects)...)
		faults = append(faults, wire.Names(parts.Faults)...)
		demands = append(demands, wire.Names(parts.Demands)...)
	}
	distinct := func(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }
	return distinct(dialects), distinct(faults), distinct(demands)
}
