package selfbench

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/loopback"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/provider/tap"
	"github.com/relay/relay/internal/wire"
)

const key = "sk-a-key-for-the-tap-to-look-for"

func serve(t testing.TB, handler http.Handler) (origin string) {
	server, origin, err := loopback.Serve(handler)
	require.NoError(t, err)
	t.Cleanup(func() { _ = server.Close() })
	return origin
}

func upstream(t testing.TB, origin string) provider.Provider {
	live, err := endpoint.New(origin+"/v1", key, endpoint.CommandLine)
	require.NoError(t, err)
	t.Cleanup(live.Close)
	return live
}

func tapped(t testing.TB, p provider.Provider) (origin string) {
	listener := tap.New(p, tap.Options{})
	t.Cleanup(func() { listener.Close() })
	return serve(t, listener)
}

func post(ctx context.Context, client *http.Client, origin string, body []byte) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, origin+"/v1/chat/completions",
		bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	return client.Do(request)
}

// serveReplayingProvider does nothing but the round trip. Under /stream, it streams.
func serveReplayingProvider() error {
	replies := map[bool][][]byte{false: firstReply(false), true: firstReply(true)}
	return serveForever(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		writeReply(w, replies[strings.HasPrefix(r.URL.Path, "/stream")])
	})
}

// callTimes returns the median time of a call, read to its end, at each origin.
func callTimes(b *testing.B, body []byte, origins ...string) (medians []float64) {
	const rounds, inARow = 200, 25
	client := &http.Client{Transport: &http.Transport{}}
	defer client.CloseIdleConnections()
	times := make([][]float64, len(origins))
	for range rounds {
		for _, i := range rand.Perm(len(origins)) {
			for range inARow {
				began := time.Now()
				response, err := post(b.Context(), client, origins[i], body)
				require.NoError(b, err)
				_, err = io.Copy(io.Discard, response.Body)
				times[i] = append(times[i], time.Since(began).Seconds())
				require.NoError(b, err)
				require.NoError(b, response.Body.Close())
				require.Equal(b, http.StatusOK, response.StatusCode)
			}
		}
	}
	for _, taken := range times {
		medians = append(medians, median(taken))
	}
	return medians
}

// The tap hands a call to the stub inside its own process, and to a live provider over a second connection.
func BenchmarkTapDelay(b *testing.B) {
	inBothModes(b, func(b *testing.B, stream bool) {
		address, _ := startServer(b, self(b), "replaying")
		bare := "http://" + address + map[bool]string{true: "/stream"}[stream]
		scripted := stub.Always(&parallel.Script)
		times := callTimes(b, requestBody(stream), bare, tapped(b, upstream(b, bare)),
			serve(b, provider.Handler(scripted)), tapped(b, scripted))
		report(b, (times[1]-times[0])/times[0], "trips-live")
		report(b, (times[1]-times[0])*1e6, "us-live")
		report(b, (times[3]-times[2])/times[0], "trips-stub")
	})
}

// heldBack counts the chunks that did not reach the client before the next was due.
// The provider sends the next only when the last has arrived, or after patience.
func heldBack(t testing.TB, text string, chunks int, patience time.Duration, between func(origin string) string) int {
	event := []byte(`data: {"choices":[{"delta":{"content":"` + text + `"}}]}` + "\n\n")
	arrived := make([]chan struct{}, chunks)
	for i := range arrived {
		arrived[i] = make(chan struct{})
	}
	var held atomic.Int64
	provider := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		for i := range chunks {
			writeReply(w, [][]byte{event, nil})
			select {
			case <-arrived[i]:
			case <-time.After(patience):
				held.Add(1)
			}
		}
	}))
	client := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := post(t.Context(), client, between(provider), requestBody(true))
	require.NoError(t, err)
	defer func() { _ = response.Body.Close() }()
	for i := range chunks {
		got := make([]byte, len(event))
		_, err := io.ReadFull(response.Body, got)
		require.NoError(t, err)
		require.Equal(t, event, got, fmt.Sprint("chunk ", i))
		close(arrived[i])
	}
	return int(held.Load())
}

// The text ends in as much of the key as may pass without a wait.
func BenchmarkTapHoldsBack(b *testing.B) {
	report(b, float64(heldBack(b, "a ri"+key[:3], 1000, time.Second,
		func(origin string) string { return tapped(b, upstream(b, origin)) })), "chunks")
}

type unflushed struct{ http.ResponseWriter }

func TestHeldBackSeesAProxyThatDoesNotFlush(t *testing.T) {
	buffering := func(origin string) string {
		proxy := provider.Handler(upstream(t, origin))
		return serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			proxy.ServeHTTP(unflushed{w}, r)
		}))
	}
	require.Equal(t, 3, heldBack(t, "text", 3, 10*time.Millisecond, buffering))
}

func TestEachChunkThatMayBeginTheKeyWaitsForTheNext(t *testing.T) {
	require.Equal(t, 3, heldBack(t, key[:4], 3, 10*time.Millisecond, func(origin string) string {
		return tapped(t, upstream(t, origin))
	}))
}

func TestTheLastChunkDoesNotWaitForTheTapToReadTheReply(t *testing.T) {
	// This size leaves the provider in one write, together with the end of the body.
	last := []byte(": " + strings.Repeat("x", 3000) + "\n\ndata: [DONE]\n\n")
	provider := serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(last) }))
	ctx, arrived := context.WithTimeout(t.Context(), 20*time.Second)
	listener := tap.New(upstream(t, provider), tap.Options{Notify: func(int, wire.Exchange) { <-ctx.Done() }})
	defer listener.Close()
	defer arrived()
	response, err := post(ctx, &http.Client{
		Transport: &http.Transport{DisableKeepAlives: true},
	}, serve(t, listener), requestBody(true))
	require.NoError(t, err)
	defer func() { _ = response.Body.Close() }()
	_, err = io.ReadFull(response.Body, make([]byte, len(last)))
	require.NoError(t, err)
	require.NoError(t, ctx.Err())
}
