package main

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/converse"
)

const liveSession = "s3ssion-0123456789-zyxwvutsrq"

// awsUser has credentials that only the environment gives, so that nothing is looked up.
var awsUser = []string{
	"AWS_ACCESS_KEY_ID=AKIAEXAMPLE0123456789", "AWS_SECRET_ACCESS_KEY=" + liveKey, "AWS_SESSION_TOKEN=" + liveSession,
	"AWS_REGION=eu-west-1", "AWS_EC2_METADATA_DISABLED=true",
}

// standIn serves as a live provider, and returns the first request that it got.
func standIn(t *testing.T, answer stub.Func) (origin string, first func() *http.Request) {
	var once sync.Once
	var got *http.Request
	handler := provider.Handler(answer)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		once.Do(func() { got = r.Clone(t.Context()) })
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL, func() *http.Request { once.Do(func() {}); return got }
}

func TestALiveProviderGetsItsRouteAndItsCredentials(t *testing.T) {
	t.Parallel()
	const geminiRoute = "/v1beta/models/m:streamGenerateContent?alt=sse"
	for name, c := range map[string]struct {
		flags, base        string
		env                []string
		route, header, has string
	}{
		"a Gemini key": {
			"--api gemini", "", []string{"RELAY_API_KEY=" + liveKey}, geminiRoute, "X-Goog-Api-Key", "^" + liveKey,
		},
		"Gemini's preset": {
			"--provider gemini --api gemini", "/v1beta/openai", []string{"RELAY_API_KEY=" + liveKey},
			geminiRoute, "X-Goog-Api-Key", "^" + liveKey,
		},
		"Vertex": {
			"--api gemini --key-header Authorization", "/v1/projects/p/locations/l/publishers/google",
			[]string{"RELAY_API_KEY=" + liveKey},
			"/v1/projects/p/locations/l/publishers/google/models/m:streamGenerateContent?alt=sse",
			"Authorization", "^Bearer " + liveKey,
		},
		"Bedrock's token": {
			"--provider bedrock", "", append([]string{"AWS_BEARER_TOKEN_BEDROCK=" + liveKey}, awsUser...),
			"/model/m/converse-stream", "Authorization", "^Bearer " + liveKey,
		},
		"AWS credentials": {
			"--provider bedrock", "", awsUser, "/model/m/converse-stream", "Authorization",
			`^AWS4-HMAC-SHA256 Credential=AKIAEXAMPLE0123456789/\d+/eu-west-1/bedrock/aws4_request`,
		},
		"no signature for a host that was not called Bedrock": {
			"--api converse", "", awsUser, "/model/m/converse-stream", "Authorization", "^$",
		},
	} {
		t.Run(name, func(t *testing.T) {
			origin, first := standIn(t, stub.Choosing(scenario.ScriptForRequest))
			relay := installAlone(t)
			relay.env = append(relay.env, c.env...)
			args := strings.Fields("run parallel --stream --path hardened --model m " + c.flags)
			run := relay.comparison(0, append(args, "--base-url", origin+c.base)...).Runs[0]
			assert.Equal(t, record.Pass, run.Verdict)
			assert.Contains(t, run.Answer, "78666")
			assert.Equal(t, c.route, first().URL.RequestURI())
			assert.Regexp(t, c.has, first().Header.Get(c.header))
		})
	}
}

func TestBedrockSaysWhatItLacks(t *testing.T) {
	t.Parallel()
	origin, first := standIn(t, stub.Choosing(scenario.ScriptForRequest))
	relay, args := installAlone(t), strings.Fields("run parallel --path hardened --model m --provider bedrock")
	relay.env = append(relay.env, "AWS_EC2_METADATA_DISABLED=true", "HOME="+t.TempDir())
	assert.Contains(t, relay.run(2, args...).Stderr(), "set AWS_REGION")

	relay.env = append(relay.env, "AWS_REGION=eu-west-1")
	assert.Contains(t, relay.run(1, append(args, "--base-url", origin, "--json")...).Stdout(), "AWS_ACCESS_KEY_ID")
	assert.Nil(t, first(), "an unsigned request was sent")
	assert.Contains(t, relay.run(2, "models", "--provider", "bedrock", "--base-url", origin).Stderr(),
		"no list of models")
}

func TestASecretInFramesIsHiddenAndTheFramesStaySound(t *testing.T) {
	t.Parallel()
	// Pieces of eight characters spread it over frames.
	origin, _ := standIn(t, stub.Always(&script.Script{Answer: "Your token: " + liveSession + ". Bye."}))
	relay := installAlone(t)
	relay.env = append(relay.env, awsUser...)
	run := relay.comparison(0, "run", "--prompt", "Hi", "--stream", "--path", "hardened", "--model", "m",
		"--provider", "bedrock", "--base-url", origin, "--record", "saved.json").Runs[0]
	assert.Equal(t, "Your token: "+secret.Hidden+". Bye.", run.Answer, run.Error)
	saved, err := os.ReadFile(filepath.Join(relay.dir, "saved.json"))
	require.NoError(t, err)
	assert.NotRegexp(t, "s3ss|ion-0123|456789-z|yxwvutsr", string(saved))
	assert.Equal(t, run.Answer,
		replayed(t, filepath.Join(relay.dir, "saved.json"), "--path", "hardened").Runs[0].Answer)
}

func TestFramesSurviveABugReportAndAProxysRecording(t *testing.T) {
	t.Parallel()
	const route, asked = "/model/a.b-v1%3A0/converse-stream", `{"messages":[{"role":"user","content":[{"text":"Hi"}]}]}`
	played := &script.Script{Answer: "Grüße 🙂"}
	frames := played.Spell(wire.ParseAt(converse.API{}, route, []byte(asked)), 1).Body
	origin, _ := standIn(t, stub.Always(played))
	folder := t.TempDir()
	baseURL, kill := serving(t, "stub", "--upstream", origin, "--record", filepath.Join(folder, "proxy.json"))
	// Over HTTP/2 without TLS, as AWS's JavaScript SDK asks.
	transport := &http.Transport{Protocols: new(http.Protocols)}
	transport.Protocols.SetUnencryptedHTTP2(true)
	defer transport.CloseIdleConnections()
	response, err := (&http.Client{Transport: transport}).Post(baseURL+route, "", bytes.NewBufferString(asked))
	require.NoError(t, err)
	got, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	kill()
	assert.Equal(t, frames, got)

	require.NoError(t, os.WriteFile(filepath.Join(folder, "reply.bin"), frames, 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "reply.sse"), converse.API{}.Info().Text(frames), 0o600))
	for _, file := range []string{"proxy.json", "reply.bin", "reply.sse"} {
		run := replayed(t, filepath.Join(folder, file), "--path", "hardened").Runs[0]
		assert.Equal(t, played.Answer, run.Answer, file)
		assert.Equal(t, frames, converse.API{}.Info().Bytes([]byte(run.Wire[0].Reply)), file)
	}
}
