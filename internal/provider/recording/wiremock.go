package recording

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/relay/relay/internal/base/limit"
)

const wireMockKind = "WireMock mapping"

// A mapping is one of WireMock's stubs: a pattern of requests, and the response to them.
type mapping struct {
	Request struct {
		Method, URL, URLPath, URLPattern, URLPathPattern, URLPathTemplate string

		Headers      map[string]struct{ EqualTo string }
		BodyPatterns []struct{ EqualTo, EqualToJSON json.RawMessage }
	}
	Response struct {
		Status                         int
		Headers                        any
		Body, Base64Body, BodyFileName string
		JSONBody                       json.RawMessage
	}
}

func isMapping(start []byte) bool {
	return startsWith(start, "mappings") || startsWith(start, "request", "bodyPatterns") ||
		startsWith(start, "request", "method") && startsWith(start, "response")
}

// readMappings reads a file with one mapping, or a list of them.
func (r *Recording) readMappings(file io.Reader) error {
	c := r.capture(wireMockKind)
	if err := c.addMappings(file); err != nil {
		return err
	}
	return c.endMappings()
}

// yamlMapping matches mappings that an extension of WireMock's has saved as YAML, one document for each.
var yamlMapping = regexp.MustCompile(`(?m)\A(---\r?\n)?(\w+: .*\n)*request:\r?\n(  .*\n)*  (url\w*|bodyPatterns):`)

func (r *Recording) readYAMLMappings(data []byte) error {
	c := r.capture(wireMockKind)
	err := eachDocument(data, func(root *yaml.Node) error {
		var value any
		var m mapping
		if err := root.Decode(&value); err != nil {
			return err
		} else if text, err := json.Marshal(value); err != nil {
			return errors.New("it has keys or numbers that JSON cannot hold")
		} else if err := json.Unmarshal(text, &m); err != nil {
			return inJSONTerms(err)
		}
		return c.addMapping(m)
	})
	if err != nil {
		return err
	}
	return c.endMappings()
}

func (c *capture) addMappings(file io.Reader) error {
	rest, err := skim(file, "mapping", func(m mapping, _ []byte) error { return c.addMapping(m) }, "mappings")
	if err = cmp.Or(err, checkSyntax(rest.text, rest.size), rest.badEntry); err != nil ||
		startsWith(rest.text, "mappings") {
		return err
	}
	var only mapping
	if err := json.Unmarshal(rest.text, &only); err != nil {
		return inJSONTerms(err)
	}
	return c.addMapping(only)
}

// endMappings puts the exchanges in an order. Mappings have none, but each request is longer than the one before.
func (c *capture) endMappings() error {
	slices.SortStableFunc(c.Exchanges, func(a, b Exchange) int { return cmp.Compare(len(a.Request), len(b.Request)) })
	if len(c.Exchanges) > 1 {
		c.notef("mappings have no order, so they are numbered by the length of their requests")
	}
	return c.end()
}

func (c *capture) addMapping(m mapping) error {
	request, response := m.Request, m.Response
	pattern := strings.NewReplacer(`\`, "", ".*", "", "^", "", "$", "").
		Replace(cmp.Or(request.URLPattern, request.URLPathPattern))
	return c.add(captured{
		method:  strings.TrimSuffix(request.Method, "ANY"),
		address: cmp.Or(request.URL, request.URLPath, request.URLPathTemplate, pattern, "/"),
		status:  cmp.Or(response.Status, http.StatusOK),
		header: func(name string) string {
			for key, matcher := range request.Headers {
				if strings.EqualFold(key, name) {
					return matcher.EqualTo
				}
			}
			return ""
		},
		request: func() (payload, error) { return payload{body: m.wholeRequest()}, nil },
		reply:   func() (payload, error) { return c.replyOf(m) },
	})
}

// wholeRequest returns the body that a mapping matches, or nil if it matches only a part or has placeholders.
func (m mapping) wholeRequest() []byte {
	for _, pattern := range m.Request.BodyPatterns {
		body, _ := nockBody(slices.Concat(pattern.EqualToJSON, pattern.EqualTo))
		if len(body) > 0 && !strings.Contains(string(body), "${json-unit.") {
			return body
		}
	}
	return nil
}

func (c *capture) replyOf(m mapping) (p payload, err error) {
	response := m.Response
	p = payload{
		[]byte(response.Body), nockHeader("Content-Type", response.Headers),
		nockHeader("Content-Encoding", response.Headers),
	}
	switch {
	case response.Base64Body != "":
		p.body, err = fromBase64(response.Base64Body)
	case response.JSONBody != nil:
		p.body, _ = nockBody(response.JSONBody)
		c.noteParsed()
	case response.BodyFileName != "":
		p.body, err = bodyFile(c.folder, response.BodyFileName)
	}
	return p, err
}

// bodiesFolder stands beside the folder of the mappings.
const bodiesFolder = "__files"

// bodyFile reads the body that a mapping names. No name or link leads out of the folder of the bodies.
func bodyFile(mappings, name string) ([]byte, error) {
	missing := fmt.Errorf("its body is in the file %.200q: "+
		"keep the mapping in its folder mappings, with %s beside that", name, bodiesFolder)
	folder, _ := filepath.Abs(mappings) // without one there is no such folder
	for filepath.Base(folder) != "mappings" && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
	}
	if mappings == "" || filepath.Base(folder) != "mappings" {
		return nil, missing
	}
	root, err := os.OpenRoot(filepath.Join(folder, "..", bodiesFolder))
	if err != nil {
		return nil, missing
	}
	defer func() { _ = root.Close() }()
	name = strings.TrimPrefix(name, "/")
	if info, err := root.Stat(name); errors.Is(err, fs.ErrNotExist) {
		return nil, missing
	} else if err != nil || !info.Mode().IsRegular() {
		return nil, fmt.Errorf("its body file %.200q is no plain file within %s", name, bodiesFolder)
	}
	file, err := root.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(limit.Reader(file, limit.Reply, errInflated))
}
