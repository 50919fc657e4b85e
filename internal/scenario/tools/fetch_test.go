package tools

import (
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// fetchFrom calls live_fetch on a server of the test's own, and allows only that.
func fetchFrom(t *testing.T, handler http.HandlerFunc, path string) (string, error) {
	base := serve(t, handler)
	return toolNamed(t, "live_fetch", Options{Allow: []string{base}}).
		Call(t.Context(), fmt.Sprintf(`{"url":%q}`, base+path))
}

func TestFetchRefusesLoopbackUnlessAllowed(t *testing.T) {
	private := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("a refused server was reached") })
	fix := "--allow-host " + strings.TrimPrefix(private, "http://")

	_, err := fetch(t.Context(), private, nil)
	assert.ErrorContains(t, err, fix)

	_, err = fetchFrom(t, http.RedirectHandler(private, http.StatusFound).ServeHTTP, "/")
	assert.ErrorContains(t, err, fix)
}

func TestFetchRefusesOtherSchemes(t *testing.T) {
	host := strings.TrimPrefix(serve(t, http.NotFound), "http://")
	for _, address := range []string{"", "http://", host, "ftp://" + host, "file://" + t.TempDir()} {
		_, err := fetch(t.Context(), address, nil)
		assert.ErrorContains(t, err, "starts with http:// or https://", address)
	}
	_, err := fetchFrom(t, http.RedirectHandler("ftp://"+host, http.StatusFound).ServeHTTP, "/")
	assert.ErrorContains(t, err, "not http or https")
}

func TestFetchLimitsRedirects(t *testing.T) {
	countDown := func(w http.ResponseWriter, r *http.Request) {
		if left, _ := strconv.Atoi(r.URL.Path[1:]); left > 0 {
			http.Redirect(w, r, fmt.Sprint("/", left-1), http.StatusFound)
			return
		}
		_, _ = io.WriteString(w, "arrived")
	}
	text, err := fetchFrom(t, countDown, fmt.Sprint("/", MaxRedirects))
	require.NoError(t, err)
	assert.Equal(t, "arrived", text)

	_, err = fetchFrom(t, countDown, fmt.Sprint("/", MaxRedirects+1))
	assert.ErrorContains(t, err, "redirects more than 5 times")
}

func TestFetchCapsTheDecodedBody(t *testing.T) {
	for _, coding := range []string{"identity", "gzip"} {
		page := func(size int) http.HandlerFunc {
			return func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Encoding", coding)
				var body io.Writer = w
				if coding == "gzip" {
					zipped := gzip.NewWriter(w)
					defer func() { _ = zipped.Close() }()
					body = zipped
				}
				_, _ = io.WriteString(body, strings.Repeat("a", size))
			}
		}
		text, err := fetchFrom(t, page(MaxBodyBytes), "/")
		require.NoError(t, err, coding)
		assert.Contains(t, text, "aaa\n\n[The page was cut", coding)

		_, err = fetchFrom(t, page(MaxBodyBytes+1), "/")
		assert.ErrorContains(t, err, "larger than the limit of 1 MiB", coding)
	}
}

func TestFetchExplainsBadReplies(t *testing.T) {
	withHeader := func(name, value string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set(name, value)
			_, _ = io.WriteString(w, "abc")
		}
	}
	for want, handler := range map[string]http.HandlerFunc{
		"answered 404 Not Found":    http.NotFound,
		"binary (image/png)":        withHeader("Content-Type", "image/png"),
		`unsupported encoding "br"`: withHeader("Content-Encoding", "br"),
		"broke off":                 withHeader("Content-Length", "9"),
	} {
		_, err := fetchFrom(t, handler, "/")
		assert.ErrorContains(t, err, want)
	}
}

func TestFetchEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	stalled := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		cancel(errFetchTimeout)
		<-r.Context().Done()
	})
	_, err := fetch(ctx, stalled, parseAllowList([]string{stalled}))
	assert.ErrorIs(t, err, errFetchTimeout)
}

// Go never proxies loopback, so no request that a test may send would show this.
func TestFetchUsesNoProxy(t *testing.T) { assert.Nil(t, guardedTransport(nil).Proxy) }
