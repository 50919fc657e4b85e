package recording

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/wire"
)

const ownKey = "sk-the-agents-own"

type proxy struct {
	*Writer
	url   string
	saves chan error
}

func startProxy(t *testing.T, provider http.HandlerFunc) *proxy {
	upstream := httptest.NewServer(provider)
	t.Cleanup(upstream.Close)
	live, err := endpoint.New(upstream.URL+"/v1", "", endpoint.CommandLine)
	require.NoError(t, err)
	live.Proxy = true
	p := &proxy{Writer: newWriter(t), saves: make(chan error, 8)}
	server := httptest.NewServer(endpoint.LocalOnly(&Recorder{Next: live, Secrets: secret.Of("a-header-value"),
		Keep: func(arrival int, e Exchange) {
			_, err := p.Add(arrival, e)
			p.saves <- err
		}}))
	t.Cleanup(func() { server.Close(); _ = p.Close() })
	p.url = server.URL
	return p
}

// An answer's body is closed when the test ends.
type answer struct {
	StatusCode int
	Body       io.Reader
}

func (p *proxy) post(ctx context.Context, t *testing.T, body string, changes ...func(*http.Request)) answer {
	r, err := http.NewRequestWithContext(ctx, http.MethodPost, p.url+"/v1/chat/completions", strings.NewReader(body))
	require.NoError(t, err)
	r.Header.Set("Authorization", "Bearer "+ownKey)
	for _, change := range changes {
		change(r)
	}
	response, err := http.DefaultClient.Do(r)
	require.NoError(t, err)
	t.Cleanup(func() { _ = response.Body.Close() })
	return answer{response.StatusCode, response.Body}
}

func (p *proxy) nextSave(t *testing.T) []Exchange {
	require.NoError(t, <-p.saves)
	r, err := ReadFile(p.Name, Options{})
	require.NoError(t, err)
	return r.Exchanges
}

func TestTheAgentsKeyReachesTheProviderAndNotTheFile(t *testing.T) {
	p := startProxy(t, func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "Bearer "+ownKey, r.Header.Get("Authorization"))
		http.Error(w, "bad key "+ownKey, http.StatusUnauthorized)
	})
	p.post(t.Context(), t, "my .env holds a-header-value and "+ownKey)
	saved := p.nextSave(t)[0]
	assert.Equal(t, "my .env holds [key hidden] and [key hidden]", saved.Request)
	assert.Equal(t, "bad key [key hidden]\n", saved.Reply)
}

func TestNoSecretOfTheAgentsIsSaved(t *testing.T) {
	p := startProxy(t, func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprint(w, r.URL.RawQuery, " ", r.Header.Get("X-Gateway"), " ", r.Header.Get("X-Initiator"), " ",
			r.Header.Get("X-Password"))
	})
	p.post(t.Context(), t, request, func(r *http.Request) {
		r.URL.RawQuery = "api-version=2024-10-21&sig=abc%2Fdef123"
		r.Header.Set("X-Gateway", "gw-0123456789")
		r.Header.Set("X-Initiator", "assistant")
		r.Header.Set("X-Password", "opensesame")
	})
	assert.Equal(t, "api-version=2024-10-21&sig=[key hidden] [key hidden] assistant [key hidden]",
		p.nextSave(t)[0].Reply)
}

func TestStreamsPassAsTheyArriveAndKeepTheirEndingAndOrder(t *testing.T) {
	const start = "data: {\"choices\":[{\"delta\":{\"content\":\"\xff\"}}]}\n\n"
	p := startProxy(t, func(w http.ResponseWriter, r *http.Request) {
		how, _ := io.ReadAll(r.Body)
		_, _ = io.WriteString(w, start)
		_ = http.NewResponseController(w).Flush()
		switch wire.Break(how) {
		case wire.Stall:
			<-r.Context().Done()
		case wire.Reset:
			panic(http.ErrAbortHandler)
		}
	})
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	_, err := io.ReadFull(p.post(ctx, t, string(wire.Stall)).Body, make([]byte, len(start)))
	require.NoError(t, err, "the start arrives while the provider holds the rest back")

	_, err = io.ReadAll(p.post(t.Context(), t, string(wire.Reset)).Body)
	require.Error(t, err)
	require.Len(t, p.nextSave(t), 1)
	_, err = io.ReadAll(p.post(t.Context(), t, "").Body)
	require.NoError(t, err)
	require.Len(t, p.nextSave(t), 2)
	leave()

	var endings []wire.Break
	for _, saved := range p.nextSave(t) {
		assert.Equal(t, start, saved.Reply)
		endings = append(endings, saved.Break)
	}
	assert.Equal(t, []wire.Break{wire.Stall, wire.Reset, ""}, endings)
}

func TestAFailedSaveIsMadeUpFor(t *testing.T) {
	p := startProxy(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, whole) })
	folder := filepath.Dir(p.Name)
	require.NoError(t, os.RemoveAll(folder))
	assert.Equal(t, http.StatusOK, p.post(t.Context(), t, request).StatusCode)
	require.Error(t, <-p.saves)
	require.ErrorContains(t, p.Close(), "only 0 exchanges were saved")

	require.NoError(t, os.Mkdir(folder, 0o700))
	p.post(t.Context(), t, request)
	assert.Len(t, p.nextSave(t), 2)
	assert.NoError(t, p.Close())
}

func TestTheProxyRefusesWhatCouldMisuseAKey(t *testing.T) {
	p := startProxy(t, func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s reached the provider", r.URL) })
	for name, c := range map[string]struct {
		change func(*http.Request)
		status int
	}{
		"a foreign host":     {func(r *http.Request) { r.Host = "localhost.example.test" }, 403},
		"an origin":          {func(r *http.Request) { r.Header.Set("Origin", "http://localhost") }, 403},
		"another site's GET": {func(r *http.Request) { r.Header.Set("Sec-Fetch-Site", "cross-site") }, 403},
		"above the base URL": {func(r *http.Request) { r.URL.Path = "/v1/../admin" }, 404},
	} {
		assert.Equal(t, c.status, p.post(t.Context(), t, request, c.change).StatusCode, name)
	}
}

func TestARequestArrivesAsItWasSentAndOnlyAModelsIsSaved(t *testing.T) {
	p := startProxy(t, func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprint(w, r.RequestURI, r.Header.Get("Anthropic-Version"))
	})
	for _, target := range []string{
		"/v1/threads/t1/messages", "/v1/threads/t1/messages/m1", "/v1/models/org%2Fname",
		"/v1/fine_tuning/models/a..b/", "/v1/files//x?z=1&a=b%20c&z", "/v1/deployments/d/scale",
		"/v1/tenant%2F1/chat/completions?b&a",
	} {
		arrived, err := io.ReadAll(p.post(t.Context(), t, `{"role":"user"}`,
			func(r *http.Request) { r.URL, _ = r.URL.Parse(target) }).Body)
		require.NoError(t, err)
		assert.Equal(t, target, string(arrived))
	}
	assert.Len(t, p.nextSave(t), 1)
}

func TestAReplyThatRelayCutsIsSavedAsBroken(t *testing.T) {
	testenv.Slow(t)
	p := startProxy(t, func(w http.ResponseWriter, _ *http.Request) {
		for event := []byte(":" + strings.Repeat("x", 1<<20) + "\n\n"); ; {
			if _, err := w.Write(event); err != nil {
				return
			}
		}
	})
	_, err := io.Copy(io.Discard, p.post(t.Context(), t, request).Body)
	require.Error(t, err)
	assert.Equal(t, wire.Reset, p.nextSave(t)[0].Break)
}
