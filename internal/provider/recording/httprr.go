package recording

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
)

// httprrStart opens a trace of Go's httprr.
// Each record is a line with two lengths, then a request and a response of those lengths.
const httprrStart = "httprr trace v"

func (r *Recording) readHTTPRR(file io.Reader) error {
	trace := bufio.NewReader(file)
	first, _ := trace.ReadBytes('\n') // an error comes again as the rest is read
	first = bytes.TrimSuffix(first, []byte("\n"))
	if bytes.HasSuffix(first, []byte("\r")) {
		return errors.New("its line ends were changed to CRLF, so the lengths in it are wrong: " +
			"check it out again with git's autocrlf off")
	} else if string(first) != httprrStart+"1" {
		return fmt.Errorf("it starts with %.40q, and relay reads version 1", first)
	}
	c := r.capture("httprr trace")
	var record bytes.Buffer
	for number, line := 1, 2; ; number++ {
		lengths, err := trace.ReadBytes('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		} else if len(bytes.TrimSpace(lengths)) == 0 {
			if rest, err := io.ReadAll(trace); err != nil || len(bytes.TrimSpace(rest)) == 0 {
				return cmp.Or(err, c.end())
			}
		}
		asked, err := readRecord(&record, trace, string(lengths))
		if err == nil {
			err = c.addHTTP(record.Bytes()[:asked], record.Bytes()[asked:])
		}
		if err != nil {
			return fmt.Errorf("record %d, on line %d: %w", number, line, err)
		}
		line += 1 + bytes.Count(record.Bytes(), []byte("\n"))
	}
}

// readRecord reads the record that follows a line of lengths, and returns how much of it is the request.
func readRecord(record *bytes.Buffer, trace io.Reader, lengths string) (asked int, err error) {
	var answered int
	if _, err := fmt.Sscanf(lengths, "%d %d\n", &asked, &answered); err != nil || asked < 0 || answered < 0 {
		return 0, errors.New("two lengths should stand here: the record before it was edited")
	}
	record.Reset()
	for _, length := range []int{asked, answered} {
		if _, err := io.CopyN(record, trace, int64(length)); errors.Is(err, io.EOF) {
			return 0, errors.New("it is shorter than its lengths say: the file is cut, or its line ends were changed")
		} else if err != nil {
			return 0, err
		}
	}
	return asked, nil
}

// addHTTP adds a request and a response in HTTP/1.1's own spelling.
func (c *capture) addHTTP(asked, answered []byte) error {
	requestText, responseText := bufio.NewReader(bytes.NewReader(asked)), bufio.NewReader(bytes.NewReader(answered))
	request, badRequest := http.ReadRequest(requestText)
	response, badResponse := http.ReadResponse(responseText, nil) //nolint:bodyclose // it is in memory
	if cmp.Or(badRequest, badResponse) != nil {
		// Their own errors may quote a header with a key.
		return errors.New("it is not an HTTP request and its response")
	}
	// A test's scrubber may have changed a body and left its Content-Length, so the record's length counts.
	read := func(header http.Header, codings []string, dechunked, rest io.Reader) func() (payload, error) {
		return func() (payload, error) {
			if len(codings) > 0 {
				rest = dechunked
			}
			body, err := io.ReadAll(rest)
			if err != nil {
				return payload{}, errors.New("a chunked body is cut or damaged")
			}
			return payload{body, header.Get("Content-Type"), header.Get("Content-Encoding")}, nil
		}
	}
	request.URL.Host = request.Host
	return c.add(captured{
		method: request.Method, address: request.URL.String(), status: response.StatusCode, header: request.Header.Get,
		request: read(request.Header, request.TransferEncoding, request.Body, requestText),
		reply:   read(response.Header, response.TransferEncoding, response.Body, responseText),
	})
}
