package endpoint

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/wire"
)

var (
	// public matches the names of the headers and query parameters whose values are no secret.
	public = regexp.MustCompile(`(?i)^(api-version|beta|[a-z]+-beta|anthropic-version|accept(-.+)?|content-.+|` +
		`user-agent|(http-)?referer|x-title|x-stainless-.+|alt|x-goog-api-client|amz-sdk-.+|` +
		`x-portkey-(provider|aws-region))$`)
	// credential matches the names of the headers that hold one, whatever it looks like.
	credential = regexp.MustCompile(`(?i)auth|key|token|secret|pass|cookie|sig`)
	plainWord  = regexp.MustCompile(`^[a-z_]+$`)
)

// Secrets returns all that the user gave the Endpoint and that must be kept out of any output. A nil Endpoint has none.
func (e *Endpoint) Secrets() []string {
	if e == nil {
		return nil
	}
	return slices.Concat([]string{e.key}, querySecrets(e.base), headerSecrets(e.headers, func(_, _ string) bool {
		return true
	}))
}

func (e *Endpoint) hide(text string) string {
	return secret.Inherited().With(secret.Of(e.Secrets()...)).Hide(text)
}

// ShownHeader returns a header's line without its secret, however short that is.
func ShownHeader(line string) string {
	if name, _, _ := strings.Cut(line, ":"); !public.MatchString(name) {
		return name + ": " + secret.Hidden
	}
	return line
}

// sessionHeader carries the part of temporary AWS credentials that a refused signature's error repeats.
const sessionHeader = "X-Amz-Security-Token"

// KeysIn returns the API keys in a request's headers and address.
func KeysIn(api wire.API, address *url.URL, header func(name string) string) []string {
	keys := []string{header(sessionHeader), address.Query().Get(api.Info().KeyQuery)}
	for _, name := range keyHeaders {
		keys = append(keys, secret.Bare(header(name)))
	}
	return keys
}

// SecretsOf returns what a client's request holds that must not be saved.
// Clients also send plain words, such as the name of a role, in headers of their own,
// and hiding those would spoil the bodies.
func SecretsOf(r *http.Request) []string {
	return append(querySecrets(r.URL), headerSecrets(endToEnd(r.Header), func(name, value string) bool {
		return credential.MatchString(name) || !plainWord.MatchString(value)
	})...)
}

func headerSecrets(headers http.Header, counts func(name, value string) bool) (secrets []string) {
	for name, values := range headers {
		for _, value := range values {
			if public.MatchString(name) || !counts(name, value) {
				continue
			}
			secrets = append(secrets, value)
			// A provider echoes a credential without its scheme.
			if _, bare, ok := strings.Cut(value, " "); ok &&
				(strings.HasSuffix(name, authorization) || secret.Bare(value) != value) {
				secrets = append(secrets, strings.TrimSpace(bare))
			}
		}
	}
	return secrets
}

// querySecrets returns each value as it was typed, and as a server reads it.
func querySecrets(address *url.URL) (secrets []string) {
	for pair := range strings.SplitSeq(address.RawQuery, "&") {
		if _, value := splitPair(pair); value != "" {
			read, _ := url.QueryUnescape(value)
			secrets = append(secrets, value, read, url.QueryEscape(read))
		}
	}
	return secrets
}

// splitPair cuts a pair of a query before its secret, which may be empty. A pair with no name is all secret.
func splitPair(pair string) (shown, hidden string) {
	name, value, named := strings.Cut(pair, "=")
	if public.MatchString(name) {
		return pair, ""
	} else if !named {
		return "", pair
	}
	return name + "=", value
}

// shown returns an address without the secrets of its query.
func shown(address *url.URL) string {
	without, pairs := *address, strings.Split(address.RawQuery, "&")
	for i, pair := range pairs {
		if start, hidden := splitPair(pair); hidden != "" {
			pairs[i] = start + secret.Hidden
		}
	}
	without.RawQuery = strings.Join(pairs, "&")
	return strings.TrimSuffix(without.String(), "/")
}
