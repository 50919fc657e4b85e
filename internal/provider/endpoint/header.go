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
)

const authorization = "Authorization"

var (
	headerName = regexp.MustCompile(`^[\w!#$%&'*+.^|~-]+$`)
	// transportHeaders are net/http's to set. With another Accept-Encoding, a reply could be neither read nor scrubbed.
	transportHeaders = []string{"Accept-Encoding", "Connection", "Content-Length", "Host", "Transfer-Encoding", "Upgrade"}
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
		case !printable(value):
			return nil, fmt.Errorf("the header %s holds a character that no header can carry: paste it again", name)
		case slices.Contains(transportHeaders, name):
			return nil, fmt.Errorf("relay sets the header %s itself: leave it out", name)
		}
		headers.Add(name, value)
	}
	return headers, nil
}

// Secrets returns what must be kept out of any output, the longest first, since one may hold another.
func Secrets(key string, headers http.Header) []string {
	secrets := []string{key}
	for name, values := range headers {
		for _, value := range values {
			secrets = append(secrets, value)
			// A provider echoes a credential without its scheme.
			if _, credential, ok := strings.Cut(value, " "); ok && (strings.HasSuffix(name, authorization) || secret.Bare(value) != value) {
				secrets = append(secrets, strings.TrimSpace(credential))
			}
		}
	}
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	return secrets
}

// headersFor returns the headers with which a client's request goes on, and the key among them.
func (e *Endpoint) headersFor(api wire.API, client http.Header) (headers http.Header, key string, err error) {
	key, keyHeader := e.key, e.preset.KeyHeader
	if key == "" && e.PassClientKeys {
		if key, err = api.Key(client); err != nil {
			return nil, "", err
		}
		// An API may take a key in two ways, and a provider only in the client's.
		if bearer, _ := wire.BearerKey(client); bearer == key {
			keyHeader = cmp.Or(keyHeader, authorization)
		}
	}
	headers = http.Header{}
	copyHeaders(headers, client, strings.Clone, "Content-Type", "Accept", "User-Agent")
	for name, values := range client {
		if strings.HasSuffix(name, "-Beta") { // each vendor has one, which turns on features that the body relies on
			headers[name] = slices.Clone(values)
		}
	}
	if info := api.Info(); info.VersionHeader != "" {
		headers.Set(info.VersionHeader, cmp.Or(client.Get(info.VersionHeader), info.Version))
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
	return headers, key, nil
}

// scrubbers take several secrets out of a reply.
type scrubbers []*secret.Scrubber

func (e *Endpoint) scrubbers(key string, inError bool) (all scrubbers) {
	for _, hidden := range Secrets(key, e.headers) {
		all = append(all, secret.NewScrubber(hidden, inError))
	}
	return all
}

func (all scrubbers) next(piece []byte, last bool) []byte {
	for _, s := range all {
		piece = s.Next(piece, last)
	}
	return piece
}

func (all scrubbers) text(text string) string { return string(all.next([]byte(text), true)) }
