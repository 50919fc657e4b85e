package recording

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

const (
	request = `{"messages":[{"role":"user","content":"Hi"}]}`
	whole   = `{"choices":[{"message":{"content":"Grüß dich"},"finish_reason":"stop"}]}`
	events  = "data: {\"choices\":[{\"delta\":{\"content\":\"Grüß\"}}]}\n\ndata: " +
		"{\"choices\":[{\"delta\":{},\"finish_reason\":\"stop\"}]}\n\ndata: [DONE]\n\n"
)

func packed[W io.WriteCloser](writer func(io.Writer) W, text string) string {
	var out bytes.Buffer
	w := writer(&out)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return out.String()
}

func rawDeflate(text string) string {
	wrapped := packed(zlib.NewWriter, text)
	return wrapped[2 : len(wrapped)-4]
}

func TestWhatIsNotDeflateIsCalledDamaged(t *testing.T) {
	_, err := decompress([]byte("\xff\xff\xff"), "deflate", 100)
	assert.ErrorContains(t, err, "cut or damaged")
}

func inBase64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func inUTF16(order binary.ByteOrder, text string) string {
	data, _ := binary.Append(nil, order, utf16.Encode([]rune(text)))
	return string(data)
}

func vcrpy(response string) string {
	return "interactions:\n- request: {method: POST, uri: 'https://llm.test/v1/chat/completions?key=secret', body: '" +
		request + "'}\n  response: " + response + "\n"
}

var cassettes = map[string]struct{ file, kind string }{
	"go-vcr": {"version: 2\ninteractions:\n- request: {method: GET, url: 'https://llm.test/v1/models'}\n  response: " +
		"{code: 200, body: '{}'}\n" +
		"- request: {method: POST, url: 'https://llm.test/v1/chat/completions', body: '" + request +
		"'}\n  response: {code: 200, status: 200 OK, body: '" + whole + "'}\n", "go-vcr"},
	"Ruby": {"http_interactions:\n- request: {method: post, uri: " +
		"'https://llm.test/v1/chat/completions', body: {string: '" + request + "'}}\n" +
		"  response: {status: {code: 200}, body: {string: !binary " + inBase64(whole) + "}}\n", "Ruby VCR"},
	"Ruby as JSON": {fmt.Sprintf(`{"http_interactions":[{"request":{"method":"post",`+
		`"uri":"https://llm.test/v1/chat/completions","body":{"string":%q}},`+
		`"response":{"status":{"code":200},"body":{"base64_string":%q}}}]}`, request, inBase64(whole)), "Ruby VCR"},
	"gzip": {
		vcrpy("{status: {code: 200}, body: {string: !!binary " + inBase64(packed(gzip.NewWriter, whole)) + "}}"),
		"vcrpy",
	},
	"deflate": {
		vcrpy("{status: {code: 200}, headers: {content-encoding: [deflate]}, body: {string: !!binary " +
			inBase64(packed(zlib.NewWriter, whole)) + "}}"), "vcrpy",
	},
	"deflate without its header and checksum": {
		vcrpy("{status: {code: 200}, headers: {content-encoding: [deflate]}, body: {string: !!binary " +
			inBase64(rawDeflate(whole)) + "}}"), "vcrpy",
	},
	"already decoded": {
		vcrpy("{status: {code: 200}, headers: {Content-Encoding: [br]}, body: {string: '" + whole + "'}}"), "vcrpy",
	},
	"httpx": {vcrpy("{status_code: 200, content: '" + whole + "'}"), "vcrpy"},
	"parsed": {
		vcrpy("{status: {code: 200}, parsed_body: {choices: [{message: {content: Grüß dich}, finish_reason: stop}]}}"),
		"vcrpy",
	},
}

