package recording

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestChunksBehindALogger(t *testing.T) {
	chunks := []string{
		`{"id":"c","choices":[{"delta":{"content":"At {\"two\"}"}}]}`,
		`{"id":"c","choices":[{"delta":{},"finish_reason":"stop"}]}`,
	}
	plain, err := Read("some.file", []byte(strings.Join(chunks, "\n")), Options{})
	require.NoError(t, err)
	for _, form := range []string{
		"[2026-01-01 10:00:00.120] [info] chunk: %s", "DEBUG:agent:%s", "10:00:00 \x1b[32mINF\x1b[0m got data: %s\r",
		`2026-01-01T10:00:00Z INFO {"user":7} %s`, "1767261600120 %s (3 ms)",
	} {
		log := fmt.Sprintf("10:00:00 INFO starting\n"+form+"\n10:00:01 WARN slow {\"ms\":9}\n"+form+"\n", chunks[0],
			chunks[1])
		r, err := Read("some.file", []byte(log), Options{})
		if assert.NoError(t, err, form) {
			assert.Equal(t, plain.Exchanges, r.Exchanges, form)
			assert.Contains(t, r.Notes, "lines of the log that hold no chunk are left out: 2")
		}
	}
	cut := fmt.Sprintf("INFO chunk: %s\nINFO chunk: %.30s...\nINFO chunk: %s\n", chunks[0], chunks[0], chunks[1])
	_, err = Read("some.file", []byte(cut), Options{})
	assert.ErrorContains(t, err, "line 2 is not one whole chunk")
}

const (
	firstAsk  = `{"messages":[{"role":"user","content":"Hi"}]}`
	secondAsk = `{"messages":[{"role":"user","content":"Hi"},{"role":"user","content":"Again"}]}`
	greeting  = `{"choices":[{"message":{"content":"Hello"},"finish_reason":"stop"}]}`
)

func mappingOf(request, response string) string {
	return fmt.Sprintf(`{"request":{"method":"POST","urlPathPattern":".*/chat/completions","bodyPatterns":[%s]},`+
		`"response":{%s}}`, request, response)
}

func TestWireMockMappings(t *testing.T) {
	pattern, body := fmt.Sprintf(`{"equalToJson":%q}`, firstAsk), fmt.Sprintf(`"body":%q`, greeting)
	for file, request := range map[string]string{
		mappingOf(pattern, body): firstAsk,
		`{"mappings":[` + mappingOf(`{"equalToJson":`+firstAsk+`}`, `"jsonBody":`+greeting) + `]}`: firstAsk,
		"---\nid: a\nrequest:\n  url: /chat/completions\n  bodyPatterns:\n  - equalToJson: '" + firstAsk +
			"'\nresponse:\n  body: '" + greeting + "'\n": firstAsk,
		mappingOf(`{"contains":"Hi"}`, body):                                          "",
		mappingOf(strings.Replace(pattern, "Hi", "${json-unit.any-string}", 1), body): "",
	} {
		r, err := Read("some.file", []byte(file), Options{})
		if assert.NoError(t, err, file) && assert.Len(t, r.Exchanges, 1) {
			assert.Equal(t, []any{request, 200, greeting},
				[]any{r.Exchanges[0].Request, r.Exchanges[0].Status, r.Exchanges[0].Reply}, file)
		}
	}
}

func writeAll(t *testing.T, files map[string]string) string {
	root := t.TempDir()
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o600))
	}
	return root
}

func TestTheMappingsOfAFolderAreOneRecording(t *testing.T) {
	root := writeAll(t, map[string]string{
		"mappings/a.json":    mappingOf(fmt.Sprintf(`{"equalTo":%q}`, secondAsk), `"bodyFileName":"hello.json"`),
		"mappings/b.json":    mappingOf(fmt.Sprintf(`{"equalTo":%q}`, firstAsk), `"bodyFileName":"hello.json"`),
		"__files/hello.json": greeting, ".hidden/reply.json": greeting,
	})
	files := slices.Collect(ReadFolder(root))
	require.Len(t, files, 1)
	require.NoError(t, files[0].Err)
	exchanges := files[0].Recording.Exchanges
	assert.Equal(t, []string{firstAsk, secondAsk, greeting},
		[]string{exchanges[0].Request, exchanges[1].Request, exchanges[1].Reply})
}

func TestAMappingNamesNoFileOutsideItsBodies(t *testing.T) {
	root := writeAll(t, map[string]string{"own.json": greeting, "__files/other.json": greeting, "mappings/a.json": ""})
	require.NoError(t, os.Symlink("../own.json", filepath.Join(root, "__files", "link.json")))
	name := filepath.Join(root, "mappings", "a.json")
	for body, cause := range map[string]string{
		"../own.json": "no plain file within __files", "link.json": "no plain file within __files",
		"gone.json": "with __files beside that",
	} {
		require.NoError(t, os.WriteFile(name, []byte(mappingOf("", fmt.Sprintf(`"bodyFileName":%q`, body))), 0o600))
		_, err := ReadFile(name, Options{})
		assert.ErrorContains(t, err, cause)
	}
}
