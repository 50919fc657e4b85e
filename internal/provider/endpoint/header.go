package endpoint

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

const authorization = "Authorization"

var (
	headerName = regexp.MustCompile(`^[\w!#$%&'*+.^|~-]+$`)
	// transportHeaders are net/http's to set. With another Accept-Encoding, a reply could be neither read nor scrubbed.
	transportHeaders = []string{
		"Accept-Encoding", "Connection", "Content-Length", "Host", "Transfer-Encoding", "Upgrade",
	}
)

func printable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
}

// ParseHeaders reads headers written as "NAME: VALUE", one to a line. No error quotes what may be a value.
func ParseHeaders(texts ...string) (http.Header, error) {
	headers := http.Header{}
	for line := range strings.Lines(strings.Join(texts, "\n")) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		name, value, _ := strings.Cut(line, ":")
		name, value = http.CanonicalHeaderKey(strings.TrimSpace(name)), strings.TrimSpace(value)
		switch {
		case !headerName.MatchString(name) || value == "":
			return nil, errors.New("a header takes the form 'NAME: VALUE', such as 'X-Team: search'")
		case strings.Contains(value, secret.Hidden):
			return nil, fmt.Errorf("relay took the value out of the header %s: put it back in place of %s",
				name, secret.Hidden)
		case !printable(value):
			return nil, fmt.Errorf("the header %s holds a character that no header can carry: paste it again", name)
		case slices.Contains(transportHeaders, name):
			return nil, fmt.Errorf("relay sets the header %s itself: leave it out", name)
		}
		headers.Add(name, value)
	}
	return headers, nil
}

// connectionHeaders concern one connection, so a proxy passes them on neither way.
var connectionHeaders = slices.Concat(transportHeaders, []string{
	"Expect", "Keep-Alive", "Proxy-Authenticate", "Proxy-Authorization", "Proxy-Connection", "Te", "Trailer",
})

func endToEnd(headers http.Header) http.Header {
	kept := http.Header{}
	for name, values := range headers {
		if !slices.Contains(connectionHeaders, name) {
			kept[name] = slices.Clone(values)
		}
	}
	return kept
}

// keyHeaders are those in which clients send an API key.
var keyHeaders = func() []string {
	names := []string{authorization, "Api-Key"}
	for _, api := range apis.All {
		if name := api.Info().KeyHeader; name != "" {
			names = append(names, name)
		}
	}
	return names
}()

// headersFor returns the headers with which a client's request goes on.
func (e *Endpoint) headersFor(api wire.API, client http.Header) http.Header {
	headers, key, keyHeader := http.Header{}, e.key, e.preset.KeyHeader
	if e.Proxy {
		headers = endToEnd(client)
		headers.Set("User-Agent", client.Get("User-Agent")) // an empty one keeps net/http from adding its own
	}
	for name, values := range client {
		// Each vendor has a header for betas, which turns on features that the body relies on.
		if strings.HasSuffix(name, "-Beta") || name == "Content-Type" || name == "Accept" || name == "User-Agent" {
			headers[name] = slices.Clone(values)
		}
	}
	if info := api.Info(); info.VersionHeader != "" && !e.Proxy {
		headers.Set(info.VersionHeader, cmp.Or(client.Get(info.VersionHeader), info.Version))
	}
	if e.Proxy && key == "" && keyHeader != "" {
		key, _ = api.Key(client) // one that cannot be read stays where it is
	}
	if key != "" {
		if headers.Get("Api-Key") != "" {
			keyHeader = cmp.Or(keyHeader, "Api-Key") // an Azure client
		}
		for _, name := range keyHeaders {
			headers.Del(name)
		}
	}
	switch {
	case key == "":
	case keyHeader == "":
		api.Authorize(headers, key)
	case strings.EqualFold(keyHeader, authorization):
		headers.Set(authorization, "Bearer "+key)
	default:
		headers.Set(keyHeader, key)
	}
	maps.Copy(headers, e.headers.Clone())
	return headers
}
