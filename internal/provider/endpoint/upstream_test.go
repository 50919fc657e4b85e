package endpoint_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// A mirror is a provider on loopback that keeps its last request.
type mirror struct {
	*endpoint.Endpoint
	last *http.Request
}

func newMirror(t *testing.T, preset endpoint.Preset, base, key string, headers ...string) *mirror {
	m := &mirror{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		m.last = r
		_, _ = io.WriteString(w, `{"data":[{"id":"m"}]}`)
	}))
	t.Cleanup(server.Close)
	var err error
	m.Endpoint, err = preset.Open(server.URL+base, key, endpoint.CommandLine, headers...)
	require.NoError(t, err)
	t.Cleanup(m.Close)
	return m
}

// send passes on a request such as "GET /v1/models", and returns the reply.
func send(t *testing.T, live *endpoint.Endpoint, line string, headers ...string) string {
	method, target, _ := strings.Cut(line, " ")
	request, reply := httptest.NewRequest(method, target, strings.NewReader("{}")), httptest.NewRecorder()
	var err error
	request.Header, err = endpoint.ParseHeaders(headers...)
	require.NoError(t, err)
	provider.Handler(live).ServeHTTP(reply, request)
	return reply.Body.String()
}

// saw returns the last request's address, and those of its headers that are not the transport's.
func (m *mirror) saw() string {
	for _, name := range []string{"Accept-Encoding", "Content-Length", "User-Agent"} {
		m.last.Header.Del(name)
	}
	return fmt.Sprint(m.last.URL, " ", m.last.Header)
}

func TestARequestGoesToItsRouteWithItsAPIsHeaders(t *testing.T) {
	const bearer, anthropic = " map[Authorization:[Bearer own]]", " map[Anthropic-Version:[2023-06-01] X-Api-Key:[own]]"
	m := newMirror(t, endpoint.Preset{}, "/base/v1", "own")
	for line, want := range map[string]string{
		"POST /v1/chat/completions":         "/chat/completions" + bearer,
		"POST /responses":                   "/responses" + bearer,
		"POST /openai/v1/responses":         "/responses" + bearer,
		"GET /v1/responses/r_1?stream=true": "/responses/r_1?stream=true" + bearer,
		"POST /v1/v1/messages?beta=true":    "/messages?beta=true" + anthropic,
		"POST /v1/v1/messages/count_tokens": "/messages/count_tokens" + anthropic,
		"GET /v1/v1/models":                 "/models" + bearer,
		"POST /v1/embeddings":               "/embeddings" + bearer,
	} {
		send(t, m.Endpoint, line, "Authorization: Bearer dummy", "X-Api-Key: dummy", "Cookie: private")
		assert.Equal(t, "/base/v1"+want, m.saw(), line)
	}
	send(t, m.Endpoint, "GET /v1/models", "Anthropic-Version: 2030-01-01", "Anthropic-Beta: a", "Anthropic-Beta: b")
	assert.Equal(t, "/base/v1/models map[Anthropic-Beta:[a b] Anthropic-Version:[2030-01-01] X-Api-Key:[own]]", m.saw())
	_, err := m.Models(t.Context(), spec.Messages)
	require.NoError(t, err)
	assert.Equal(t, "/base/v1/models"+anthropic, m.saw())
}

func TestAClientsKeyGoesOnInTheHeaderThatItCameIn(t *testing.T) {
	m := newMirror(t, endpoint.Preset{}, "/v1", "")
	m.Proxy = true
	send(t, m.Endpoint, "POST /v1/messages", "X-Api-Key: theirs")
	assert.Equal(t, "/v1/messages map[X-Api-Key:[theirs]]", m.saw())
	send(t, m.Endpoint, "POST /v1/messages", "Authorization: Bearer theirs")
	assert.Equal(t, "/v1/messages map[Authorization:[Bearer theirs]]", m.saw())
}

