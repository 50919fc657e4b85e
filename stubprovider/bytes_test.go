package stubprovider_test

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"gotest.tools/v3/golden"

	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/stubprovider"
)

// The first reply has text, a call with arguments and one without. The second is the answer.
const script = `
prompt: Go.
turns:
  - text: "Grüße \"🙂\"\n"
    calls: [{name: calculator, arguments: {expression: 12 * 34}}, {name: now_utc}]
`

const (
	question = `{"role":"user","content":"Go."}`
	// history breaks as many demands as one history can.
	history = question + `,{"role":"assistant","content":null,"x":1,"tool_calls":[{"id":"call_t1n1",` +
		`"function":{"name":"calculator","arguments":"{"}}]},` +
		`{"role":"assistant","content":"","tool_calls":[{"id":"call_t1n2","function":{"name":"now_utc",` +
		`"arguments":"{}"}}]},` +
		`{"role":"tool","tool_call_id":"call_t1n1","content":[{"type":"text","text":"408"}]},{"role":"assistant",` +
		`"tool_calls":[]}`
)

var dateHeader = regexp.MustCompile(`Date: .*\r\n`)

// replies returns the stub's replies to both turns in both modes, as they stand on the connection:
// with the headers, and with a stream's chunk sizes, which show where each write ends.
func replies(t *testing.T, scenario string) (raw []string) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "pinned.yaml")
	require.NoError(t, os.WriteFile(file, []byte(script+scenario), 0o600))
	server, err := stubprovider.StartScenario(file)
	require.NoError(t, err)
	defer func() { require.NoError(t, server.Close()) }()
	base, err := url.Parse(server.URL)
	require.NoError(t, err)
	for _, stream := range []bool{false, true} {
		for _, messages := range []string{question, history} {
			body := fmt.Sprintf(
				`{"stream":%t,"stream_options":{"include_usage":true},"max_tokens":1,"max_completion_tokens":1,`+
					`"reasoning_effort":"low","tool_choice":"required","messages":[%s]}`, stream, messages)
			connection, err := net.Dial("tcp", base.Host)
			require.NoError(t, err)
			_, err = fmt.Fprintf(connection,
				"POST /v1/chat/completions HTTP/1.1\r\nHost: stub\r\nContent-Length: %d\r\n\r\n%s", len(body), body)
			require.NoError(t, err)
			// The stub takes this for a client that has left, so a stall ends too.
			require.NoError(t, connection.(*net.TCPConn).CloseWrite())
			reply, _ := io.ReadAll(connection)
			require.NoError(t, connection.Close())
			raw = append(raw, dateHeader.ReplaceAllString(string(reply), ""))
		}
	}
	return raw
}

func TestTheStubsBytes(t *testing.T) {
	plain := strings.ReplaceAll(strings.Join(replies(t, ""), "\n\n"), "\r\n", "\n")
	golden.Assert(t, plain, "plain-replies.txt")

	scenarios := []string{
		"delivery: {piece: 1}", "delivery: {bytes: 500}", "delivery: {key_order: 3}", "delivery: {ascii: true}",
	}
	dialects, faults, demands := apis.Parts(apis.Default)
	for kind, names := range map[string][]string{"dialects": dialects, "faults": faults, "demands": demands} {
		for _, name := range names {
			if kind == "faults" {
				name = fmt.Sprintf("%s, {name: %[1]s, turn: 2}", name)
			}
			scenarios = append(scenarios, kind+": ["+name+"]")
		}
	}
	var lines []string
	for _, scenario := range scenarios {
		line, _, _ := strings.Cut(strings.NewReplacer("[", "", "]", "").Replace(scenario), ",")
		for _, reply := range replies(t, scenario) {
			line += fmt.Sprintf(" %.3x", sha256.Sum256([]byte(reply)))
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	golden.Assert(t, strings.Join(lines, "\n")+"\n", "bytes.txt")
}
