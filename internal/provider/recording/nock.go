package recording

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// A nockEntry is one request as nock's recorder and nock.back write it.
type nockEntry struct {
	Scope, Method, Path string
	Status              int
	Body, Response      json.RawMessage
	ResponseIsBinary    bool
	// RawHeaders is a list of names and values before nock 14, and an object since.
	RawHeaders, Headers, ReqHeaders any
}

// isNock reports whether JSON text is a list that starts with such an entry.
func isNock(data []byte) bool {
	list, isList := bytes.CutPrefix(bytes.TrimSpace(data), []byte("["))
	return isList && startsWith(list, "scope")
}

func (r *Recording) readNock(file io.Reader) error {
	c := r.capture("nock fixture")
	err := eachEntry(file, "entry", func(entry nockEntry) error {
		return c.add(captured{
			method: entry.Method, address: entry.Scope + entry.Path, status: entry.Status,
			header:  func(name string) string { return nockHeader(name, entry.ReqHeaders) },
			request: func() (payload, error) { body, _ := nockBody(entry.Body); return payload{body: body}, nil },
			reply:   func() (payload, error) { return entry.reply(c) },
		})
	})
	if err != nil {
		return err
	}
	return c.end()
}

// nockBody returns a body that was kept as text, or parsed.
func nockBody(value json.RawMessage) (body []byte, parsed bool) {
	var text string
	if len(value) == 0 || json.Unmarshal(value, &text) == nil {
		return []byte(text), false
	}
	var compact bytes.Buffer
	_ = json.Compact(&compact, value) // it has been parsed
	return compact.Bytes(), true
}

func (e nockEntry) reply(c *capture) (m payload, err error) {
	body, parsed := nockBody(e.Response)
	m = payload{
		body, nockHeader("Content-Type", e.RawHeaders, e.Headers),
		nockHeader("Content-Encoding", e.RawHeaders, e.Headers),
	}
	var chunks []string
	switch {
	case parsed && m.encoding != "" && json.Unmarshal(e.Response, &chunks) == nil:
		m.body, err = joinChunks(chunks, fromHex)
	case e.ResponseIsBinary:
		m.body, err = fromHex(string(body))
	case parsed:
		c.noteParsed()
	}
	return m, err
}

func nockHeader(name string, places ...any) (found string) {
	take := func(key, value any) {
		if text, _ := value.(string); strings.EqualFold(fmt.Sprint(key), name) {
			found = cmp.Or(found, text)
		}
	}
	for _, headers := range places {
		list, _ := headers.([]any)
		for i := 0; i+1 < len(list); i += 2 {
			take(list[i], list[i+1])
		}
		object, _ := headers.(map[string]any)
		for key, value := range object {
			take(key, value)
		}
	}
	return found
}