func TestCassettes(t *testing.T) {
	for name, c := range cassettes {
		for _, file := range []string{
			c.file, "```yaml\n" + c.file + "\n```", "\uFEFF" + strings.ReplaceAll(c.file, "\n", "\r\n"),
			inUTF16(binary.LittleEndian, "\uFEFF"+c.file),
		} {
			r, err := Read("f", []byte(file), Options{})
			require.NoError(t, err, name)
			assert.Equal(t, c.kind+" cassette", r.Kind, name)
			assert.Equal(t, "llm.test/v1", r.Provider, name)
			assert.Equal(t, []Exchange{
				{API: apis.Default, Request: request, Status: 200, ContentType: "application/json", Reply: whole},
			}, r.Exchanges, name)
		}
	}
}

var (
	squeezed = strings.ReplaceAll(events, "\n\n", "\n")
	crlf     = strings.ReplaceAll(events, "\n", "\r\n")
	bodies   = map[string]struct {
		file, want, note string
		options          Options
		status           int
	}{
		"JSON":   {file: "\n " + whole, want: "\n " + whole},
		"stream": {file: events, want: events},
		"CRLF":   {file: crlf, want: crlf},
		"not UTF-8": {
			file: strings.Replace(events, "ü", "\xfc", 1), want: strings.Replace(events, "ü", "\xfc", 1),
		},
		"gzip":          {file: packed(gzip.NewWriter, events), want: events},
		"BOM":           {file: "\uFEFF" + events, want: events, note: "byte order mark"},
		"BOM, verbatim": {file: "\uFEFF" + events, want: "\uFEFF" + events, options: Options{Verbatim: true}},
		"UTF-16":        {file: inUTF16(binary.BigEndian, "\uFEFF"+events), want: events, note: "UTF-16"},
		"fenced":        {file: "```text\n" + events + "```\n", want: events, note: "code fence"},
		"indented": {
			file: "    " + strings.ReplaceAll(events, "\n", "\n    "), want: events, note: "indentation",
		},
		"no-break spaces":   {file: strings.ReplaceAll(events, " ", "\u00a0"), want: events, note: "no-break spaces"},
		"no blank lines":    {file: squeezed + "\n", want: events, note: "blank lines"},
		"squeezed, by curl": {file: "HTTP/2 200\n\n" + events + squeezed, want: events + squeezed},
		"cut stream":        {file: events[:70], want: events[:70], note: "the file is cut"},
		"no last blank": {
			file: events[:len(events)-16], want: events[:len(events)-16], note: "no blank line follows",
		},
		"curl -i": {
			file: "HTTP/1.1 100 Continue\r\n\r\nHTTP/2 429 \r\ncontent-type: text/plain\r\n\r\nslow down",
			want: "slow down", status: 429,
		},
		"error with status": {file: "<html>", want: "<html>", options: Options{Status: 502}, status: 502},
		"error without":     {file: `[{"error":{}}]`, want: `[{"error":{}}]`, note: "--status"},
	}
)

func TestRawBodies(t *testing.T) {
	for name, c := range bodies {
		t.Run(name, func(t *testing.T) {
			r, err := Read("f", []byte(c.file), c.options)
			require.NoError(t, err)
			assert.Equal(t, c.want, r.Exchanges[0].Reply)
			assert.Equal(t, max(c.status, 200), r.Exchanges[0].Status)
			assert.Contains(t, strings.Join(r.Notes, "\n"), c.note)
			assert.Equal(t, c.note == "", r.Notes == nil, "notes: %q", r.Notes)
		})
	}
}

func aliasBomb() string {
	bomb := "a0: &a0 [x, x]\n"
	for i := range 60 {
		bomb += fmt.Sprintf("a%d: &a%d [*a%d, *a%d]\n", i+1, i+1, i, i)
	}
	return bomb + vcrpy("{status: {code: 200}, parsed_body: *a60}")
}

