package main

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gotest.tools/v3/icmd"

	"github.com/relay/relay/internal/base/testenv"
)

// capped runs relay with a cap on its memory and time, and checks that it leaves no temporary file.
func capped(t *testing.T, args ...string) *icmd.Result {
	t.Helper()
	scratch := t.TempDir()
	// -d limits the memory that is really used; Go reserves far more address space than that.
	words := append([]string{"-c", `ulimit -d 1000000 && exec "$@"`, "sh", testenv.Relay(t)}, args...)
	result := icmd.RunCmd(icmd.Command("sh", words...), icmd.Dir(scratch), icmd.WithTimeout(time.Minute),
		icmd.WithEnv("TMPDIR="+scratch))
	require.False(t, result.Timeout, "it did not end")
	left, err := os.ReadDir(scratch)
	require.NoError(t, err)
	assert.Empty(t, left)
	return result
}

func repeat(w io.Writer, text string) {
	block := []byte(strings.Repeat(text, 256))
	for err := error(nil); err == nil; {
		_, err = w.Write(block)
	}
}

func TestAProviderPastALimitIsRefused(t *testing.T) {
	testenv.Slow(t)
	padding := strings.Repeat("x", 2000)
	call := `{"id":"a","type":"function","function":{"name":"now_utc","arguments":"{}"}}`
	for name, c := range map[string]struct {
		flags, want string
		provider    http.HandlerFunc
	}{
		"an endless stream": {"--stream", "larger than 64 MiB", func(w http.ResponseWriter, _ *http.Request) {
			repeat(w, strings.Repeat(": "+padding+"\n", 8)+`data: {"choices":[{"delta":{"content":"more "}}]}`+"\n\n")
		}},
		"a gzip bomb": {"", "larger than 64 MiB", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			zipper, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
			_, _ = io.WriteString(zipper, `{"id":"`)
			repeat(zipper, padding)
		}},
		"a huge event": {"--stream", "larger than 16 MiB", func(w http.ResponseWriter, _ *http.Request) {
			_, _ = fmt.Fprintf(w, "data: {\"id\":%q}\n\n", strings.Repeat("x", 17<<20))
		}},
		"too many calls": {"", "more than 1024 calls", func(w http.ResponseWriter, _ *http.Request) {
			_, _ = fmt.Fprintf(w, `{"choices":[{"message":{"role":"assistant","tool_calls":[%s%s]}}]}`,
				strings.Repeat(call+",", 2000), call)
		}},
		"deep JSON": {"", "max depth", func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, `{"choices":`+strings.Repeat("[", 1<<20))
		}},
		"a stall before the headers": {"--timeout=1s", "Raise --timeout", func(_ http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			<-r.Context().Done()
		}},
		"a stall after the headers": {"--timeout=1s --stream", "Raise --timeout",
			func(w http.ResponseWriter, r *http.Request) {
				_, _ = io.Copy(io.Discard, r.Body)
				w.(http.Flusher).Flush()
				<-r.Context().Done()
			}},
	} {
		t.Run(name, func(t *testing.T) {
			provider := httptest.NewServer(c.provider)
			defer provider.Close()
			result := capped(t,
				strings.Fields("run parallel --isolated --model m --base-url "+provider.URL+"/v1 "+c.flags)...)
			assert.Equal(t, 1, result.ExitCode, result.Stderr())
			assert.Contains(t, strings.Join(strings.Fields(result.Combined()), " "), c.want)
		})
	}
}

func TestAFullDiskIsReported(t *testing.T) {
	for _, args := range []string{
		"run fetch --html /dev/full", "run fetch --record /dev/full",
		"matrix --path hardened --scenario one-call --markdown /dev/full",
	} {
		result := capped(t, strings.Fields(args)...)
		assert.Equal(t, 2, result.ExitCode, args)
		assert.Contains(t, result.Stderr(), syscall.ENOSPC.Error(), args)
		assert.Contains(t, result.Stdout(), "pass", "the result must not be lost with the file")
	}
}

func TestARunPastALimitEndsWithAMessage(t *testing.T) {
	testenv.Slow(t)
	const tool = "prompt: Go\ntools: [{name: t, result: '%s'}]\nturns: [{calls: [%s]}]"
	fillers := func(n int) string { return strings.Repeat("{{filler}}", n) }
	deep := `{name: t, arguments: '{"a":` + strings.Repeat("[", 9000) + strings.Repeat("]", 9000) + `}'}`
	for name, c := range map[string]struct{ scenario, flags, want string }{
		"no end": {"script: never-stops", "--max-model-calls 0", "together larger than 64 MiB"},
		"much filler": {
			"prompt: Go\nanswer: '" + fillers(8000) + "'", "", "s.yaml:2: this text's {{filler}} stand for 1000 MiB",
		},
		"filler in calls": {
			fmt.Sprintf(tool, "ok", strings.Repeat(`{name: t, arguments: {a: '`+fillers(8)+`'}},`, 1000)), "",
			"reply 1 of the scenario is larger than 16 MiB",
		},
		"filler in chunks": {"prompt: Go\nanswer: '" + fillers(100) + "'", "--stream", "more than 200000 chunks"},
		"results multiplied": {
			fmt.Sprintf(tool, fillers(1), "{name: t}") + "\nanswer: '" + strings.Repeat("{{results}}", 8000) + "'", "",
			"reply 2 of the scenario is larger",
		},
		"deep arguments": {fmt.Sprintf(tool, "ok", deep), "", "nested more than 1000 deep"},
	} {
		t.Run(name, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "s.yaml")
			require.NoError(t, os.WriteFile(file, []byte(c.scenario), 0o600))
			result := capped(t, append([]string{"run", file, "--json"}, strings.Fields(c.flags)...)...)
			assert.NotZero(t, result.ExitCode)
			assert.Contains(t, result.Stderr(), c.want)
		})
	}
}

func TestAClosedStdoutHidesNoFailure(t *testing.T) {
	for args, status := range map[string]int{
		"run --json": 0, "run --json --record /dev/full": 2, "run http-500": 1, "scenarios": 0,
	} {
		reader, writer, err := os.Pipe()
		require.NoError(t, err)
		require.NoError(t, reader.Close())
		var stderr strings.Builder
		command := exec.Command(testenv.Relay(t), strings.Fields(args)...)
		command.Stdout, command.Stderr = writer, &stderr
		_ = command.Run()
		require.NoError(t, writer.Close())
		assert.Equal(t, status, command.ProcessState.ExitCode(), args)
		assert.Equal(t, status != 0, strings.Contains(stderr.String(), "relay: "), args)
	}
}
