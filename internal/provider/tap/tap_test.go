package tap_test

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/provider/tap"
	"github.com/relay/relay/internal/record"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const key = "sk-live/0123456789"

// post sends one request through a tap to provider.
func post(t *testing.T, provider http.HandlerFunc) (*http.Response, *tap.Tap) {
	t.Helper()
	server := httptest.NewServer(provider)
	t.Cleanup(server.Close)
	upstream, err := endpoint.New(server.URL+"/api/v1", key, endpoint.CommandLine)
	require.NoError(t, err)
	t.Cleanup(upstream.Close)
	taps, err := tap.Listen()
	require.NoError(t, err)
	t.Cleanup(taps.Close)
	wire := tap.New(upstream, tap.Options{})
	t.Cleanup(func() { wire.Close() })
	baseURL, _ := taps.Mount(wire)
	response, err := http.Post(baseURL+"/chat/completions", "application/json", strings.NewReader(`{"a": 1}`))
	require.NoError(t, err)
	return response, wire
}

func TestItAddsTheKeyAndChangesNothingElse(t *testing.T) {
	response, wire := post(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		assert.Equal(t, `/api/v1/chat/completions Bearer `+key+` {"a": 1}`,
			r.URL.Path+" "+r.Header.Get("Authorization")+" "+string(body))
		_, _ = io.WriteString(w, ` {"choices":[{"message":{"content":"hi"}}]}`)
	})
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	exchange := wire.Close()[0]
	assert.Equal(t, string(body), exchange.Reply)
	assert.Equal(t, `{"a": 1}`, exchange.Request)
	assert.Equal(t, "hi", exchange.Said.Text)
}

func TestItNeverHoldsBackAChunk(t *testing.T) {
	seen := make(chan struct{})
	response, _ := post(t, func(w http.ResponseWriter, _ *http.Request) {
		for i := range 3 {
			_, _ = fmt.Fprintf(w, "data: %d\n", i)
			w.(http.Flusher).Flush()
			<-seen // the next chunk is sent only when this one has arrived
		}
	})
	defer func() { _ = response.Body.Close() }()
	lines := bufio.NewScanner(response.Body)
	for i := range 3 {
		require.True(t, lines.Scan())
		assert.Equal(t, fmt.Sprint("data: ", i), lines.Text())
		seen <- struct{}{}
	}
}

func TestAnEchoedKeyGoesNoFurther(t *testing.T) {
	for _, status := range []int{200, 401} {
		response, wire := post(t, func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(status)
			for _, b := range []byte(`{"error":"` + key + " " + strings.ReplaceAll(key, "/", `\/`) + " " +
				url.QueryEscape(key) + ` sk-"}`) {
				_, _ = w.Write([]byte{b})
				w.(http.Flusher).Flush()
			}
		})
		body, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		assert.Equal(t, `{"error":"[key hidden] [key hidden] [key hidden] sk-"}`, string(body))
		assert.NotContains(t, fmt.Sprint(wire.Close()), "0123456789")
	}
}

func TestItFollowsNoRedirect(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("the redirect was followed")
	}))
	defer other.Close()
	response, wire := post(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, other.URL, http.StatusTemporaryRedirect)
	})
	require.NoError(t, response.Body.Close())
	assert.Contains(t, wire.Close()[0].Said.Failure.Message, "redirects to "+other.URL)
}

func TestAnEndlessReplyIsRefused(t *testing.T) {
	testenv.Slow(t)
	flood := func(w io.Writer) {
		block := []byte(strings.Repeat(": still here\n", 8<<10))
		for err := error(nil); err == nil; {
			_, err = w.Write(block)
		}
	}
	for name, provider := range map[string]http.HandlerFunc{
		"a stream": func(w http.ResponseWriter, _ *http.Request) { flood(w) },
		"a gzip bomb": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			zipper, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
			flood(zipper)
		},
	} {
		t.Run(name, func(t *testing.T) {
			response, wire := post(t, provider)
			defer func() { _ = response.Body.Close() }()
			_, err := io.Copy(io.Discard, response.Body)
			assert.Error(t, err, "the path must not take it for a whole reply")
			assert.Equal(t, &record.Failure{
				Kind: record.OverLimit, Message: "the reply is larger than 64 MiB", Broken: true,
			}, wire.Close()[0].Said.Failure)
		})
	}
}

func TestCloseEndsAStalledReply(t *testing.T) {
	response, wire := post(t, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	defer func() { _ = response.Body.Close() }()
	assert.Equal(t, record.Stalled, wire.Close()[0].Said.Failure.Kind)
}
