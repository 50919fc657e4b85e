package recording

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/yamlfile"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// maxCassette is below the limit for other recordings, because parsed YAML takes many times its size.
const maxCassette = 16 << 20

// A cassette is a go-vcr, Ruby VCR or vcrpy file being read. The three differ only in where they keep things.
type cassette struct {
	*Recording
	yaml *yamlfile.Reader
	// room is how many more bytes the bodies may take once decompressed.
	room int
	// unspoken says, as the end of a sentence, that a request is in an API which relay lacks.
	unspoken string
}

func (r *Recording) readCassette(data []byte) error {
	if len(data) > maxCassette {
		return fmt.Errorf("it is larger than %s, the limit for a cassette", limit.Size(maxCassette))
	}
	reader, root, err := yamlfile.Open("the cassette", data)
	if err != nil {
		return err
	}
	interactions := cmp.Or(at(root, "interactions"), at(root, "http_interactions"))
	if interactions == nil || interactions.Kind != yaml.SequenceNode || len(interactions.Content) == 0 {
		return errors.New("the cassette holds no interactions")
	}
	switch {
	case at(root, "http_interactions") != nil:
		r.Kind = "Ruby VCR cassette"
	case at(interactions.Content[0], "request", "url") != nil:
		r.Kind = "go-vcr cassette"
	default:
		r.Kind = "vcrpy cassette"
	}
	c := &cassette{Recording: r, yaml: reader, room: limit.Recording}
	var others []string
	for i, interaction := range interactions.Content {
		other, err := c.add(interaction)
		if err = cmp.Or(err, reader.Err()); err != nil {
			return fmt.Errorf("interaction %d, on line %d: %w", i+1, interaction.Line, err)
		} else if other != "" {
			others = append(others, other)
		}
	}
	switch {
	case len(r.Exchanges) == 0:
		return fmt.Errorf("the cassette holds no request to a model at %s. Its first request is %.200s%s", apis.Routes(), others[0], c.unspoken)
	case len(r.Exchanges) > MaxExchanges:
		return errFull
	case len(others) > 0:
		r.notef("requests to other endpoints are left out: %d, such as %.200s", len(others), others[0])
	}
	return nil
}

// add adds an exchange with the model. Of any other request it returns the method and path, without a query that may hold a key.
func (c *cassette) add(interaction *yaml.Node) (other string, err error) {
	request, response := at(interaction, "request"), at(interaction, "response")
	address, err := url.Parse(valueOf(cmp.Or(at(request, "url"), at(request, "uri"))))
	if err != nil || address.Path == "" && address.Host == "" {
		return "", errors.New("its request has no URL: the file is cut, or is no cassette")
	}
	method := strings.ToUpper(valueOf(at(request, "method")))
	api, base := apis.Cut(address.Path)
	other = strings.TrimSpace(method + " " + cmp.Or(address.Path, "/"))
	if api == nil || method != "POST" && method != "" {
		if why := apis.Unspoken(&http.Request{URL: address}); why != "" {
			c.unspoken = ": " + why
		}
		return other, nil
	}
	e := Exchange{API: api}
	if e.Request, err = c.body(request); err != nil {
		return "", err
	}
	// Mail and survey services have routes that end like those of the newer APIs.
	if api != apis.Default && e.Request != "" && takenFor([]byte(e.Request), wire.RequestBody) == nil {
		return other, nil
	}
	c.Provider = cmp.Or(c.Provider, address.Host+base)
	code := cmp.Or(at(response, "code"), at(response, "status", "code"), at(response, "status_code"))
	if e.Status, err = strconv.Atoi(valueOf(code)); err != nil {
		return "", errors.New("it has no response with a status: the file looks cut")
	} else if err := checkStatus(e.Status); err != nil {
		return "", err
	}
	if e.Reply, err = c.body(response); err != nil {
		return "", err
	} else if e.Reply == "" && e.Status < 300 {
		return "", errors.New("its response has no body: the file is cut, or the recorder did not keep the stream")
	}
	if at(response, "parsed_body") != nil {
		c.notef("the cassette keeps its replies parsed, so they are played as the same JSON, not the same bytes")
	}
	e.ContentType = cmp.Or(headerOf(response, "Content-Type"), guessType(e.Reply))
	c.Exchanges = append(c.Exchanges, e)
	return "", nil
}

func (c *cassette) body(message *yaml.Node) (string, error) {
	if parsed := at(message, "parsed_body"); parsed != nil {
		return string(c.yaml.JSON(parsed)), nil
	}
	encoded := at(message, "body", "base64_string")
	node := cmp.Or(encoded, at(message, "body", "string"), at(message, "body"), at(message, "content"))
	data := []byte(valueOf(node))
	var err error
	if encoded != nil || node != nil && strings.HasSuffix(node.Tag, "binary") {
		if data, err = base64.StdEncoding.DecodeString(strings.Join(strings.Fields(string(data)), "")); err != nil {
			return "", errors.New("a base64 body is cut or damaged")
		}
	}
	data, err = decompress(data, headerOf(message, "Content-Encoding"), min(max(c.room, 0), limit.Reply))
	c.room -= len(data)
	return string(data), err
}

// at follows keys down from n, whatever their case. It returns nil for what is absent or null.
func at(n *yaml.Node, keys ...string) *yaml.Node {
	if n == nil || n.ShortTag() == "!!null" {
		return nil
	} else if len(keys) == 0 {
		return n
	}
	for i := 0; n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
		if strings.EqualFold(n.Content[i].Value, keys[0]) {
			return at(n.Content[i+1], keys[1:]...)
		}
	}
	return nil
}

func valueOf(n *yaml.Node) string {
	if n == nil {
		return ""
	}
	return n.Value
}

func headerOf(message *yaml.Node, name string) string {
	values := at(message, "headers", name)
	if values != nil && len(values.Content) > 0 {
		values = values.Content[0]
	}
	if values != nil && strings.HasSuffix(values.Tag, "binary") {
		decoded, _ := base64.StdEncoding.DecodeString(values.Value) // a damaged label is no label
		return string(decoded)
	}
	return valueOf(values)
}