func TestAProxyPassesOnWhatAnAzureClientSends(t *testing.T) {
	const target = "/openai/deployments/gpt/chat/completions?api-version=2024-10-21"
	for _, base := range []string{"", "/openai"} {
		for own, sent := range map[string]string{"": "theirs", "own": "own"} {
			m := newMirror(t, endpoint.Preset{}, base, own)
			m.Proxy = true
			send(t, m.Endpoint, "POST "+target, "Api-Key: theirs", "X-Ms-Client-Request-Id: 7",
				"Proxy-Authorization: not for the provider")
			assert.Equal(t, target+" map[Api-Key:["+sent+"] X-Ms-Client-Request-Id:[7]]", m.saw())
			send(t, m.Endpoint, "POST /openai/v1/responses")
			assert.Equal(t, "/openai/v1/responses", m.last.URL.Path)
		}
	}
}

func TestTheBaseURLIsShownWithoutItsSecrets(t *testing.T) {
	live, err := endpoint.New("http://127.0.0.1:1/v1?api-version=1&sig=a%2Fb&bare&empty=", "", endpoint.CommandLine)
	require.NoError(t, err)
	assert.Equal(t, "http://127.0.0.1:1/v1?api-version=1&sig=[key hidden]&[key hidden]&empty=", live.String())
	_, err = endpoint.New(live.String(), "", endpoint.CommandLine)
	assert.ErrorContains(t, err, "put it back")
}

func TestAPresetSaysWhereTheKeyGoes(t *testing.T) {
	azure := newMirror(t, preset(t, "azure"), "?api-version=preview", "own", "X-Team: search")
	send(t, azure.Endpoint, "POST /v1/responses?api-version=old")
	assert.Equal(t, "/openai/v1/responses?api-version=preview map[Api-Key:[own] X-Team:[search]]", azure.saw())
	assert.Equal(t, []string{"--key-header=api-key"}, azure.Flags())

	vllm := newMirror(t, preset(t, "vllm"), "/v1", "own", "anthropic-version: 2030-01-01")
	send(t, vllm.Endpoint, "POST /v1/messages")
	assert.Equal(t, "/v1/messages map[Anthropic-Version:[2030-01-01] Authorization:[Bearer own]]", vllm.saw())
}

func preset(t *testing.T, name string) endpoint.Preset {
	found, err := endpoint.FindPreset(name)
	require.NoError(t, err)
	return found
}

func TestAPresetServesOnlyItsAPIs(t *testing.T) {
	for _, c := range []struct{ preset, asked, want string }{
		{"anthropic", "", "messages"},
		{"anthropic", "all", "chat messages"},
		{"openai", "", "chat"},
		{"ollama", "messages responses", "responses messages"},
	} {
		chosen, err := preset(t, c.preset).Select(strings.Fields(c.asked))
		require.NoError(t, err)
		assert.Equal(t, strings.Fields(c.want), apis.Names(chosen), c)
	}
	_, err := preset(t, "anthropic").Select([]string{"all", "responses"})
	assert.ErrorContains(t, err, "Anthropic does not serve the Responses API: choose messages or chat")
}

func TestEchoedHeadersGoNoFurther(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.WriteHeader(http.StatusForbidden)
		for _, b := range []byte(r.Header.Get("X-Long") + ", " +
			strings.TrimPrefix(r.Header.Get("Authorization"), "Basic ") + ", the-key") {
			_, _ = w.Write([]byte{b})
			w.(http.Flusher).Flush()
		}
	}))
	defer server.Close()
	live, err := endpoint.New(server.URL, "the-key", endpoint.CommandLine,
		"X-Long: the-key-and-more\nAuthorization: Basic c2VjcmV0")
	require.NoError(t, err)
	defer live.Close()
	assert.Equal(t, "[key hidden], [key hidden], [key hidden]", send(t, live, "POST /v1/chat/completions"))
}

func TestABadHeaderIsRefusedUnquoted(t *testing.T) {
	for text, want := range map[string]string{
		"secret":                  "'NAME: VALUE'",
		"Bearer secret: 1":        "'NAME: VALUE'",
		"secret:":                 "'NAME: VALUE'",
		"X-Key: secret\x00":       "X-Key holds a character",
		"accept-encoding: secret": "Accept-Encoding itself",
	} {
		_, err := endpoint.ParseHeaders(text)
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "secret")
	}
}
