package released_test

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"gotest.tools/v3/icmd"

	"github.com/relay/relay/internal/base/testenv"
)

// relay runs the binary, which must exit with 0, and returns its stdout.
func relay(t *testing.T, args ...string) string {
	t.Helper()
	result := icmd.RunCommand(testenv.Relay(t), args...)
	require.Zero(t, result.ExitCode, result)
	return result.Stdout()
}

// serve starts a command that prints its URL first, and ends it with the test.
func serve(t *testing.T, args ...string) (url string) {
	t.Helper()
	command := exec.Command(testenv.Relay(t), args...)
	stdout, err := command.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	t.Cleanup(func() { _, _ = command.Process.Kill(), command.Wait() })
	url, err = bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err)
	return strings.TrimSpace(url)
}

var (
	commandInHelp  = regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Z]`)
	flagInHelp     = regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[\w\[\]-]+)(=?)\S*?(,\.\.\.)?(?: |$)`)
	argumentInHelp = regexp.MustCompile(`(?m)^  (\[?<\w+>(?: \.\.\.)?\]?)  `)
)

func TestFlags(t *testing.T) {
	var lines []string
	for _, command := range commandInHelp.FindAllStringSubmatch(relay(t, "--help"), -1) {
		// The examples come first, and may hold lines that start with a flag.
		help := relay(t, command[1], "--help")
		for _, argument := range argumentInHelp.FindAllStringSubmatch(help, -1) {
			lines = append(lines, command[1]+" "+argument[1])
		}
		for _, flag := range flagInHelp.FindAllStringSubmatch(help[strings.Index(help, "\nFlags:"):], -1) {
			lines = append(lines, command[1]+" "+flag[1]+flag[2]+flag[3])
		}
	}
	keepsLines(t, "flags.txt", lines)
}

func TestRoutes(t *testing.T) {
	site, stub := serve(t, "serve", "--listen", ":0"), serve(t, "stub")
	const task = `{"task":"parallel"}`
	var lines []string
	for _, route := range []struct{ address, body string }{
		{site + "/", ""}, {site + "/health", ""}, {site + "/tasks", ""}, {site + "/tools", ""}, {site + "/paths", ""},
		{site + "/providers", ""}, {site + "/loc", ""}, {site + "/source?file=handrolled/loop.go", ""},
		{site + "/matrix?path=handrolled&scenario=one-call", ""},
		{site + "/matrix?path=handrolled&scenario=one-call&steps", ""}, {site + "/cost?path=nothing", ""},
		{site + "/models", `{"base_url":"` + stub + `"}`}, {site + "/nothing", ""},
		{site + "/run/both", task}, {site + "/run/handrolled", task}, {site + "/run/both?html", task},
		{site + "/run/both?steps", task}, {site + "/run/both?steps&html", task},
		{stub + "/models", ""}, {stub + "/chat/completions", `{"messages":[{"role":"user","content":"Hi"}]}`},
	} {
		method := map[bool]string{true: http.MethodGet, false: http.MethodPost}[route.body == ""]
		request, err := http.NewRequestWithContext(t.Context(), method, route.address, strings.NewReader(route.body))
		require.NoError(t, err)
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		name := method + " " + request.URL.RequestURI()
		lines = append(lines, fmt.Sprint(name, " gives ", response.StatusCode, " ",
			response.Header.Get("Content-Type")))
		for _, key := range topLevelKeys(response.Body) {
			lines = append(lines, name+" has "+key)
		}
		// Only one matrix or bench runs at a time, and it ends with its reply.
		_, err = io.Copy(io.Discard, response.Body)
		require.NoError(t, errors.Join(err, response.Body.Close()))
	}
	keepsLines(t, "routes.txt", lines)
}

// topLevelKeys returns the keys of each JSON object in a reply.
func topLevelKeys(body io.Reader) (keys []string) {
	for decoder := json.NewDecoder(body); ; {
		var fields map[string]json.RawMessage
		if decoder.Decode(&fields) != nil {
			return keys
		}
		for key := range fields {
			keys = append(keys, key)
		}
	}
}

func getJSON(t *testing.T, url string, into any) {
	t.Helper()
	response, err := http.Get(url)
	require.NoError(t, err)
	require.NoError(t, json.NewDecoder(response.Body).Decode(into))
	require.NoError(t, response.Body.Close())
}