var refused = []struct{ file, cause string }{
	{"", "it is empty"},
	{"\uFEFF \r\n", "it is empty"},
	{"Dear diary", "Langfuse exports"},
	{"\x89PNG\r\n\x1a\n", "no sort that relay reads"},
	{whole[:30], "it is cut"},
	{inUTF16(binary.LittleEndian, whole), "save it as UTF-8"},
	{events[:20], "no whole event"},
	{"$ curl -N …\n" + events, "other text stands before the stream"},
	{`{"object":"chat.completion.chunk","choices":[{"delta":{"content":"a"}}]}`, "one chunk of a stream"},
	{"data: {\"choices\":[{\"delta\":{}}]}\n\n  data: [DONE]\n\n", "line 3 has space"},
	{"id: 7\nname: x\n", "no whole event"},
	{whole + "\n" + whole, "more follows the JSON, on line 2"},
	{"{\n'choices': []}", "not valid on line 2"},
	{`{"name":"x"}`, "no sort that relay reads"},
	{`[1,2]`, "no sort that relay reads"},
	{"{\"level\":1}\n{\"level\":2}", "JSON Lines, and is of no sort"},
	{`[{'role': 'user', 'content': 'Hi'}]`, "json.dumps"},
	{`{"messages":[{"role":"user","content":"H`, "it is cut"},
	{`{"messages":7}`, "no request of"},
	{`{"resourceSpans":[{"scopeSpans":[{"spans":[{"name":"GET /"}]}]}]}`, "tells of no call of a model"},
	{"{\"resourceSpans\":[{\"scopeSpans\":[{\"spans\":[\n{\"name\":7}]}]}]}", "line 2 does not fit"},
	{"{\"resourceSpans\":[{\"scopeSpans\":[{\"spans\":[\n{\"name\":", "stops on line 2"},
	{`{"observations":[{"type":"GENERATION","startTime":"2026-01-01T10:00:00Z"}]}`, "with their input and output"},
	{"{\"parentUuid\":null,\"type\":\"user\"}\n{oops}\n{}", "starts on line 2"},
	{`{"format":1,"runs":[]}`, "--record"},
	{created, "one chunk of a stream"},
	{"{\"done\":false}\n{\"done\":true}", "Ollama's own API"},
	{packed(gzip.NewWriter, whole)[:30], "compressed data is cut"},
	{"HTTP/1.1 100 Continue\r\n\r\n", "not the HTTP status"},
	{`{"format":3,"kind":"relay-recording","exchanges":7}`, "upgrade relay"},
	{`{"kind":"relay-recording"}`, `"format" is missing`},
	{`{"format":2,"exchanges":[{"status":200,"api":"mesages"}]}`, `did you mean "messages"?`},
	{`{"format":1,"exchanges":[]}`, "nothing to replay"},
	{`{"format":1,"exchanges":[{"status":"200"}]}`, `exchange 1: "status" cannot be this string`},
	{`{"format":1,"exchanges":[{"status":99}]}`, "not the HTTP status"},
	{`{"format":1,"exchanges":[{"status":200,"ending":"late"}]}`, `"late"`},
	{`{"format":1,"exchanges":[{"status":200,"reply":"` + "\xff" + `"}]}`, "save it as UTF-8"},
	{"interactions: []", "no interactions"},
	{vcrpy(""), "interaction 1, on line 2: it has no response"},
	{vcrpy("{status: {code: 200}}"), "has no body"},
	{vcrpy("{status: {code: 200}, body: 'cut"), "not valid YAML"},
	{"interactions:\n- request:\n\tauthorization: secret", "line 3 holds a tab"},
	{vcrpy("{status: {code: 200}, body: {string: !!binary e30}}"), "base64 body is cut"},
	{
		vcrpy("{status: {code: 200}, headers: {Content-Encoding: [br]}, body: {string: !!binary //4=}}"),
		`compressed as "br"`,
	},
	{strings.Replace(vcrpy("{}"), "chat/completions", "embeddings", 1), "Its first request is POST /v1/embeddings"},
	{strings.Replace(vcrpy("{}"), "chat/completions", "models/m:rawPredict", 1), "rawPredict"},
	{aliasBomb(), "aliases"},
}

