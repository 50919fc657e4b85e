package recording

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"strings"
)

// A harEntry is one request in an HTTP Archive, which browsers, mitmproxy and Polly write.
type harEntry struct {
	Request struct {
		Method, URL string
		Headers     harHeaders
		PostData    harBody
	}
	Response struct {
		Status  int
		Headers harHeaders
		Content harBody
	}
}

type harHeaders []struct {
	Name string
	// Value is text, but Polly may keep a number or a list.
	Value any
}

func (headers harHeaders) get(name string) string {
	for _, header := range headers {
		if value, ok := header.Value.(string); ok && strings.EqualFold(header.Name, name) {
			return value
		}
	}
	return ""
}

type harBody struct {
	MimeType, Text, Encoding string
	// Hex is how Polly marked a binary body before its version 6.
	Hex bool `json:"_isBinary"`
}

func (r *Recording) readHAR(file io.Reader) error {
	c, bodiless := r.capture("HAR archive"), 0
	err := eachEntry(file, "entry", func(entry harEntry) error {
		request, response := entry.Request, entry.Response
		err := c.add(captured{
			method: request.Method, address: request.URL, status: max(response.Status, 0), header: request.Headers.get,
			request: func() (payload, error) { return request.PostData.payload(request.Headers) },
			reply:   func() (payload, error) { return response.Content.payload(response.Headers) },
		})
		// A browser keeps nothing of a request that was blocked or stopped.
		if errors.Is(err, errNoStatus) || errors.Is(err, errNoReply) {
			bodiless++
			return nil
		}
		return err
	}, "log", "entries")
	switch {
	case err != nil:
		return err
	case bodiless > 0 && len(r.Exchanges) == 0:
		return errors.New(`the archive kept none of the model's replies: ` +
			`export it "with content", or record with relay stub --upstream`)
	case bodiless > 0:
		r.notef("requests whose replies the archive did not keep are left out: %d", bodiless)
	}
	return c.end()
}

func (b harBody) payload(headers harHeaders) (m payload, err error) {
	m = payload{[]byte(b.Text), cmp.Or(headers.get("Content-Type"), b.MimeType), headers.get("Content-Encoding")}
	// Polly keeps a compressed body as a list of chunks.
	var chunks []string
	if json.Unmarshal(m.body, &chunks) != nil {
		chunks = []string{b.Text}
	}
	if b.Hex {
		m.body, err = joinChunks(chunks, fromHex)
	} else if b.Encoding == "base64" {
		m.body, err = joinChunks(chunks, fromBase64)
	}
	return m, err
}
