package main

import (
	"bytes"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/study/grade"
)

const gatewayKey, teamToken = "key-of-the-gateway", "token-of-the-team"

// proxyTo returns the flags for a gateway that wants a key and a header. While lossy is set, it drops strict mode,
// and tells the provider both secrets.
func proxyTo(t *testing.T, lossy *atomic.Bool) []string {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, free.Close())
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: free.Addr().String()})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Api-Key") != gatewayKey || r.Header.Get("X-Team") != teamToken {
			http.Error(w, "who are you?", http.StatusUnauthorized)
			return
		}
		body, _ := io.ReadAll(r.Body)
		if lossy.Load() {
			body = bytes.ReplaceAll(body, []byte(`"strict":true`), []byte(`"by":"`+gatewayKey+` `+teamToken+`"`))
		}
		r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return []string{
		"grade", "--listen", free.Addr().String(), "--gateway", server.URL + "/v1", "--api", "messages",
		"--header", "X-Team: " + teamToken, "--scenario", "one-call", "--scenario", "strict-tools",
	}
}

func TestAGatewayHasTheGateBaselineAndReportsOfAnyGrade(t *testing.T) {
	var lossy atomic.Bool
	relay, flags := installAlone(t), proxyTo(t, &lossy)
	with := func(status int, more ...string) string {
		return relay.run(status, append(flags, more...)...).Combined()
	}
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(relay.dir, name))
		require.NoError(t, err)
		return string(data)
	}
	assert.Contains(t, with(2), "RELAY_API_KEY")
	relay.env = append(relay.env, "RELAY_API_KEY="+gatewayKey)
	assert.Contains(t, with(0), "(messages to messages): 4 pass")

	lossy.Store(true)
	report := with(1, "--junit", "j.xml", "--html", "p.html")
	for _, want := range []string{
		"strict-tools (JSON): silent, lost-setting", "the gateway dropped strict mode", "the client sent:",
		`"strict":true`, "the provider got:",
		"--header 'X-Team: [key hidden]' --stream=false --scenario strict-tools\n",
	} {
		assert.Contains(t, report, want)
	}
	assert.Contains(t, read("j.xml"), `name="strict-tools (streamed)"`)
	assert.Contains(t, read("j.xml"), "the provider got:")
	assert.Contains(t, read("p.html"), "Request 1, on the side of the provider")

	asJSON := relay.run(1, append(flags, "--json")...).Stdout()
	var result grade.Result
	require.NoError(t, json.Unmarshal([]byte(asJSON), &result))
	assert.Equal(t, "messages", result.ProviderAPI)
	assert.Len(t, result.Cells[2].Evidence.Wire, 4, "two requests, on both sides")
	for _, output := range []string{report, asJSON, read("j.xml"), read("p.html")} {
		assert.NotContains(t, output, gatewayKey)
		assert.NotContains(t, output, teamToken)
	}

	with(0, "--baseline", "known.yaml", "--update")
	assert.Contains(t, read("known.yaml"), "provider_api: messages\nfailures:\n  strict-tools (JSON): silent\n")
	assert.NotContains(t, with(0, "--baseline", "known.yaml"), "warning")
	lossy.Store(false)
	assert.Contains(t, with(1, "--baseline", "known.yaml"), "it now passes")

	require.NoError(t, os.WriteFile(filepath.Join(relay.dir, "agent.yaml"), []byte("format: 3\napi: messages\n"),
		0o600))
	assert.Contains(t, with(2, "--baseline", "agent.yaml"), "is of an agent, and this is a gateway")
}

func TestTheFlagsOfAGatewayAndOfAnAgentDoNotMix(t *testing.T) {
	relay := installAlone(t)
	const gateway = "grade --gateway 127.0.0.1:9 --listen 127.0.0.1:9 "
	for line, want := range map[string]string{
		gateway + "-- agent":                        "drop the command",
		gateway + "--mcp":                           "--mcp is for an agent",
		gateway + "--logs l.jsonl":                  "--logs is for an agent",
		gateway + "--api mesages":                   `"messages"`,
		gateway + "--scenario strict-tool":          `"strict-tools"`,
		"grade --gateway 127.0.0.1:9":               "needs --listen",
		"grade --gateway x --listen 0.0.0.0:8099":   "loopback",
		"grade --api messages -- agent":             "--api is for a gateway",
		"grade --stream=false --call f={} -- agent": "--stream is for a gateway",
	} {
		assert.Contains(t, relay.run(2, strings.Fields(line)...).Stderr(), want, line)
	}
}
