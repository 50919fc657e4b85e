package web

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/endpoint"
)

func TestOnlyItsOwnPageAndLocalClientsAreServed(t *testing.T) {
	s := newSite(t, lab.Setup{})
	for _, c := range []struct {
		address, header, value string
		status                 int
	}{
		{"/health", "Host", "localhost:9000", 200},
		{"/health", "Host", "[::1]:9000", 200},
		{"/health", "Host", "site.example", 403},
		{"/", "Host", "localhost.site.example", 403},
		{"/health", "Origin", s.URL, 200},
		{"/health", "Origin", "https://site.example", 403},
		{"/health", "Origin", "http://127.0.0.1:1", 403},
		{"/health", "Origin", "null", 403},
		{"/health", "Sec-Fetch-Site", "same-origin", 200},
		{"/matrix", "Sec-Fetch-Site", "same-site", 403},
		{"/matrix", "Sec-Fetch-Site", "cross-site", 403},
		{"/", "Sec-Fetch-Site", "cross-site", 200},
	} {
		request := s.request(c.address, nil)
		request.Header.Set("Sec-Fetch-Mode", "navigate")
		if request.Header.Set(c.header, c.value); c.header == "Host" {
			request.Host = c.value
		}
		status, _ := s.do(request)
		assert.Equal(t, c.status, status, c)
	}
}

func TestTheServersKeysGoOnlyWhereTheyBelong(t *testing.T) {
	own, preset, other := newMock(t, scripted), newMock(t, scripted), newMock(t, scripted)
	t.Setenv("RELAY_API_KEY", "own-secret")
	t.Setenv("ACME_API_KEY", "acme-secret")
	live, err := endpoint.New(own.URL, "own-secret", endpoint.CommandLine)
	require.NoError(t, err)
	t.Cleanup(live.Close)
	s := newSite(t, lab.Setup{Endpoint: live, Model: "m"})
	s.server.presets = []endpoint.Preset{
		{Name: "acme", BaseURL: preset.URL, KeyVariable: "ACME_API_KEY"},
		{Name: "keyless", BaseURL: preset.URL},
		{Name: "unset", BaseURL: preset.URL, KeyVariable: "RELAY_TEST_UNSET_KEY"},
	}
	for _, c := range []struct {
		request Request
		to      *mock
		key     string
	}{
		{Request{}, own, "own-secret"},
		{Request{APIKey: "typed-secret"}, own, "typed-secret"},
		{Request{Provider: "acme"}, preset, "acme-secret"},
		{Request{Provider: "acme", APIKey: "typed-secret"}, preset, "typed-secret"},
		{Request{Provider: "keyless"}, preset, ""},
		{Request{BaseURL: other.URL}, other, ""},
		{Request{BaseURL: own.URL}, own, ""},
		{Request{Provider: "server", BaseURL: other.URL}, other, ""},
		{Request{Provider: "acme", BaseURL: other.URL}, other, ""},
		{Request{Provider: "acme", BaseURL: other.URL, APIKey: "typed-secret"}, other, "typed-secret"},
	} {
		c.request.Prompt, c.request.Model = "Hello.", "m"
		for _, address := range []string{"/run/handrolled", "/models"} {
			status, reply := s.ask(address, c.request)
			require.Equal(t, http.StatusOK, status, reply)
			assert.Equal(t, []string{c.key}, c.to.takeKeys(), "%s %+v", address, c.request)
		}
	}
	_, reply := s.ask("/models", Request{Provider: "unset"})
	assert.Contains(t, reply, "RELAY_TEST_UNSET_KEY")
	for _, address := range []string{"/", "/providers"} {
		_, reply = s.ask(address, nil)
		assert.Contains(t, reply, "ACME_API_KEY")
		assert.NotContains(t, reply, "-secret")
	}
}

func TestHeadersAreKeptLikeKeys(t *testing.T) {
	sent := make(chan string, 1)
	echoing := newMock(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		both := r.Header.Get("X-Own") + "|" + r.Header.Get("X-Typed")
		sent <- both
		provider.WriteError(w, http.StatusForbidden, both)
	}))
	live, err := endpoint.New(echoing.URL, "", endpoint.CommandLine, "X-Own: own-secret")
	require.NoError(t, err)
	t.Cleanup(live.Close)
	s, typed := newSite(t, lab.Setup{Endpoint: live, Model: "m"}), []string{"X-Typed: typed-secret"}
	for _, c := range []struct {
		request Request
		want    string
	}{
		{Request{Headers: typed}, "own-secret|typed-secret"},
		{Request{}, "own-secret|"},
		{Request{Headers: typed, BaseURL: echoing.URL}, "|typed-secret"},
	} {
		c.request.Task, c.request.Model = "fetch", "m"
		for _, address := range []string{"/run/handrolled", "/run/handrolled?steps&html", "/models"} {
			_, reply := s.ask(address, c.request)
			require.Contains(t, reply, "[key hidden]", address)
			assert.Equal(t, c.want, <-sent)
			assert.NotContains(t, reply, "-secret", address)
		}
	}
}

func TestAnEchoedKeyIsInNoReply(t *testing.T) {
	s := newSite(t, lab.Setup{})
	request := Request{Task: "parallel", BaseURL: newMock(t, echoingKey).URL, Model: "m", APIKey: "typed-secret"}
	for _, address := range []string{
		"/run/both", "/run/both?steps", "/run/both?html", "/run/both?steps&html", "/models",
	} {
		_, reply := s.ask(address, request)
		assert.Contains(t, reply, "[key hidden]", address)
		assert.NotContains(t, reply, "typed-secret", address)
	}
}

func TestHintsNameThePagesOwnFields(t *testing.T) {
	s := newSite(t, lab.Setup{})
	_, app := s.ask("/", nil)
	for message, label := range map[string]string{
		"bad api key":                  "API key",
		"the model m does not exist":   "List models",
		"unsupported reasoning_effort": "Extra fields",
		"unsupported max_tokens":       "Token limit",
		"unsupported stream_options":   "Ask for usage in a stream",
		"unsupported temperature":      "Temperature",
		"unsupported seed":             "Seed",
	} {
		provider := newMock(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			provider.WriteError(w, 400, message)
		}))
		_, reply := s.ask("/run/handrolled?html", Request{
			Task: "parallel", BaseURL: provider.URL, Model: "m", Stream: new(true),
			Settings: []byte(`{"temperature": 1, "seed": 1}`),
		})
		assert.Regexp(t, `What to change</b><p>[^<]*“`+label+`”`, reply)
		assert.NotRegexp(t, `What to change</b><p>[^<]*(--|RELAY_)`, reply)
		assert.Contains(t, app, ">"+label+"<")
	}
}