func TestRefusalsNameTheCause(t *testing.T) {
	for _, c := range refused {
		_, err := Read("some.file", []byte(c.file), Options{})
		if assert.ErrorContains(t, err, c.cause, "%.80q", c.file) {
			assert.ErrorContains(t, err, "some.file")
			assert.NotContains(t, err.Error(), "secret")
		}
	}
	_, err := Read("f", []byte(cassettes["Ruby"].file), Options{Status: 500})
	assert.ErrorContains(t, err, "--status is for a raw body")
	_, err = Read("f", []byte(whole), Options{Status: 42})
	assert.ErrorContains(t, err, "--status: 42")
}

func TestLimits(t *testing.T) {
	huge := filepath.Join(t.TempDir(), "huge")
	require.NoError(t, os.WriteFile(huge, nil, 0o600))
	require.NoError(t, os.Truncate(huge, limit.Recording+1))
	_, err := ReadFile(huge, Options{})
	assert.ErrorContains(t, err, "larger than 128 MiB")

	bomb := strings.Repeat(packed(gzip.NewWriter, strings.Repeat(" ", 1<<20)), limit.Reply>>20+1)
	_, err = Read("f", []byte(vcrpy("{status: {code: 200}, body: {string: !!binary "+inBase64(bomb)+"}}")), Options{})
	assert.ErrorContains(t, err, "decompressed, it passes the limit")

	many := &Recording{Exchanges: make([]Exchange, MaxExchanges+1)}
	for i := range many.Exchanges {
		many.Exchanges[i].Status = 200
	}
	assert.ErrorIs(t, many.Save(huge), errFull)
	_, err = Read("f", many.encode(), Options{})
	assert.ErrorIs(t, err, errFull)
}

func FuzzRead(f *testing.F) {
	for _, c := range cassettes {
		f.Add([]byte(c.file))
	}
	for _, c := range bodies {
		f.Add([]byte(c.file))
	}
	for _, c := range refused[:len(refused)-1] {
		f.Add([]byte(c.file))
	}
	f.Add([]byte(responseEvents))
	f.Add([]byte(messageEvents))
	f.Add((&Recording{
		Exchanges: []Exchange{responded("1", functionCall("a"), "", hello), responded("2", "", "1", output("a"))},
	}).encode())
	f.Add((&Recording{Exchanges: interleaved()}).encode())
	f.Fuzz(readsOrRefuses)
}

func readsOrRefuses(t *testing.T, data []byte) {
	r, err := Read("f", data, Options{})
	if err != nil {
		return
	}
	placed := 0
	for _, c := range r.Conversations() {
		require.NotEmpty(t, c.Exchanges)
		placed += len(c.Exchanges) + len(c.Retried)
	}
	require.Positive(t, placed)
	require.Len(t, r.Exchanges, placed, "every exchange is in one conversation")
}

func FuzzSavedBytesComeBack(f *testing.F) {
	f.Add(request, events)
	f.Add("\xff\x00", "data: \xc3\r\n\u2028<\x1b")
	f.Fuzz(func(t *testing.T, request, reply string) {
		saved := []Exchange{
			{Run: "a on b", API: messages, Request: request, Status: 200, Reply: reply, Break: wire.Reset},
			{API: apis.Default, Break: wire.Stall},
		}
		r, err := Read("f", (&Recording{Exchanges: saved}).encode(), Options{})
		require.NoError(t, err)
		require.Equal(t, saved, r.Exchanges)
	})
}

func TestAModelsOwnNoBreakSpacesStay(t *testing.T) {
	const stream = "data: " +
		"{\"choices\":[{\"delta\":{\"content\":\":\u00a0Prix\\\":\u00a0\"},\"finish_reason\":\"stop\"}]}\n\n"
	r, err := Read("f", []byte(stream), Options{})
	require.NoError(t, err)
	assert.Equal(t, stream, r.Exchanges[0].Reply)
}
