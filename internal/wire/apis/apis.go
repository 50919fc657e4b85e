// Package apis lists the APIs that relay speaks.
package apis

import (
	"net/http"
	"strings"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/chat"
)

// Default is the API of whatever names none.
var Default wire.API = chat.API{}

// All holds every API.
var All = []wire.API{Default}

// Cut finds the API whose route ends a URL's path, and returns what stands before the route. It returns nil if none does.
func Cut(path string) (api wire.API, base string) {
	for _, api := range All {
		if base, ok := strings.CutSuffix(strings.TrimRight(path, "/"), api.Info().Route); ok {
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
	api, _ := Cut(r.URL.Path)
	return api
}
