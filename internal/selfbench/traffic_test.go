package selfbench

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// parallel is the task whose first reply the servers send: two calls, in a dozen chunks if streamed.
var parallel = scenario.Tasks()[0]

// requestBody is a first request as a loop sends it, with any further messages.
func requestBody(stream bool, history ...any) []byte {
	body := map[string]any{"model": "stub", "max_tokens": 1024, "messages": append([]any{
		map[string]any{"role": "system", "content": spec.Defaults().System},
		map[string]any{"role": "user", "content": parallel.Prompt},
	}, history...)}
	var tools []any
	for _, tool := range spec.Tools() {
		tools = append(tools, map[string]any{"type": "function", "function": tool})
	}
	if body["tools"] = tools; stream {
		body["stream"], body["stream_options"] = true, map[string]any{"include_usage": true}
	}
	data, _ := json.Marshal(body)
	return data
}

// writeReply flushes each event of a stream, as a provider does.
func writeReply(w http.ResponseWriter, pieces [][]byte) {
	if len(pieces) == 1 {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(pieces[0])
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	flusher := http.NewResponseController(w)
	for _, piece := range pieces {
		_, _ = w.Write(piece)
		_ = flusher.Flush()
	}
}

func events(body []byte) [][]byte {
	return bytes.SplitAfterN(body, []byte("\n\n"), max(1, bytes.Count(body, []byte("\n\n"))))
}

// firstReply is what the stub sends to requestBody, in its pieces.
func firstReply(stream bool) [][]byte {
	return events(parallel.Script.Spell(wire.Parse(apis.Default, requestBody(stream)), 1).Body)
}

// A caller repeats one request on one connection. It is leaner than http.Client,
// because what the load costs makes every server look more alike.
type caller struct {
	conn    net.Conn
	replies *bufio.Reader
	request []byte
}

func dial(b *testing.B, address string, body []byte) *caller {
	conn, err := net.Dial("tcp", address)
	require.NoError(b, err)
	b.Cleanup(func() { _ = conn.Close() })
	require.NoError(b, conn.SetDeadline(time.Now().Add(20*time.Minute)))
	const head = "POST /v1/chat/completions HTTP/1.1\r\nHost: %s\r\nContent-Type: application/json\r\n" +
		"Content-Length: %d\r\n\r\n%s"
	return &caller{conn, bufio.NewReaderSize(conn, 16<<10), fmt.Appendf(nil, head, address, len(body), body)}
}

func (c *caller) call(into io.Writer) error {
	if _, err := c.conn.Write(c.request); err != nil {
		return err
	}
	response, err := http.ReadResponse(c.replies, nil)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %s", response.Status)
	}
	_, err = io.Copy(into, response.Body)
	return err
}
