package selfbench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

const connections = 16

// serveBareProvider decodes each request, and sends the stub's own bytes, built ahead.
func serveBareProvider() error {
	replies := map[bool][][]byte{false: firstReply(false), true: firstReply(true)}
	return serveForever(func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			Model    string
			Stream   bool
			Messages []struct{ Role, Content string }
			Tools    []struct {
				Function struct {
					Name, Description string
					Parameters        json.RawMessage
				}
			}
		}
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		writeReply(w, replies[request.Stream])
	})
}

// startAimock has it send the same calls in pieces of the same size.
func startAimock(b *testing.B, cli string) string {
	var calls []any
	for _, call := range parallel.Script.Replies[0].Calls {
		calls = append(calls, map[string]any{"name": call.Name, "arguments": call.Arguments})
	}
	fixtures, _ := json.Marshal(map[string]any{"fixtures": []any{map[string]any{
		"match": map[string]any{"userMessage": parallel.Prompt}, "response": map[string]any{"toolCalls": calls},
	}}})
	file := filepath.Join(b.TempDir(), "fixtures.json")
	require.NoError(b, os.WriteFile(file, fixtures, 0o600))
	address, _ := startServer(b, "node", cli, "--host", "127.0.0.1", "--port", "0", "--fixtures", file,
		"--chunk-size", "8")
	return address
}

// dialAll opens the connections, and checks that the server gives the reply that the others do.
func dialAll(b *testing.B, address string, stream bool) (callers []*caller) {
	for range connections {
		callers = append(callers, dial(b, address, requestBody(stream)))
	}
	var body bytes.Buffer
	require.NoError(b, callers[0].call(&body))
	said := apis.Default.Read(http.StatusOK, body.Bytes())
	require.Equal(b, stream, wire.IsStream(body.Bytes()))
	require.Len(b, said.Calls, 2, body.String())
	require.JSONEq(b, parallel.Script.Replies[0].Calls[0].Arguments, said.Calls[0].Arguments)
	return callers
}

// load sends requests, shared evenly among the callers, and returns their rate.
func load(b *testing.B, callers []*caller, requests int) (perSecond float64) {
	var group errgroup.Group
	each, began := requests/len(callers), time.Now()
	for _, c := range callers {
		group.Go(func() (err error) {
			for i := 0; i < each && err == nil; i++ {
				err = c.call(io.Discard)
			}
			return err
		})
	}
	require.NoError(b, group.Wait())
	return float64(each*len(callers)) / time.Since(began).Seconds()
}

func BenchmarkStubThroughput(b *testing.B) {
	const warmups, rounds, requests = 2, 11, 4000
	servers := map[string]string{}
	servers["stub"], _ = startServer(b, testenv.Relay(b), "stub")
	servers["bare"], _ = startServer(b, self(b), "bare")
	if cli := os.Getenv("RELAY_AIMOCK"); cli != "" {
		servers["aimock"] = startAimock(b, cli)
	}
	inBothModes(b, func(b *testing.B, stream bool) {
		rates := map[string][]float64{}
		for round := -warmups; round < rounds; round++ {
			for name, address := range servers {
				// Node closes connections that have been idle for a few seconds.
				callers := dialAll(b, address, stream)
				if rate := load(b, callers, requests); round >= 0 {
					rates[name] = append(rates[name], rate)
				}
				for _, c := range callers {
					require.NoError(b, c.conn.Close())
				}
			}
		}
		report(b, median(rates["stub"]), "requests/s")
		for name := range servers {
			if name != "stub" {
				report(b, median(rates["stub"])/median(rates[name]), "x-"+name)
			}
		}
	})
}

var residentLine = regexp.MustCompile(`VmRSS:\s*(\d+) kB`)

func BenchmarkStubMemory(b *testing.B) {
	address, pid := startServer(b, testenv.Relay(b), "stub")
	resident := func() float64 {
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		if err != nil {
			b.Skip("it reads a process's memory from /proc")
		}
		kib, err := strconv.ParseFloat(string(residentLine.FindSubmatch(status)[1]), 64)
		require.NoError(b, err)
		return kib * 1024
	}
	callers := append(dialAll(b, address, false)[:connections/2], dialAll(b, address, true)[:connections/2]...)
	load(b, callers, 10_000)
	early := resident()
	load(b, callers, 990_000)
	report(b, resident()/early, "x-early")
	report(b, resident()/1e6, "MB")
}
