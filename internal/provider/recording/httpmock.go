package recording

import (
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/yamlfile"
)

var (
	startsHTTPMock = regexp.MustCompile(`^(\s*(#.*|---)\r?\n)*\s*when:`)
	topKey         = regexp.MustCompile(`(?m)^\s*\w+:`)
	documentStart  = regexp.MustCompile(`(?m)^---[ \t]*\r?$`)
)

// readHTTPMock reads a recording of Rust's httpmock: one YAML document for each exchange, with `when` and `then`.
func (r *Recording) readHTTPMock(data []byte) error {
	c := r.capture("httpmock recording")
	err := eachDocument(data, func(root *yaml.Node) error { return c.add(mocked(at(root, "when"), at(root, "then"))) })
	if err != nil {
		return err
	}
	return c.end()
}

// eachDocument reads YAML that has one document for each exchange.
func eachDocument(data []byte, read func(root *yaml.Node) error) error {
	if len(data) > maxCassette {
		return fmt.Errorf("it is larger than %s, the limit for a cassette", limit.Size(maxCassette))
	}
	number := 0
	for _, document := range documentStart.Split(string(data), -1) {
		if !topKey.MatchString(document) {
			continue // comments, or nothing
		}
		number++
		_, root, err := yamlfile.Open("its document", []byte(document))
		if err == nil {
			err = read(root)
		}
		if err != nil {
			return fmt.Errorf("exchange %d: %w", number, err)
		}
	}
	return nil
}

func mocked(when, then *yaml.Node) captured {
	seen := captured{
		method: valueOf(at(when, "method")), address: valueOf(at(when, "path")),
		header:  func(name string) string { return pairsOf(at(when, "header")).Get(strings.ToLower(name)) },
		request: func() (payload, error) { return mockedPayload(when) },
		reply:   func() (payload, error) { return mockedPayload(then) },
	}
	seen.status, _ = strconv.Atoi(valueOf(at(then, "status")))
	if query := pairsOf(at(when, "query_param")).Encode(); query != "" {
		seen.address += "?" + query
	}
	return seen
}

func mockedPayload(message *yaml.Node) (m payload, err error) {
	headers := pairsOf(at(message, "header"))
	m.contentType, m.encoding = headers.Get("content-type"), headers.Get("content-encoding")
	switch body := valueOf(at(message, "body")); {
	case at(message, "body_base64") != nil:
		m.body, err = fromBase64(valueOf(at(message, "body_base64")))
	case valueOf(at(message, "body_encoding")) == "base64":
		m.body, err = fromBase64(body)
	default:
		m.body = []byte(body)
	}
	return m, err
}

// pairsOf reads a list of names and values, with the names in lower case.
func pairsOf(list *yaml.Node) url.Values {
	pairs := url.Values{}
	if list != nil {
		for _, pair := range list.Content {
			pairs.Add(strings.ToLower(valueOf(at(pair, "name"))), valueOf(at(pair, "value")))
		}
	}
	return pairs
}
