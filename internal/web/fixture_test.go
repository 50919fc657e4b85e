package web

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

func TestMain(m *testing.M) {
	// The highlighter's regular expressions share one timer, which stops by itself after a second.
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("github.com/dlclark/regexp2/v2.runClock"))
}

// A site is a Server under test. It has no real preset, so that no mistake can reach a real provider.
type site struct {
	*httptest.Server
	server *Server
	t      *testing.T
}

func newSite(t *testing.T, own lab.Setup) site {
	own.Settings = spec.Defaults()
	server, err := New(Options{Own: own})
	require.NoError(t, err)
	server.presets = nil
	listening := httptest.NewServer(server)
	t.Cleanup(server.Close)
	t.Cleanup(listening.Close)
	return site{listening, server, t}
}

// request takes a body as text or as a value to encode. Without one, it is a GET.
func (s site) request(address string, body any) *http.Request {
	method, text := http.MethodPost, ""
	switch body := body.(type) {
	case nil:
		method = http.MethodGet
	case string:
		text = body
	default:
		encoded, _ := json.Marshal(body)
		text = string(encoded)
	}
	request, _ := http.NewRequestWithContext(s.t.Context(), method, s.URL+address, strings.NewReader(text))
	return request
}

// do reports a failure to connect as status 0, so that any goroutine may call it.
func (s site) do(request *http.Request) (status int, reply string) {
	response, err := s.Client().Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer func() { _ = response.Body.Close() }()
	data, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(data)
}

func (s site) ask(address string, body any) (status int, reply string) {
	return s.do(s.request(address, body))
}

func (s site) get(address string, body, into any) {
	s.t.Helper()
	status, reply := s.ask(address, body)
	require.Equal(s.t, http.StatusOK, status, reply)
	require.NoError(s.t, json.Unmarshal([]byte(reply), into))
}

func (s site) compare(address string, request Request) (comparison record.Comparison) {
	s.t.Helper()
	s.get(address, request, &comparison)
	return comparison
}

// A mock is a provider on loopback that remembers the keys it was sent.
type mock struct {
	URL  string
	mu   sync.Mutex
	keys []string
}

func newMock(t *testing.T, handler http.Handler) *mock {
	m := &mock{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		m.mu.Lock()
		m.keys = append(m.keys, strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
		m.mu.Unlock()
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	m.URL = server.URL + "/v1"
	return m
}

// takeKeys returns the key of each request since the last call.
func (m *mock) takeKeys() (keys []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	keys, m.keys = m.keys, nil
	return keys
}

var scripted = provider.Handler(stub.Choosing(scenario.ScriptForRequest))

// calculating sends the prompt to the calculator, and answers with the result.
var calculating = provider.Handler(stub.Choosing(func(request *wire.Request) *script.Script {
	arguments, _ := json.Marshal(map[string]string{"expression": request.TextOf(wire.User)})
	return &script.Script{
		Replies: []script.Reply{{Calls: []script.Call{{Name: "calculator", Arguments: string(arguments)}}}},
		Answer:  "It is {{results}}",
	}
}))

const markup = `<img src=x onerror="document.title='ran'">`

var echoingKey = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
	provider.WriteError(w, http.StatusUnauthorized,
		"Incorrect API key "+markup+" "+r.Header.Get("Authorization")+" "+r.Header.Get("X-Team"))
})

// stalling calls a tool, and then holds the next request until its client leaves. It tells of both.
func stalling(held, left chan<- struct{}) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if !strings.Contains(string(body), "tool_call_id") {
			r.Body = io.NopCloser(strings.NewReader(string(body)))
			scripted.ServeHTTP(w, r)
			return
		}
		held <- struct{}{}
		<-r.Context().Done()
		left <- struct{}{}
	})
}
